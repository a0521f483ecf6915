// What the volume correction moves out of a cell. Include it after the surface.

/// Whether one of the next two cells above a liquid one is gas, in a column that keeps its width.
bool isInSkin(int cell)
{
    int axis = params.up.w;
    int top = isLiquid(cellAbove(cell, 1)) ? 1 : 0;
    if (isLiquid(cellAbove(cell, top + 1)) || !isLiquid(cellAbove(cell, -1)) ||
        weightAlongUp() <= params.tension)
        return false;
    int floorFace = cellWithFace(cell, sideBeneath());
    uint open = faceOpenness(floorFace, axis);
    return open != 0 && faceOpenness(cellAbove(floorFace, 1), axis) == open &&
           faceOpenness(cellAbove(floorFace, top + 1), axis) == open;
}

/// In units of a row. `room` is the cell's open share. The density in the skin ripples in step with a wave,
/// and to correct that would feed the wave. It does no harm, as the level there is found from the whole
/// column.
float surplusOf(int cell, float room, bool seesGas)
{
    const float kSkinRipple = 0.1;
    // A lack counts up to this. A clump spreads in all directions, so a greater surplus counts by its
    // logarithm.
    const float kLinear = 0.5;
    float excess = rawDensity[cell] - 1.0;
    if (isInSkin(cell))
        excess -= clamp(excess, -kSkinRipple, kSkinRipple);
    float surplus = max(excess * room, seesGas ? 0.0 : -kLinear);
    if (surplus > kLinear)
        surplus = kLinear + (1.0 + kLinear) * log((1.0 + surplus) / (1.0 + kLinear));
    return params.volumeGain * surplus * (fullyOpen() / kRowUnit);
}
