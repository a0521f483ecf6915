// A free body's area in each cell, and the still water that its lift is reckoned from. Include it
// after the surface and the patches.
#include "../solids/areas.glsl"
#include "../solids/seams.glsl"

BUFFER(47, readonly, float, fullDensity);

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

bool isAtSide(ivec3 at)
{
    bool isAt = false;
    for (int side = 0; side < 6; ++side)
        isAt = isAt ||
               (at[side / 2] == side % 2 * (GRID.cells[side / 2] - 1) &&
                kindOfSide(side / 2, side % 2) == kWallSide && sees(cellIndex(at), neighbourOffset(side)));
    return isAt;
}

/// Whether the cell's water lies against a side or another solid too.
bool isBesideSolid(int body, ivec3 at)
{
    int cell = cellIndex(at);
    return isAtSide(at) ||
           (isThin(body) ? cuts[cell].clearance < 1.0 && sees(cell, -params.up.xyz) : cuts[cell].other != 0);
}

/// For each unit of the body's area in it, a cell's say in the pressure on what a seam hides. The cells round
/// the seam have nearly all of it.
float sayOfCell(int body, ivec3 at)
{
    const float kSayElsewhere = 0.01;
    int cell = cellIndex(at);
    bool isBeside = isBesideSolid(body, at);
    // The inside of a thin hull is dry whatever the water does.
    if (isThin(body) ? !isLiquid(cell) && (!isBeside || isWithinWall(at)) : isInSeam(body, at))
        return 0.0;
    return fullDensity[cell] * (isBeside ? 1.0 : kSayElsewhere);
}

/// The cell's part of J. The cells at the tank's sides share the area that those hide, so that an even
/// pressure has no force.
Six jacobianAt(int floater, ivec3 at)
{
    int body = floaters[floater].solid;
    vec3 area = areaOf(body, at);
    if (area == vec3(0))
        return Six(0);
    Six row = pressingAt(body, vec3(at) + 0.5, area);
    return isAtSide(at) ? row + SIX_OF(floaters[floater].hidden) * (length(area) * sayOfCell(body, at)) : row;
}

/// The pressure that a cell at a thick body would have in still water at the body's level.
float stillPressure(int body, ivec3 at)
{
    int cell = cellIndex(at);
    vec3 centre = vec3(at) + 0.5;
    float head = headAt(body, centre);
    if (isLiquid(cell))
        return max(head, -weightToWall(cell));
    // A sunken cell is as wet as the one on the surface over it.
    if ((pastContents[cell] & kSunken) != 0)
        centre = floor(centre + normalAt(body, centre) * (0.5 - distanceTo(body, centre))) + 0.5;
    return headAt(body, centre) > kLeastDepth * length(params.gravity.xyz) && !isInSeam(body, at) ? head
                                                                                                  : 0.0;
}

/// Whether the cell would hold the water outside a thin hull, at the body's level.
bool isInOuterLift(int body, uint lift, ivec3 at)
{
    int cell = cellIndex(at);
    vec3 away = awayFromWall(cell);
    return lift == kOuterLift && isNearWall(cell) &&
           dot(away, eyeOf(at) - bodies[body].after.center.xyz) > sights[cell].apart && !isWithinWall(at) &&
           headAt(body, vec3(at) + 0.5) > (isLiquid(cell) ? 0.0 : kLeastDepth * length(params.gravity.xyz));
}

/// The CPU has the lift of that water on the true shape, so the grid's own is taken away. On another thin
/// wall, that of its two sides cancels unless one is hidden.
float pressureInLift(int body, uint lift, ivec3 at)
{
    int cell = cellIndex(at);
    if (lift == kNoLift || !isThin(body))
        return lift == kNoLift ? 0.0 : stillPressure(body, at);
    if (lift == kOuterLift)
        return isInOuterLift(body, lift, at) ? headAt(body, vec3(at) + 0.5) : 0.0;
    return isWithinWall(at) ? 0.0
                            : max(headAt(body, eyeOf(at) - sights[cell].apart * awayFromWall(cell)), 0.0);
}

/// The weight of a thin body's slabs, less what its lift has of that.
Six weightOfSlabs(int body, uint lift, ivec3 at)
{
    float share = float(isLiquid(cellIndex(at))) - float(isInOuterLift(body, lift, at));
    return pressingAt(body, middleOfSlabs(at), share * slabsOf(body, at) * params.gravity.xyz);
}
