// Sheets and drops that are too thin for a liquid cell have no pressure for the surface to act on. They are
// drawn up the slope of the smoothed water instead, towards each other and back to the liquid.

/// It takes about the speed of the shortest capillary wave to get away from the liquid.
const float kCohesion = 4.0;

/// The pressure reaches one face into the air.
bool isBeyondPressure(int cell, int axis)
{
    bool isBeyond = true;
    for (int side = 0; side < 6; ++side)
        isBeyond = isBeyond && !isLiquid(min(neighbourOf(cell, side), density.length() - 1)) &&
                   !isLiquid(max(neighbourOf(cellBefore(cell, axis), side), 0));
    return isBeyond;
}

/// The acceleration of a face.
float cohesionAt(int cell, int axis)
{
    float rise = unpackSnorm2x16(smoothed[cell]).x - unpackSnorm2x16(smoothed[cellBefore(cell, axis)]).x;
    return rise != 0.0 && isBeyondPressure(cell, axis)
               ? kCohesion * params.tension * min(shareOfFace(cell, axis), 1.0) * rise
               : 0.0;
}
