// A free body's area in each cell, and the still water that its lift is reckoned from. Include it
// after the surface and the patches.
#include "../solids/areas.glsl"

/// A force on a body at a place. The grid's areas are only nearly square to a round shape, and would spin it.
Six pressingAt(int body, vec3 place, vec3 area)
{
    vec3 middle = bodies[body].after.center.xyz;
    vec3 axis = bodies[body].after.axes[1].xyz;
    vec3 moment = cross(place - middle, area);
    float kind = bodies[body].halfSize.w;
    moment -= kind == kSphereBody ? moment : kind == kCylinderBody ? axis * dot(axis, moment) : vec3(0);
    return Six(area, moment + cross(middle - bodies[body].pivot.xyz, area));
}

/// The cell's part of J.
Six jacobianAt(int body, ivec3 at)
{
    return pressingAt(body, vec3(at) + 0.5, areaOf(body, at));
}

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

/// The pressure that a cell at a thick body would have in still water at the body's level.
float stillPressure(int body, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    vec3 centre = vec3(at) + 0.5;
    float head = headAt(body, centre);
    if (isLiquid(cell))
        return max(head, -weightToWall(cell));
    // A sunken cell is as wet as the one on the surface over it.
    if ((pastContents[cell] & kSunken) != 0)
        centre = floor(centre + normalAt(body, centre) * (0.5 - distanceTo(body, centre))) + 0.5;
    return headAt(body, centre) > kLeastDepth * length(params.gravity.xyz) && !isInSeam(body, at) ? head : 0.0;
}

/// The CPU has the lift of that water on the whole of the true shape, so the grid's own is taken away. On a thin
/// wall, that of its two sides cancels unless one is hidden.
float pressureInLift(int body, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    if (!isThin(body))
        return stillPressure(body, at);
    return isWithinWall(at) ? 0.0 : max(headAt(body, eyeOf(at) - sights[cell].apart * awayFromWall(cell)), 0.0);
}
