// Where a free body lies against a wall or another solid.
#include "bodies.glsl"
#include "cuts.glsl"

/// Whether the body's surface in a cell lies against a wall or another solid, which hides it from the water.
bool isInSeam(int body, ivec3 at)
{
    int cell = cellIndex(at);
    return (cuts[cell].seams & (nearestBody(cell) == body ? 1 : 2)) != 0;
}

/// The wet free body that has such a seam in a cell, which leaves it little room. Or -1.
int bodyWithSeamIn(ivec3 at, float room)
{
    int cell = cellIndex(at);
    if (!has(kFreeBodies) || room > 0.5 || cuts[cell].seams == 0)
        return -1;
    bool isNearestWet = bodies[nearestBody(cell)].level.w != 0.0;
    int body = isNearestWet || cuts[cell].other == 0 ? nearestBody(cell) : int(cuts[cell].other >> 24);
    return bodies[body].level.w != 0.0 && isInSeam(body, at) ? body : -1;
}
