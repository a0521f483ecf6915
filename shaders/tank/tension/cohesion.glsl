// Sheets and drops that are too thin for a liquid cell have no pressure for the surface to act on. They are
// drawn up the slope of the smoothed water instead, towards each other and back to the liquid.

/// It takes about the speed of the shortest capillary wave to get away from the liquid.
const float kCohesion = 4.0;

/// The particles of a whole surface reach no face that is this far from the liquid.
bool isAwayFromLiquid(ivec3 at, int axis)
{
    ivec3 along = ivec3(mat3(1)[axis]);
    bool isAway = true;
    [[dont_unroll]] for (int i = 0; i < 36 && isAway; ++i)
        isAway = !isLiquid(cellIndex(clampToGrid(at - along - 1 + unflatten(i, 3 + along))));
    return isAway;
}

/// The acceleration of a face.
float cohesionAt(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int before = cellBefore(cell, axis);
    if (rawDensity[cell] + rawDensity[before] == 0.0 || !isAwayFromLiquid(at, axis))
        return 0.0;
    return kCohesion * params.tension * min(shareOfFace(cell, axis), 1.0) *
           (unpackSnorm2x16(smoothed[planeIndex(0, cell)]).x -
            unpackSnorm2x16(smoothed[planeIndex(0, before)]).x);
}
