// A free body's area in each cell, and the still water that its lift is reckoned from. Include it
// after the surface and the patches.
#include "../solids/areas.glsl"
#include "../solids/seams.glsl"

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

/// Whether the cell would hold the water outside a thin hull, at the body's level.
bool isInOuterLift(int body, uint lift, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    vec3 away = awayFromWall(cell);
    return lift == kOuterLift && isNearWall(cell) && dot(away, eyeOf(at) - bodies[body].after.center.xyz) > sights[cell].apart &&
           !isWithinWall(at) && headAt(body, vec3(at) + 0.5) > (isLiquid(cell) ? 0.0 : kLeastDepth * length(params.gravity.xyz));
}

/// The CPU has the lift of that water on the true shape, so the grid's own is taken away. On another thin wall,
/// that of its two sides cancels unless one is hidden.
float pressureInLift(int body, uint lift, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    if (lift == kNoLift || !isThin(body))
        return lift == kNoLift ? 0.0 : stillPressure(body, at);
    if (lift == kOuterLift)
        return isInOuterLift(body, lift, at) ? headAt(body, vec3(at) + 0.5) : 0.0;
    return isWithinWall(at) ? 0.0 : max(headAt(body, eyeOf(at) - sights[cell].apart * awayFromWall(cell)), 0.0);
}

/// The weight of a thin body's slabs, less what its lift has of that.
Six weightOfSlabs(int body, uint lift, ivec3 at)
{
    float share = float(isLiquid(cellIndex(GRID, at))) - float(isInOuterLift(body, lift, at));
    return pressingAt(body, middleOfSlabs(at), share * slabsOf(body, at) * params.gravity.xyz);
}
