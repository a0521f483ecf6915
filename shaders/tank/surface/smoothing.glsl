// How fast the particles round a cell take on the grid's velocity. It is a rate, so the count of substeps has
// no say in it. Include it after the level and the face velocities.

/// How far the velocity at a cell's faces is from a straight line through their neighbours, in m/s.
float roughnessAt(ivec3 at, int cell)
{
    float squares = 0.0;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int face = planeIndex(axis, cell);
        [[unroll]] for (int along = 0; along < 3; ++along) {
            vec3 line = vec3(faceVelocity[planeIndex(axis, cellBefore(cell, along))], faceVelocity[face],
                             faceVelocity[planeIndex(axis, cellAfter(cell, along))]);
            bool isKnown = at[along] > 0 && all(notEqual(line, vec3(kNoVelocity))) &&
                           seesAlong(cell, along, -1) && seesAlong(cell, along, 1);
            float bend = isKnown ? line.x + line.z - 2.0 * line.y : 0.0;
            squares += bend * bend;
        }
    }
    return sqrt(squares);
}

/// From 0 to 1, how much of a floor lies within the scatter's reach.
float floorUnder(ivec3 at, int cell)
{
    int axis = params.up.w;
    if (at[axis] == (params.up[axis] > 0 ? 0 : GRID.cells[axis] - 1) || !sees(cell, -params.up.xyz))
        return 1.0;
    return hasSolids() ? smoothstep(0.2, 0.6, abs(openLayers(cell)[1].w - openLayers(cell)[0].x)) : 0.0;
}

/// From 1 where the water stands on its floor to 0 where it runs over it as fast as a wave in a cell's depth.
float calmnessAt(ivec3 at, int cell)
{
    vec3 velocity = velocityIn(cell) - velocityOfWall(at, cell);
    return max(1.0 - 2.0 * length(velocity) / max(waveRate() * params.cellSize, 1e-30), 0.0);
}

/// The smoothed surface doesn't feel ripples of a few cells, so nothing would stop what the errors of its
/// curvature stir up. They are known by a velocity that varies from cell to cell by as much as its size.
float rippleRate(int cell, float roughness)
{
    const float kRippleTurns = 200.0;
    float speed = length(velocityIn(cell));
    return kRippleTurns * sqrt(params.tension / params.cellSize) *
           smoothstep(0.3, 1.0, roughness / max(speed, 1e-20));
}

/// The rate at which eddies the size of a cell turn, and ripples fade.
float rateOfRoughness(ivec3 at, int cell)
{
    const float kEddyTurns = 20.0;
    float roughness = roughnessAt(at, cell);
    return kEddyTurns * roughness / params.cellSize +
           (params.tension != 0.0 ? rippleRate(cell, roughness) : 0.0);
}

/// In 1/s. The particles keep transfer.flip_blend of their own motion for each turn of it. It has the
/// shortest wave's rate besides the roughness's. At a shore the grid resolves nothing, and all fades as fast.
float smoothingRate(ivec3 at, int cell, bool isShallow)
{
    const float kShoreTurns = 100.0;
    float shore = isShallow ? floorUnder(at, cell) : 0.0;
    return waveRate() * (1.0 + (shore > 0.0 ? kShoreTurns * shore * calmnessAt(at, cell) : 0.0)) +
           rateOfRoughness(at, cell);
}
