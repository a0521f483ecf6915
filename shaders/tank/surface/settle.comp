// Decides which cells are liquid, from the particles and from what was there before, and carries the last
// pressure along with the water.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PAST_CONTENTS_ACCESS
#include "../common.glsl"
#include "../drains/holes.glsl"
#include "../open_sides.glsl"
#include "../solids/near_solids.glsl"
#include "../solids/seams.glsl"
#include "../transfer/top_speed.glsl"
#include "contents.glsl"
#include "level.glsl"

#include "column.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(7, writeonly, float, density);
BUFFER(8, readonly, float, faceVelocity);
BUFFER(9, readonly, float, openingPressure);
BUFFER(10, writeonly, float, pastPressure);
BUFFER(11, writeonly, float, smoothing);
BUFFER(12, readonly, float, closingPressure);
BUFFER(13, writeonly, float, pressureTrend);

/// A wall stays fresh for this many turns of waveRate(), or cells of flow along it. A slap is over by then,
/// and a pipe that has filled is sealed soon after.
const float kFreshSpan = 8.0;
/// Air finds its way along a wall to two cells from the surface.
const float kFreshHop = 0.4;
/// With less than this, a cell lies in a hole over two cells across.
const float kEmptyDensity = 0.02;

shared uint liquidInGroup;

/// Of the last drift, in cells. False if no particle is near any of the cell's faces.
bool findTravel(int cell, out vec3 travel)
{
    bool isReached = false;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int face = planeIndex(axis, cell);
        vec2 faces = vec2(faceVelocity[face], faceVelocity[planeIndex(axis, cellAfter(cell, axis))]);
        vec2 known = vec2(notEqual(faces, vec2(kNoVelocity)));
        travel[axis] = dot(faces, known) / max(known.x + known.y, 1.0) * (params.dt / params.cellSize);
        isReached = isReached || known != vec2(0);
    }
    return isReached;
}

/// At the cell's centre, in m/s.
vec3 velocityIn(int cell)
{
    vec3 travel;
    findTravel(cell, travel);
    return travel * (params.cellSize / params.dt);
}

/// Of the nearest solid, if the cell is on it.
vec3 velocityOfWall(ivec3 at, int cell)
{
    bool isThinNearer = isNearWall(cell) && sights[cell].apart < cuts[cell].clearance;
    return isThinNearer || (hasSolids() && cuts[cell].clearance < 1.5)
               ? surfaceVelocity(isThinNearer ? nearestWall(cell) : nearestBody(cell), vec3(at) + 0.5,
                                 vec3(0))
               : vec3(0);
}

#include "past.glsl"
#include "smoothing.glsl"

/// A hole in a wall takes what the solve sends it, and leaves no air.
bool isAtDrain(ivec3 at)
{
    bool isNear = false;
    for (int drain = params.solidCount; drain < params.bodyCount; ++drain)
        isNear = isNear || distanceTo(drain, vec3(at) + 0.5) < kDrainReach;
    [[dont_unroll]] for (int i = 0; i < 27 && isNear; ++i)
        isNear = !hasHole(cellIndex(clampToGrid(at + unflatten(i, ivec3(3)) - 1)));
    return isNear;
}

bool isOpenToAir(ivec3 at)
{
    return (isAtOpenSide(at, 1) && areaInSide(at, 1, 1) > 0.0) ||
           (isAtOpenSide(at, 0) && areaInSide(at, 0, 1) > 0.0 && depthOutside(at, 0) == 0.0);
}

/// Whether a body, which may be -1, is free, and the cell lies under the water round it. A seam there is wet,
/// though it is too narrow for particles. Or the water would rush in as the body left the floor.
bool isUnderWaterOf(int body, ivec3 at)
{
    return body >= 0 && bodies[body].level.w != 0.0 &&
           headAt(body, vec3(at) + 0.5) > 0.5 * length(params.gravity.xyz);
}

bool isInWetSeam(ivec3 at)
{
    return isUnderWaterOf(bodyWithSeamIn(at, fullDensity[cellIndex(at)]), at);
}

/// Returns the cell's past contents.
uint carryInto(ivec3 at, ivec3 guide, float level)
{
    int cell = cellIndex(guide);
    vec3 travel = vec3(0);
    bool isCut = hasSolids() && fullDensity[cell] < 0.5;
    bool isReached = (level > 0.0 || isCut || guide != at) && findTravel(cell, travel);
    vec3 wallTravel = velocityOfWall(guide, cell) * (params.dt / params.cellSize);
    travel = !isReached && (isCut || isNearWall(cell)) ? wallTravel : travel;
    Past past = pastOf(guide);
    ivec3 source = cellBefore(past, guide, travel);
    ivec3 wallSource = cellBefore(past, guide, wallTravel);
    uint before = contents[cellIndex(source)];
    uint freshest;
    uint phase = phaseAround(past, cell, source, wallSource, freshest);
    // A bubble of a single cell is a gap too. Left as air, it would close with a blow.
    bool isEmpty = rawDensity[cell] < kEmptyDensity && !isCut;
    if (isEmpty || phase != kWater || (before & kReleased) != 0)
        phase = max(phase, (before & kSunken) == 0 ? phaseOf(before) : kNothing);
    // A gap opens by degrees. A cell that is empty all at once was left behind by a fast surface.
    if (has(kFreeBodies) &&
        (isInWetSeam(at) || (!wasSeen(past, source) && isUnderWaterOf(nearestWall(cell), at))))
        phase = kWater;
    else if (phase == kNothing || (isEmpty && (before & kGap) == 0))
        phase = max(phase, kVoid);
    if (level <= kLiquidDensity && ((has(kDrains) && isAtDrain(guide)) || isOpenToAir(guide)))
        phase = kAir;

    if (level > kLiquidDensity || phase == kWater) {
        pastPressure[cellIndex(at)] =
            pressureAt(past, source, clampToTank(vec3(at) + 0.5 - travel), length(travel));
        if (phaseOf(before) == kWater)
            pressureTrend[cellIndex(at)] = trendFrom(cellIndex(source));
    }
    // Suction stays at its edge of a wall while the water passes.
    int own = cellIndex(at);
    if (!wasSeen(past, at))
        own = cellIndex(wallSource);
    uint released = openingPressure[own] + weightToWall(own) < 0.0 ? kReleased : contents[own] & kReleased;
    float faded = (waveRate() * params.dt + distance(travel, wallTravel)) / kFreshSpan;
    uint ofWall = contents[cellIndex(wallSource)];
    vec2 freshness = vec2(freshnessOf(ofWall) - faded, freshnessOf(freshest) - kFreshHop);
    return contentsOf(phase | released | (phase == kWater && level <= kLiquidDensity ? kGap : 0) |
                          (freshness.x > freshness.y ? ofWall : freshest) & kTrapped,
                      max(freshness.x, freshness.y));
}

/// A nook between thin walls holds so few particles that only it and its neighbours together tell anything.
bool startsWetInNook(int cell)
{
    const float kLeastShare = 0.62; // at a level surface, a cell that isn't liquid has at most 0.55
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int side = 0; side < 7; ++side) {
        int other = side < 6 ? neighbourOf(cell, side) : cell;
        if (side == 6 || unpackUnorm4x8(openness[cellWithFace(cell, side)])[side / 2] != 0.0)
            sum += fullDensity[other] * vec2(rawDensity[other], 1);
    }
    return sum.x > kLeastShare * sum.y;
}

/// There is air wherever the scene has left room for it.
uint startingPhase(ivec3 at, ivec3 guide)
{
    if (isNearWall(cellIndex(at)) && startsWetInNook(cellIndex(guide)))
        return kWater;
    bool hasAir = false;
    [[dont_unroll]] for (int i = 0; i < 14; ++i) {
        int side = i % 7;
        int cell = cellIndex(i < 7 ? at : guide);
        int other = side < 6 ? neighbourOf(cell, side) : cell;
        if (side == 6 || unpackUnorm4x8(openness[cellWithFace(cell, side)])[side / 2] != 0.0)
            hasAir = hasAir || (fullDensity[other] >= kLeastRoom && rawDensity[other] < 0.75);
    }
    return (hasAir || rawDensity[cellIndex(guide)] == 0.0) && !isInWetSeam(at) ? kAir : kWater;
}

/// As levelInCut(). But where surface tension outweighs gravity and the flow, the water doesn't lie level,
/// and may hang under a roof.
vec2 clingingLevel(int cell)
{
    vec2 level = levelInCut(cell);
    if (params.tension == 0.0)
        return level;
    vec3 velocity = velocityIn(cell);
    float stirring = length(params.gravity.xyz) + 0.25 * dot(velocity, velocity) / params.cellSize;
    return mix(level, vec2(rawDensity[cell], 0),
               smoothstep(0.25, 1.0, params.tension / max(stirring, 1e-30)));
}

/// Whether the cell and all beside it held only water that no gas had been near.
bool wasDeepWater(int cell)
{
    uint around = 0;
    [[unroll]] for (int side = 0; side < 6; ++side)
        around |= contents[neighbourOf(cell, side)];
    return all(equal(uvec2(contents[cell], around), uvec2(kWater)));
}

/// The same as settleCell() in a third of the work, for a cell that is far from any gas and any solid, as
/// most are. Returns false for any other. The two round differently, so the choice goes by the cell's
/// clearance: a restored run may find solids near other blocks.
bool settleDeepWater(ivec3 at)
{
    int cell = cellIndex(at);
    float own = rawDensity[cell];
    float above = rawDensity[cellAbove(cell, kColumnReach)];
    if (has(kThinWalls) || (hasSolids() && cuts[cell].clearance < kMaxClearance) ||
        params.solveKind != kClosingSolve || min(own, above) <= kLiquidDensity)
        return false;
    vec3 travel;
    findTravel(cell, travel);
    float rate = smoothingRate(at, cell, false);
    float opening = openingPressure[cell];
    vec3 origin = clampToTank(vec3(at) + 0.5 - travel);
    bool mayReachSolid =
        params.solidCount != 0 && length(travel) + params.solidTravel > kMaxClearance - kStencilReach;
    float trend = trendFrom(cell);
    if (!wasDeepWater(cell) || mayReachSolid ||
        (cellHolding(origin) != at && !wasDeepWater(cellIndex(cellHolding(origin)))))
        return false;
    pressureTrend[cell] = trend;
    pastPressure[cell] = pressureInOpenWater(origin);
    pastContents[cell] = kWater | (opening < 0.0 ? kReleased : 0);
    density[cell] = own;
    smoothing[cell] = rate;
    return true;
}

/// Returns whether there is liquid in the cell.
bool settleCell(ivec3 at)
{
    int cell = cellIndex(at);
    bool isSolid = hasSolids() && (isClosed(cell) || isWithinWall(at));
    ivec3 guide = isSolid ? at : guideOf(at);
    vec2 found = isSolid ? vec2(0)
                 : hasSolids() && (fullDensity[cell] < 1.0 || isNearWall(cell))
                     ? clingingLevel(cellIndex(guide))
                     : vec2(rawDensity[cell], 0);
    float level = isSolid ? 0.0 : levelInColumn(guide, found.x);
    if (params.solveKind != kRepeatedSolve) {
        pressureTrend[cell] = 0.0;
        pastContents[cell] = isSolid ? kNothing
                                     : (params.solveKind == kClosingSolve ? carryInto(at, guide, level)
                                                                          : startingPhase(at, guide)) |
                                           (guide != at ? kSunken : 0);
    }
    level = level <= kLiquidDensity && phaseOf(pastContents[cell]) == kWater ? 1.0 : level;
    density[cell] = level;
    bool isShallow = level <= kLiquidDensity || (pastContents[cell] & (kPhaseBits | kFaded)) != kWater;
    smoothing[cell] = rawDensity[cell] > 0.0 ? smoothingRate(at, cell, isShallow) : 0.0;
    if (level > kLiquidDensity)
        return openVolumeOf(cell) > 0.0;
    pastContents[cell] &= ~kTrapped; // until a pocket claims it
    float film = found.y;
    pastPressure[cell] = gasPressure(cell) + film * max(weightAlongUp(), 0.0);
    return false;
}

void main()
{
    if (THREAD == 0)
        liquidInGroup = 0;
    barrier();
    uint liquid = 0;
    uint bulkSpeed = 0;
    FOR_EACH_NEAR_CELL(at)
    {
        mayMeetSolids = hasSolidsNear(nearBlocks[entry]);
        if (isInside(GRID, at) && (settleDeepWater(at) || settleCell(at))) {
            ++liquid;
            // A bubble that has faded was still air when the solve was first done.
            if (params.solveKind != kRepeatedSolve || (pastContents[cellIndex(at)] & kFaded) == 0)
                bulkSpeed = max(bulkSpeed, speedBits(velocityIn(cellIndex(at))));
        }
    }
    if (liquid != 0)
        atomicAdd(liquidInGroup, liquid);
    bulkSpeed = highestInGroup(bulkSpeed);
    if (THREAD != 0 || liquidInGroup == 0)
        return;
    atomicAdd(tally.liquidCells, liquidInGroup);
    if (bulkSpeed > tally.bulkSpeed)
        atomicMax(tally.bulkSpeed, bulkSpeed);
}
