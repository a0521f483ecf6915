// Finds the bodies of water that no gas and no drain touches, and what the solids do to them. It is
// dispatched once for each stage.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../drains/holes.glsl"
#include "../open_sides.glsl"
#include "../pressure/gas.glsl"
#include "../pressure/rows.glsl"
#include "../union_find.glsl"
#include "driving.glsl"

layout(std140, binding = 3) uniform StageBlock
{
    int stage;
    bool isSurvey;
};
BUFFER(4, readonly, uint, nearBlocks);
/// By root: its cells, or a negative number if it is vented; what the solids drive into it; the most that
/// they could; and its flow over steps.
BUFFER(6, , ivec4, totals);
/// Of each solid, and then of the inlet.
BUFFER(7, , uint, findings);
BUFFER(8, , float, convergence);

const int kVented = 1 << 31;
/// A pocket between two solids that is smaller than this is no body of water.
const int kLeastCells = 16;
/// Of all that their surfaces sweep. The rest is rounding.
const float kLeastSqueeze = 0.02;

/// What the solids drive into a cell and the most that they could, and the body that drives most.
vec2 drivingOf(ivec3 at, int cell, out int body)
{
    vec3 solid = surfaceVelocity(nearestBody(cell), vec3(at) + 0.5, vec3(0));
    vec2 thick = vec2(solidInflow(at, cell), length(solidArea(cell)) * length(solid));
    vec2 thin = vec2(0);
    if (isNearWall(cell))
        thin = vec2(-dot(foldedAreas(cell)[0], wallVelocity(at, cell)),
                    length(foldedAreas(cell)[0]) * length(wallVelocity(at, cell)));
    body = thin.x > thick.x && isNearWall(cell) ? nearestWall(cell) : nearestBody(cell);
    return thick + thin;
}

void addUp(ivec3 at, int cell)
{
    uint root = rootOf(cell);
    if (totals[root][0] < 0)
        return;
    if ((contents[cell] & kAtSurface) != 0 || hasHole(cell))
        atomicOr(totals[root][0], kVented);
    if (openVolumeOf(cell) > 0.5)
        atomicAdd(totals[root][0], 1);
    if (isNearWall(cell))
        atomicAdd(totals[root][3], sights[cell].stepFlow);
    if (cuts[cell].clearance > kSightReach && !isNearWall(cell))
        return;
    int body;
    ivec2 driving = ivec2(roundEven(256.0 * drivingOf(at, cell, body) / max(params.solidSpeed, 1e-30)));
    atomicAdd(totals[root][1], driving.x);
    atomicAdd(totals[root][2], driving.y);
}

void report(ivec3 at, int cell)
{
    int root = isLiquid(cell) ? int(rootOf(cell)) : -1;
    int cells = root < 0 ? kVented : totals[root][0];
    vec3 centre = vec3(at) + 0.5;
    for (int body = 0; body < params.solidCount && openVolumeOf(cell) > 0.5; ++body)
        if (bodies[body].mouth.xyz != vec3(0) && distanceTo(body, centre) < 1.2 &&
            dot(normalAt(body, centre), bodies[body].mouth.xyz) > 0.3)
            atomicOr(findings[body], cells < 0 ? kMouthIsVented : kMouthIsSealed);
    if (isAtInlet(at) && areaInSide(at, 0, 0) > 0.5)
        atomicOr(findings[params.solidCount], cells < 0 ? kMouthIsVented : kMouthIsSealed);
    int body;
    if (cells >= kLeastCells && drivingOf(at, cell, body).x > 0.0 &&
        totals[root][1] > kLeastSqueeze * totals[root][2] + 16.0)
        atomicOr(findings[body], kSqueezes);
}

/// What comes in over the steps of thin walls is only nearly what goes out. Sealed water has no way to make
/// up for that, so all its cells share the rest.
void balance(int cell)
{
    int root = int(rootOf(cell));
    int cells = totals[root][0];
    if (cells > 0 && openVolumeOf(cell) > 0.5)
        convergence[cell] -=
            totals[root][3] * stepFlowUnit() / cells * fullyOpen() / (kRowUnit * 0.5 * params.dt);
}

void main()
{
    if (!isSurvey && tally.hasCorner == 0)
        return;
    FOR_EACH_NEAR_CELL(at)
    {
        int cell = cellIndex(at);
        if (!isInside(GRID, at) || (stage != kReportStage && !isLiquid(cell)))
            continue;
        if (stage == kLabelStage) {
            parents[cell] = cell;
            totals[cell] = ivec4(0);
        }
        for (int axis = 0; axis < 3 && stage == kJoinStage; ++axis)
            if (faceOpenness(cell, axis) != 0 && isLiquid(cellBefore(cell, axis)))
                join(cell, cellBefore(cell, axis));
        if (stage == kSumStage)
            addUp(at, cell);
        if (stage == kReportStage)
            report(at, cell);
        if (stage == kBalanceStage)
            balance(cell);
    }
}
