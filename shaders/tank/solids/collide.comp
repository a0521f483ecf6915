// Stops the particles that have moved into a solid, and removes those that have reached a drain. Each path is
// followed in the body's own frame, so neither a thin wall nor a fast one lets water through.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../measure/impulses.glsl"
#include "../transfer/shedding.glsl"
#include "bodies.glsl"
#include "cuts.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, , Position, movedPositions);
BUFFER(5, , Triple, movedVelocities);
BUFFER(6, readonly, float, rawDensity);
BUFFER(7, readonly, float, fullDensity);

/// Less than half the thinnest solid, so that the nearest way out is the way back.
const float kLongestStride = 0.4;

int stridesFor(vec3 path)
{
    return int(clamp(ceil(length(path) / kLongestStride), 1.0, 64.0));
}

void pushBack(int body, vec3 place, vec3 change, inout vec3 velocity)
{
    velocity += change;
    countImpulse(kFirstSolid + body, place - bodies[body].pivot.xyz, -change);
}

void shedOnto(int body, vec3 start, vec3 place, inout vec3 velocity)
{
    float apart = distanceTo(body, place);
    if (apart >= kShedReach)
        return;
    vec3 normal = normalAt(body, place);
    vec3 wall = surfaceVelocity(body, place, normal);
    pushBack(body, place,
             shedding(velocity - wall, place - start - wall * (params.dt / params.cellSize), normal, apart),
             velocity);
}

/// Returns whether the particle touched the body.
bool slideAlong(int body, vec3 start, inout vec3 place, inout vec3 velocity)
{
    Pose after = bodies[body].after;
    vec3 own = toOwnFrame(bodies[body].before, start);
    vec3 path = toOwnFrame(after, place) - own;
    if (!(ownDistance(body, own) < length(path) + kSolidGap))
        return false;

    vec3 normal = vec3(0);
    for (int left = stridesFor(path), strides = left; left > 0; --left) {
        own += path / strides;
        float apart = ownDistance(body, own);
        if (apart < kSolidGap) {
            normal = ownNormal(body, own);
            own += (kSolidGap - apart) * normal;
        }
    }
    if (normal == vec3(0))
        return false;
    place = clampToTank(toTankFrame(after, own));
    normal = toTankDirection(after, normal);
    pushBack(body, place, dot(surfaceVelocity(body, place, normal) - velocity, normal) * normal, velocity);
    return true;
}

bool isInSolid(vec3 place)
{
    for (int body = 0; body < params.solidCount; ++body)
        if (distanceTo(body, place) < -0.05)
            return true;
    return false;
}

/// A nook that is smaller than a cell catches the particles of a flow that passes over it, and the volume
/// correction can't reach into it. So those of a cell that is far too full are scattered, by less than a
/// cell.
vec3 scatterOfCrowd(uint i, int cell)
{
    const float kCrowded = 2.5;
    float reach = clamp(rawDensity[cell] * fullDensity[cell] - kCrowded, 0.0, 0.8);
    uint key = mixBits(positions[i].id ^ mixBits(floatBitsToUint(rawDensity[cell])));
    return reach * unpackSnorm4x8(key).xyz;
}

void keepOutOfSolids(uint i, vec3 start, inout vec3 place)
{
    int cell = cellIndex(GRID, ivec3(start));
    vec3 scatter = cuts[cell].clearance < 1.5 ? scatterOfCrowd(i, cell) : vec3(0);
    place = clampToTank(place + scatter);
    if (cuts[cell].clearance > distance(start, place) + params.solidTravel + 0.9 + kShedReach &&
        scatter == vec3(0))
        return;
    vec3 velocity = vectorOf(movedVelocities[i]);
    int touched = -1;
    for (int body = 0; body < params.solidCount; ++body)
        touched = slideAlong(body, start, place, velocity) ? body : touched;
    if (cuts[cell].clearance < kMaxClearance)
        shedOnto(nearestBody(cell), start, place, velocity);
    // The way out of one solid can lead into a wall or another solid. The particle then stays where it was.
    if (touched >= 0 && isInSolid(place)) {
        vec3 carried =
            clampToTank(toTankFrame(bodies[touched].after, toOwnFrame(bodies[touched].before, start)));
        place = isInSolid(carried) ? place : carried;
        pushBack(touched, place, surfaceVelocity(touched, place, vec3(0)) - velocity, velocity);
    }
    movedPositions[i] = Position(place.x, place.y, place.z, positions[i].id);
    movedVelocities[i] = tripleOf(velocity);
    atomicMax(tally.topSpeed, floatBitsToUint(length(velocity)));
}

bool reachesDrain(int drain, vec3 start, vec3 place)
{
    // No step is longer than the distance to the drain, so even a sheet of it is found.
    const float kTouch = 0.05;
    float left = min(distance(start, place), 64.0);
    vec3 back = (start - place) / max(left, 1e-9);
    for (float apart = distanceTo(drain, place); apart < left + kTouch; apart = distanceTo(drain, place)) {
        if (apart < kTouch)
            return true;
        place += apart * back;
        left -= apart;
    }
    return false;
}

/// A drain that lies in a wall takes the layer of cells over it, as nothing would draw water into the wall
/// itself.
bool liesOverDrain(int drain, vec3 place)
{
    for (int axis = 0; axis < 3; ++axis) {
        vec3 onWall = place;
        onWall[axis] = place[axis] < 0.5 * GRID.cells[axis] ? 0 : GRID.cells[axis];
        if (distance(place, onWall) < 1.0 && distanceTo(drain, onWall) < 1e-3)
            return true;
    }
    return false;
}

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i >= state.particleCount)
        return;
    vec3 start = placeOf(positions[i]);
    vec3 place = placeOf(movedPositions[i]);
    if (hasSolids())
        keepOutOfSolids(i, start, place);
    for (int drain = params.solidCount; drain < params.bodyCount; ++drain)
        if (reachesDrain(drain, start, place) || liesOverDrain(drain, place))
            movedPositions[i].id = kDeadId;
}
