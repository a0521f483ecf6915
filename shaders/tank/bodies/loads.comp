// Sums the water's load on each free body, and fits the level of still water to the pressure on it.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SUMS 16
#include "../common.glsl"
#include "../measure/face_loads.glsl"
#include "body_sums.glsl"

#include "areas.glsl"

BUFFER(5, readonly, uint, nearness);
BUFFER(6, readonly, float, fullDensity);

/// Indices of the sums.
const int kClosing = 0;
const int kOpening = 6;
const int kExcess = 12; ///< of the pressure over that of the still water
const int kSlope = 13;  ///< of that, as the level sinks
const int kWet = 14;
const int kBeside = 15;

void addForce(Six direction, vec2 sizes)
{
    addTerms(kClosing, direction * sizes.x);
    addTerms(kOpening, direction * sizes.y);
}

/// Only friction spins a round shape.
void addLoad(vec3 place, vec3 direction, vec2 sizes)
{
    int body = bearer - kFirstSolid;
    sizes *= FLOATER.resolved;
    addForce(params.forces.wallFriction > 0.0 ? Six(direction, cross(place - bodies[body].pivot.xyz, direction)) : pressingAt(body, place, direction), sizes);
}

/// Whether the cell's water lies against a wall or another solid too.
bool isBesideSolid(int body, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    bool isBeside = isThin(body) ? cuts[cell].clearance < 1.0 && seesAlong(cell, params.up.w, -params.up[params.up.w]) : cuts[cell].other != 0;
    for (int side = 0; side < 6; ++side)
        isBeside = isBeside || (at[side / 2] == side % 2 * (GRID.cells[side / 2] - 1) && kindOfSide(side / 2, side % 2) == kWallSide && sees(cell, neighbourOffset(side)));
    return isBeside;
}

/// One step of Newton's method. The level matters most for the surface that a seam hides, so the cells round a
/// seam have nearly all the say. The dry cells just over the level make the step a careful one.
void fitLevel(int body, ivec3 at, float area, float pressure)
{
    const float kSayElsewhere = 0.01;
    const float kCarefulCells = 3.0;
    int cell = cellIndex(GRID, at);
    bool isWet = isLiquid(cell);
    bool isBeside = isBesideSolid(body, at);
    // The inside of a thin hull is dry whatever the level.
    if (!isWet && (isThin(body) ? !isBeside || isWithinWall(at) : isInSeam(body, at)))
        return;
    float say = area * fullDensity[cell] * (isBeside ? 1.0 : kSayElsewhere);
    float head = headAt(body, vec3(at) + 0.5);
    float gravity = length(params.gravity.xyz);
    terms[kExcess] += say * (pressure - (isWet ? head : isThin(body) ? max(head, 0.0) : stillPressure(body, at)));
    if (isWet || head > (params.solveKind == kWeighingSolve ? 0.0 : -kCarefulCells * gravity))
        terms[kSlope] += say * gravity;
    terms[kWet] += isWet ? area : 0.0;
    terms[kBeside] += float(isBeside);
}

void addCell(int body, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    vec3 area = areaOf(body, at);
    if (isThin(body) && isNearWall(cell))
        addForce(weightOfSlabs(body, FLOATER.lift, at), kickedShares());
    if (area == vec3(0))
        return;
    vec2 pressures = isLiquid(cell) ? potentials(cell).xy : gasPressure(cell) * kickedShares();
    addForce(pressingAt(body, vec3(at) + 0.5, area), pressures - pressureInLift(body, FLOATER.lift, at) * kickedShares());
    fitLevel(body, at, length(area), params.solveKind == kWeighingSolve ? pressures.x : pressures.y);
}

void main()
{
    if (groupIndex() >= params.patchCount)
        return;
    startTerms();
    bearer = kFirstSolid + FLOATER.solid;
    [[dont_unroll]] for (int i = 0; i < 2; ++i) {
        ivec3 at = pairInPatch() + ivec3(i, 0, 0);
        int cell = cellIndex(GRID, at);
        if (!holdsFaces(at) || (cuts[cell].clearance >= kMaxClearance && !isThin(FLOATER.solid)))
            continue;
        if (isInside(GRID, at))
            addCell(FLOATER.solid, at);
        [[dont_unroll]] for (int axis = 0; axis < 3 && nearness[PATCH.block] == kNearBlock; ++axis)
            addFace(at, axis);
    }
    if (!finishBodySums() || THREAD >= 6)
        return;
    RESPONSE.closing[THREAD] = bodySums[kClosing + THREAD];
    RESPONSE.opening[THREAD] = bodySums[kOpening + THREAD];
    if (THREAD != 0)
        return;
    RESPONSE.rise = bodySums[kSlope] > 0.0 ? bodySums[kExcess] / bodySums[kSlope] : 0.0;
    RESPONSE.wetArea = bodySums[kWet];
    RESPONSE.isBesideSolid = uint(bodySums[kBeside] > 0.0);
    RESPONSE.isJolt = uint(params.solveKind == kJoltSolve);
}
