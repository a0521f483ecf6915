// A group sums the flow through one probe's rectangle, in m/s over a face's area. It is the particles' mass
// times the speed that they travel at, so it adds up to what has passed.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../group_sum.glsl"
#include "../transfer/flow.glsl"
#include "../walls/sights.glsl"
#include "overlap.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, vec4, probeEnds);
BUFFER(5, writeonly, vec4, readings);
BUFFER(6, readonly, float, rawDensity);
BUFFER(7, readonly, float, fullDensity);

float massIn(int cell)
{
    return rawDensity[cell] * fullDensity[cell];
}

/// On the cubic through four cells. The mean of two is too high wherever solids narrow the flow.
float massAtFace(ivec3 at, int axis)
{
    float mass = 0.0;
    for (int way = -1; way <= 1; way += 2) {
        ivec3 onwards = way * ivec3(mat3(1)[axis]);
        int near = cellIndex(clampToGrid(at + min(onwards, 0)));
        int far = seesAlong(near, axis, way) ? cellIndex(clampToGrid(at + min(onwards, 0) + onwards)) : near;
        mass += (9.0 * massIn(near) - massIn(far)) / 16.0;
    }
    return max(mass, 0.0);
}

float flowThrough(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    vec4 flow = flowOf(planeIndex(axis, cell));
    if (flow[kVelocity] == kNoVelocity || !seesAlong(cell, axis, -1))
        return 0.0;
    float drift = params.solveKind <= kRepeatedSolve ? flow[kDrift] : 0.0;
    return massAtFace(at, axis) * (flow[kVelocity] + drift) * faceAreasOf(at)[axis];
}

/// The scatter blurs some water into the solids. That counts if the place on the surface beside it does.
float shareOf(ivec3 at, int axis, vec3 low, vec3 high)
{
    at = clampToGrid(at);
    int cell = cellIndex(at);
    vec3 overlap = overlapOf(at, low, high);
    if (hasSolids() && cuts[cell].clearance < 0.5) {
        vec3 centre = vec3(at) + 0.5;
        vec3 beside =
            clampToTank(centre + normalAt(nearestBody(cell), centre) * (0.5 - cuts[cell].clearance));
        vec3 from = clamp(beside - 0.5, vec3(0), params.size - 1.0);
        overlap = max(min(high, from + 1.0) - max(low, from), 0.0);
    }
    overlap[axis] = 1.0;
    return overlap.x * overlap.y * overlap.z;
}

void main()
{
    vec4 probe = probes[groupIndex()];
    if (probe.w != kDischargeProbe)
        return;
    vec3 high = probeEnds[groupIndex()].xyz;
    int axis = int(probeEnds[groupIndex()].w);
    // No mass is known beyond an open side, so the last faces before it are read.
    float along = min(evenedOut(probe.xyz)[axis], GRID.cells[axis] - int(kindOfSide(axis, 1) == kOpenSide));
    ivec3 first = clampToGrid(ivec3(probe.xyz) - 2);
    ivec3 count = clampToGrid(ivec3(high) + 2) - first + 1;
    first[axis] = min(int(along), GRID.cells[axis] - 1);
    count[axis] = 2;
    precise float sum = 0.0;
    FOR_SHARE_OF(i, count.x * count.y * count.z)
    {
        ivec3 at = first + unflatten(i, count);
        float flow = flowThrough(at, axis);
        if (flow != 0.0)
            sum += flow * (1.0 - abs(along - at[axis])) * shareOf(at, axis, probe.xyz, high);
    }
    vec2 total = sumOverGroup(vec2(sum, 0));
    if (THREAD == 0)
        readings[groupIndex()] = total.xxyy;
}
