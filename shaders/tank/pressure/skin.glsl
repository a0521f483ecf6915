// The volume solve would send part of a surplus near the surface sideways. The density there ripples in step
// with a wave, so that would feed or starve it. The two top cells of a column lift the water over them instead.
// Include it after the surface and the contents.
const uint kLifts = 512;

/// Whether one of the next two cells above a liquid one is gas, in a column that keeps its width.
bool isInSkin(int cell)
{
    int axis = params.up.w;
    int top = isLiquid(cellAbove(cell, 1)) ? 1 : 0;
    if (isLiquid(cellAbove(cell, top + 1)) || !isLiquid(cellAbove(cell, -1)) || weightAlongUp() <= params.tension)
        return false;
    int floorFace = cellAlong(cell, axis, int(params.up[axis] < 0));
    uint open = faceOpenness(floorFace, axis);
    return open != 0 && faceOpenness(cellAbove(floorFace, 1), axis) == open &&
           faceOpenness(cellAbove(floorFace, top + 1), axis) == open;
}

/// The share of a cell's room that the correction moves out of it in a substep.
float surplusOf(float excess, bool seesGas)
{
    return params.volumeGain * clamp(excess, seesGas ? 0.0 : -0.5, 0.5);
}

float liftBy(int cell)
{
    return (contents[cell] & kLifts) != 0 ? surplusOf(rawDensity[cell] - 1.0, false) : 0.0;
}

/// How many cells the water at a face is lifted along its axis. It reaches as far into the air as the kicks.
float liftAt(int cell, int axis)
{
    if (axis != params.up.w)
        return 0.0;
    int over = cellAlong(cell, axis, -int(params.up[axis] < 0));
    int under = cellAbove(over, isLiquid(over) || isLiquid(cellAbove(over, -1)) ? -1 : -2);
    return isLiquid(under) ? params.up[axis] * (liftBy(under) + liftBy(cellAbove(under, -1))) : 0.0;
}
