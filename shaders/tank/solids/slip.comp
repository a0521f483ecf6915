// Gives the faces in solids that particles sample the kicks of the open ones round them. So water slips along
// a slope as it does along a wall.
#version 450
#extension GL_GOOGLE_include_directive : require
#define FLOW_ACCESS
#include "../common.glsl"
#include "../hard_tasks.glsl"
#include "../surface.glsl"
#include "../transfer/flow.glsl"
#include "../walls/sights.glsl"
#include "near_solids.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, closingPressure);
BUFFER(5, readonly, float, pastPressure);

/// A face that is less open than the first of these lies in a solid. Its own pressure difference would speed
/// up a thin layer along the wall. From the second on, it keeps its own.
const vec2 kNarrow = vec2(0.05, 0.2);

/// The mean flow of the open faces round one. False if there are none.
bool findMeanFlow(int cell, int axis, out vec4 mean)
{
    mean = vec4(0);
    float weights = 0.0;
    [[dont_unroll]] for (int row = 0; row < 9; ++row) {
        // It asks for all of a row before it waits for any.
        int middle = cellAlong(cellAlong(cell, 1, row % 3 - 1), 2, row / 3 - 1);
        [[unroll]] for (int x = -1; x <= 1; ++x) {
            ivec3 apart = ivec3(x, row % 3 - 1, row / 3 - 1);
            int other = cellAlong(middle, 0, x);
            float open = shareOfFace(other, axis) - kNarrow.y;
            vec4 flow = flowOf(planeIndex(axis, other));
            bool counts = all(bvec3(open > 0.0, sees(cell, apart), flow[kVelocity] != kNoVelocity));
            float squared = dot(vec3(apart), vec3(apart));
            float weight = mix(0.0, open / (squared * squared), counts);
            mean += mix(vec4(0), weight * flow, bvec4(counts));
            weights += weight;
        }
    }
    mean /= max(weights, 1e-9);
    return weights > 0.0;
}

/// In sealed water the solve has only the corners under its roof to let anything out, so the pressure soars
/// there if a solid or a nozzle drives more in. What is far beyond any weight counts as a rise for as long as
/// it lasts.
void watchCorner(int cell)
{
    if (isLiquid(cell) && 2 * faceOpenness(cellAfter(cell, 1), 1) < fullyOpen() &&
        2 * faceOpenness(cellAfter(cell, 0), 0) < fullyOpen() &&
        2 * faceOpenness(cellAfter(cell, 2), 2) < fullyOpen())
        atomicMax(tally.topRise, floatBitsToUint(max(closingPressure[cell] -
                                                         min(pastPressure[cell],
                                                             2.0 * dot(abs(params.gravity.xyz), params.size)),
                                                     0.0)));
}

float trustIn(int cell, int axis)
{
    float trust = max((shareOfFace(cell, axis) - kNarrow.x) / (kNarrow.y - kNarrow.x), 0.0);
    // A viscous liquid stands still in a solid.
    return mix(1.0, trust, 1.0 / (1.0 + 32.0 * params.diffusion));
}

/// A bit for each.
uint facesInSolid(ivec3 at)
{
    int cell = cellIndex(at);
    uint axes = 0;
    for (int axis = 0; axis < 3; ++axis)
        if (at[axis] != 0 && trustIn(cell, axis) < 1.0 && faceVelocity[planeIndex(axis, cell)] != kNoVelocity)
            axes |= 1 << axis;
    return axes;
}

void slipOver(int cell, int axis)
{
    vec4 mean;
    if (!findMeanFlow(cell, axis, mean))
        return;
    // Its particles keep their own velocity and add the kick, but travel as the open faces' do.
    int face = planeIndex(axis, cell);
    vec4 own = flowOf(face);
    float velocity = own[kVelocity] - own[kKick] + mean[kKick];
    vec4 flow =
        mix(vec4(velocity, mean[kKick], mean[kAcceleration], mean[kVelocity] + mean[kDrift] - velocity), own,
            trustIn(cell, axis));
    faceVelocity[face] = flow[kVelocity];
    faceKick[face] = flow[kKick];
    faceAcceleration[face] = flow[kAcceleration];
    faceDrift[face] = flow[kDrift];
}

void main()
{
    if (groupIndex() == 0 && THREAD == 0)
        watchCorner(cellIndex(GRID.cells.xyz - 1));
    FOR_EACH_NEAR_CELL(at)
    {
        if (!hasSolidsNear(nearBlocks[entry]))
            continue;
        if (isInside(GRID, at))
            watchCorner(cellIndex(at));
        FOR_EACH_HARD_TASK(face, at, isInside(GRID, at) ? facesInSolid(at) : 0)
        slipOver(cellIndex(face.xyz), face.w);
    }
}
