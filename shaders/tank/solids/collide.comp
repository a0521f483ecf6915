// Stops the particles that have moved into a solid, and removes those that have reached a drain or an open
// side. Each path is followed in the body's own frame, so neither a thin wall nor a fast one lets water
// through.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../measure/impulses.glsl"
#include "../transfer/shedding.glsl"
#include "../walls/view.glsl"
#include "near_solids.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, , Position, movedPositions);
BUFFER(5, , Triple, movedVelocities);
BUFFER(6, readonly, float, rawDensity);
BUFFER(7, readonly, float, fullDensity);
BUFFER(8, readonly, float, closingPressure);
BUFFER(9, readonly, uint, tileStarts);
BUFFER(10, readonly, uint, occupiedTiles);

/// Where the group's particles start, or -1 if they might meet solids that are not near that block.
int ownBlock;

uint nearSolidsIn(int word)
{
    return ownBlock < 0 ? ~0u : nearSolids[ownBlock * kSolidWords + word];
}

#include "../drains/draining.glsl"

/// Less than half the thinnest of the thick solids, so that the nearest way out is the way back.
const float kLongestStride = 0.4;

int stridesFor(vec3 path)
{
    return int(clamp(ceil(length(path) / kLongestStride), 1.0, 64.0));
}

void pushBack(int body, vec3 place, vec3 change, inout vec3 velocity)
{
    countStopped(kFirstSolid + body, change, velocity - surfaceVelocity(body, place, vec3(0)));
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
    if (!mayBeWithin(body, start, distance(start, place) + params.solidTravel))
        return false;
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
    FOR_EACH_NEAR_SOLID(body)
    if (!isThin(body) && mayBeWithin(body, place, 0.0) && distanceTo(body, place) < -0.05)
        return true;
    return false;
}

/// A nook that is smaller than a cell catches the particles of a flow that passes over it, and the volume
/// correction can't reach into it. So those of a cell that is far too full are scattered, by less than a
/// cell.
vec3 scatterOfCrowd(uint i, int cell)
{
    const float kCrowded = 2.5;
    float reach = clamp(rawDensity[cell] * min(fullDensity[cell], 1.0) - kCrowded, 0.0, 0.8);
    uint key = mixBits(positions[i].id ^ mixBits(floatBitsToUint(rawDensity[cell])));
    return reach * unpackSnorm4x8(key).xyz;
}

void keepOutOfThickSolids(int cell, vec3 start, inout vec3 place, inout vec3 velocity)
{
    int touched = -1;
    FOR_EACH_NEAR_SOLID(body)
    touched = !isThin(body) && slideAlong(body, start, place, velocity) ? body : touched;
    if (cuts[cell].clearance < kMaxClearance)
        shedOnto(nearestBody(cell), start, place, velocity);
    // The way out of one solid can lead into a wall or another solid. The particle then stays where it was.
    if (touched >= 0 && isInSolid(place)) {
        vec3 carried = clampToTank(carriedBy(touched, start));
        place = isInSolid(carried) ? place : carried;
        pushBack(touched, place, surfaceVelocity(touched, place, vec3(0)) - velocity, velocity);
    }
}

/// Moves the end of a path until the straight way there crosses no thin wall. In a wedge or between closing
/// walls that may fail, and the particle then keeps its place on one of them, or in the tank.
void slideAlongWalls(vec3 start, inout vec3 place, inout vec3 velocity)
{
    const int kSlides = 8;
    ivec2 touched = ivec2(-1); // the last, and another
    [[dont_unroll]] for (int slide = 0; slide < kSlides + 4; ++slide) {
        bool isStuck = slide >= kSlides;
        if (isStuck)
            place = slide == kSlides + 2 ? start : carriedBy(touched[int(slide == kSlides + 1)], start);
        place = clampToTank(place);
        WallHit hit = firstHit(start, place, kOverSubstep, isStuck ? 0.0 : 0.5 * kSolidGap);
        if (hit.body < 0 || slide == kSlides + 3) {
            if (isStuck)
                pushBack(touched.x, place, (place - start) * (params.cellSize / params.dt) - velocity,
                         velocity);
            return;
        }
        if (isStuck)
            continue;
        touched = ivec2(hit.body, touched.x < 0 ? hit.body : touched.x == hit.body ? touched.y : touched.x);
        vec3 normal = toTankDirection(bodies[hit.body].after, hit.normal);
        place += (hit.depth + kSolidGap) * normal;
        pushBack(hit.body, place,
                 max(dot(surfaceVelocity(hit.body, place, normal) - velocity, normal), 0.0) * normal,
                 velocity);
        int cell = cellIndex(cellHolding(clampToTank(place)));
        if (cuts[cell].clearance < 1.0)
            place += max(kSolidGap - distanceTo(nearestBody(cell), place), 0.0) *
                     normalAt(nearestBody(cell), place);
    }
}

/// Returns whether it may have changed anything.
bool keepOutOfSolids(uint i, vec3 start, inout vec3 place, inout vec3 velocity)
{
    int cell = cellIndex(cellHolding(start));
    vec3 scatter = cuts[cell].clearance < 1.5 ? scatterOfCrowd(i, cell) : vec3(0);
    place = clampToTank(place + scatter);
    float reach = distance(start, place) + params.solidTravel + (has(kOddSize) ? 1.8 : 0.9);
    bool isAtSolid = cuts[cell].clearance <= reach + kShedReach || scatter != vec3(0);
    bool isAtWall = has(kThinWalls) && (isAtSolid || sights[cell].apart <= reach);
    if (!isAtSolid && !isAtWall)
        return false;
    velocity = vectorOf(movedVelocities[i]);
    if (isAtSolid)
        keepOutOfThickSolids(cell, start, place, velocity);
    if (isAtWall)
        slideAlongWalls(start, place, velocity);
    return true;
}

void collideParticle(uint i)
{
    vec3 start = placeOf(positions[i]);
    vec3 place = placeOf(movedPositions[i]);
    vec4 pull = has(kDrains) ? pullOfHoles(start, place) : vec4(0);
    if (pull.xyz != vec3(0)) {
        place = clampToTank(place + pull.xyz);
        movedPositions[i] = Position(place.x, place.y, place.z, positions[i].id);
    }
    vec3 velocity;
    if (hasSolids() && keepOutOfSolids(i, start, place, velocity)) {
        movedPositions[i] = Position(place.x, place.y, place.z, positions[i].id);
        movedVelocities[i] = tripleOf(velocity);
        atomicMax(tally.topSpeed, floatBitsToUint(length(velocity)));
    }
    bvec2 hasLeft = areOpenSidesWithin(place, 0.0);
    if (hasLeft.x)
        atomicAdd(tally.leftByEnd, 1);
    else if (hasLeft.y)
        atomicAdd(tally.leftByTop, 1);
    if (any(hasLeft) || (has(kDrains) && isDrained(start, place, pull)))
        movedPositions[i].id = kDeadId;
}

/// What ownBlock is for the particles of a tile.
int ownBlockOf(uint tile)
{
    // The gather has found the top speed. A particle travels with the grid, which may be somewhat faster, or
    // may add the drift of a clump.
    float fastest = uintBitsToFloat(tally.gatheredSpeed) * params.dt / params.cellSize;
    float travel = max(1.25 * fastest, fastest + sqrt(3.0) * kMostDrift) + params.solidTravel;
    return travel > kSolidsReach
               ? -1
               : flatten(unflatten(tile, params.tiles.xyz) * kTileSide / kBlockSide, GRID.blocks.xyz);
}

bool mayMeetAnything(uint tile, int block)
{
    return has(kDrains) || block < 0 || hasSolidsNear(block) ||
           any(areOpenSidesWithin(vec3(unflatten(tile, params.tiles.xyz) + 1) * kTileSide, kSolidsReach));
}

/// Most tiles are far from any solid. So each thread looks at one of the group's, and lists it if it isn't:
/// by its first particle, their end, and its ownBlock.
shared ivec3 listedTiles[kGroupSize];
shared uint listedCount;

void main()
{
    uint entries = state.listSizes[kOccupiedTiles];
    for (uint first = groupIndex(); first < entries; first += kGroupSize * groupCount()) {
        barrier();
        if (THREAD == 0)
            listedCount = 0;
        barrier();
        if (first + THREAD * groupCount() < entries) {
            uint tile = occupiedTiles[first + THREAD * groupCount()];
            ivec3 listed = ivec3(tileStarts[tile], tileStarts[tile + 1], ownBlockOf(tile));
            if (mayMeetAnything(tile, listed.z))
                listedTiles[atomicAdd(listedCount, 1)] = listed;
        }
        barrier();
        [[dont_unroll]] for (uint listed = 0; listed < listedCount; ++listed) {
            ownBlock = listedTiles[listed].z;
            [[dont_unroll]] for (uint i = listedTiles[listed].x + THREAD; i < listedTiles[listed].y;
                                 i += kGroupSize)
                collideParticle(i);
        }
    }
}
