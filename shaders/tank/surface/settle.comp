// Decides which cells are liquid, from the particles and from what was there before, and carries the last
// pressure along with the water.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/bodies.glsl"
#include "contents.glsl"
#include "level.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(7, writeonly, float, density);
BUFFER(8, readonly, float, faceVelocity);
BUFFER(9, readonly, float, pressure);
BUFFER(10, writeonly, float, pastPressure);
BUFFER(11, writeonly, float, smoothing);

/// A wall stays fresh for this many turns of waveRate(), or cells of flow along it. A slap is over by then,
/// and a pipe that has filled is sealed soon after.
const float kFreshSpan = 8.0;
/// With less than this, a cell lies in a hole over two cells across, which is no mere gap.
const float kEmptyDensity = 0.02;

shared uint liquidInGroup;

/// Of the last drift, in cells. False if no particle is near any of the cell's faces.
bool findTravel(int cell, out vec3 travel)
{
    bool isReached = false;
    for (int axis = 0; axis < 3; ++axis) {
        int face = planeIndex(axis, cell);
        vec2 faces = vec2(faceVelocity[face], faceVelocity[face + GRID.strides[axis]]);
        vec2 known = vec2(notEqual(faces, vec2(kNoVelocity)));
        travel[axis] = dot(faces, known) / max(known.x + known.y, 1.0) * (params.dt / params.cellSize);
        isReached = isReached || known != vec2(0);
    }
    return isReached;
}

#include "smoothing.glsl"

/// From the cells that are not solid, it is hydrostatic.
float pressureAt(vec3 place)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    vec2 sum = vec2(0);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = first + cornerOf(corner);
        int cell = cellIndex(GRID, at);
        if (!hasSolids() || phaseOf(contents[cell]) != kNothing)
            sum += cornerWeight(fraction, corner) * vec2(pressure[cell] + dot(params.gravity.xyz, place - vec3(at) - 0.5), 1);
    }
    return sum.x / max(sum.y, 1e-12);
}

/// The highest phase that was beside the place that this cell's water came from.
uint phaseAround(int cell, int source)
{
    uint phase = kNothing;
    for (int side = 0; side < 6; ++side) {
        int stride = GRID.strides[side / 2];
        if (unpackUnorm4x8(openness[cell + side % 2 * stride])[side / 2] != 0.0)
            phase = max(phase, phaseOf(contents[source + (side % 2 * 2 - 1) * stride]));
    }
    return phase;
}

/// Returns the cell's past contents.
uint carryInto(ivec3 at, int cell, float level)
{
    vec3 travel = vec3(0);
    bool isCut = hasSolids() && fullDensity[cell] < 0.5;
    bool isReached = (level > 0.0 || isCut) && findTravel(cell, travel);
    bool isEmpty = !isReached || (level < kEmptyDensity && !isCut);
    vec3 place = clampToTank(vec3(at) + 0.5 - travel);
    int source = cellIndex(GRID, ivec3(place));
    uint before = contents[source];
    uint phase = phaseAround(cell, source);
    // A bubble of a single cell is a gap too. Left as air, it would close with a blow.
    if (isEmpty || phase != kWater || (before & kReleased) != 0)
        phase = max(phase, phaseOf(before));
    if (isEmpty || phase == kNothing)
        phase = max(phase, kVoid);

    pastPressure[cell] = isReached ? pressureAt(place) : 0.0;
    float faded = (waveRate() * params.dt + length(travel)) / kFreshSpan;
    return contentsOf(phase | before & kReleased, freshnessOf(before) - faded);
}

bool isClosed(int cell)
{
    uint open = openness[cell];
    for (int axis = 0; axis < 3; ++axis)
        open |= openness[cell + GRID.strides[axis]] & (255u << 8 * axis);
    return open == 0;
}

/// Returns whether the cell is liquid.
bool settleCell(ivec3 at)
{
    int cell = cellIndex(GRID, at);
    bool isSolid = hasSolids() && isClosed(cell);
    float flooded = isSolid ? 0.0 : hasSolids() && fullDensity[cell] < 1.0 ? floodedDensity(cell) : rawDensity[cell];
    float level = rawDensity[cell] < kFilmDensity ? min(flooded, kSurfaceDensity) * min(rawDensity[cell] * 1e3, 1.0) : flooded;
    if (params.solveKind != kRepeatedSolve)
        pastContents[cell] = isSolid ? kNothing : params.solveKind == kClosingSolve ? carryInto(at, cell, level) : kAir;
    level = level <= kLiquidDensity && phaseOf(pastContents[cell]) == kWater ? 1.0 : level;
    density[cell] = level;
    bool isShallow = level <= kLiquidDensity || phaseOf(pastContents[cell]) != kWater;
    smoothing[cell] = rawDensity[cell] > 0.0 ? smoothingRate(at, cell, isShallow) : 0.0;
    if (level > kLiquidDensity)
        return true;
    float film = flooded > kLiquidDensity ? depthOf(flooded) : 0.0;
    pastPressure[cell] = gasPressure(cell) + film * max(-dot(params.gravity.xyz, vec3(params.up.xyz)), 0.0);
    return false;
}

void main()
{
    if (THREAD == 0)
        liquidInGroup = 0;
    barrier();
    uint liquid = 0;
    FOR_EACH_NEAR_CELL(at)
    if (isInside(GRID, at))
        liquid += uint(settleCell(at));
    if (liquid != 0)
        atomicAdd(liquidInGroup, liquid);
    barrier();
    if (THREAD == 0 && liquidInGroup != 0)
        atomicAdd(tally.liquidCells, liquidInGroup);
}
