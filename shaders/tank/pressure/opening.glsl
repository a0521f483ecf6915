// The pressure that the next substep opens with.

/// It is this one's mean, but for a blow, which is over by then. The next closing kick would take it back,
/// but not from the spray that it had thrown off. So the opening pressure rises by at most a cell of head,
/// and what moves water a small part of a cell. The closing one is never limited. `depth` is up to one cell,
/// and `swing` is a change that is known to be no blow.
float withoutBlow(float mean, float past, float depth, float swing)
{
    const float kSurestCells = 0.03;
    float most =
        kSurestCells * depth * params.cellSize / (params.dt * params.dt) + length(params.gravity.xyz) + swing;
    return clamp(mean, min(past, 0.0) - most, max(past, 0.0) + most);
}
