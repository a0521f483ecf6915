// Where a free body lies against a wall or another solid.
#include "bodies.glsl"
#include "cuts.glsl"

/// Whether the body's surface in a cell lies against a wall or another solid, which hides it from the water.
bool isInSeam(int body, ivec3 at)
{
    const float kWidestSeam = 0.75;
    vec3 centre = vec3(at) + 0.5;
    vec3 beyond = centre + normalAt(body, centre) * (kWidestSeam - distanceTo(body, centre));
    Cut cut = cuts[cellIndex(GRID, at)];
    int other = int(cut.faces >> 24 == body ? cut.other >> 24 : cut.faces >> 24);
    bvec3 isOutside = notEqual(beyond, clamp(beyond, vec3(0), params.size));
    return any(mix(bvec3(false), areNearerSidesWalls(beyond), isOutside)) ||
           (cut.other != 0 && other != body && distanceTo(other, beyond) < 0.0);
}

/// The wet free body that has such a seam in a cell, which leaves it little room. Or -1.
int bodyWithSeamIn(ivec3 at, float room)
{
    int cell = cellIndex(GRID, at);
    if (!has(kFreeBodies) || cuts[cell].clearance > 0.75 || room > 0.5)
        return -1;
    bool isNearestWet = bodies[nearestBody(cell)].level.w != 0.0;
    int body = isNearestWet || cuts[cell].other == 0 ? nearestBody(cell) : int(cuts[cell].other >> 24);
    return bodies[body].level.w != 0.0 && isInSeam(body, at) ? body : -1;
}
