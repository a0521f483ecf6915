// Sums the force or the moment that the grid's kicks put on one obstacle, or on the tank. Each is a pair: that of
// the closing kick, and that of the next opening one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../pressure/dot.glsl"
#include "../pressure/gradient.glsl"
#include "../solids/bodies.glsl"
#include "../transfer/flow.glsl"
#include "impulses.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, float, faceMass);
BUFFER(5, readonly, uint, nearness);
BUFFER(6, writeonly, mat2x4, loads);

bool isMoment;
vec3 pivot;
mat2x3 load;

void addLoad(vec3 place, vec3 direction, vec2 sizes)
{
    load += outerProduct(isMoment ? cross(place - pivot, direction) : direction, sizes);
}

/// From the cell's centre to the surface the pressure is hydrostatic. What it takes to speed up the water between
/// them is in unmatchedForce().
void addPressure(ivec3 at, vec3 area, vec3 toSurface)
{
    int cell = cellIndex(GRID, at);
    float weight = isLiquid(cell) ? dot(params.gravity.xyz, toSurface) : 0.0;
    addLoad(vec3(at) + 0.5 + toSurface, area, potentials(cell).xy + weight * kickedShares());
}

/// The force on the particles round a face that the cells' pressure doesn't account for. Beside a wall it is the
/// wall's: it stops the half cell of water in front of it, and bears films and spray.
vec2 unmatchedForce(int cell, int axis)
{
    int face = planeIndex(axis, cell);
    if (faceVelocity[face] == kNoVelocity)
        return vec2(0);
    vec2 gravity = params.gravity[axis] * kickedShares();
    vec2 force = faceMass[face] * vec2(2.0 * faceKick[face] / params.dt, faceAcceleration[face]);
    vec3 gradient;
    if (findGradient(cell, axis, gradient))
        return force - wetSpan(cell, axis) * faceOpenness(cell, axis) / kFullyOpen * (gravity - gradient.xy);
    return findGradientAround(cell, axis, gradient) ? force : force - faceMass[face] * gravity;
}

/// A face's unmatched force goes to the nearer of a solid and the wall that the face looks at, as far as a
/// frictionless one can bear it.
void addUnmatched(int body, ivec3 at, int axis)
{
    int cell = cellIndex(GRID, at);
    vec3 place = faceMiddle(at, axis);
    float toWall = min(at[axis], GRID.cells[axis] - at[axis]);
    bool isOfSolid = hasSolids() && cuts[cell].clearance < kMaxClearance && toWall > max(distanceTo(nearestBody(cell), place), 0.0);
    if (body < 0 ? toWall >= kMaxClearance : !isOfSolid || nearestBody(cell) != body)
        return;
    vec3 normal = isOfSolid ? normalAt(nearestBody(cell), place) : vec3(0);
    vec3 borne = body < 0 ? mat3(1.0 - normal[axis] * normal[axis])[axis] : normal[axis] * normal;
    if (borne != vec3(0))
        addLoad(place, borne, -unmatchedForce(cell, axis));
}

void addPressures(int body, ivec3 at)
{
    int cell = cellIndex(GRID, at);
    if (body >= 0) {
        vec3 area = solidArea(cell);
        if (nearestBody(cell) == body && area != vec3(0))
            addPressure(at, area, normalize(area) * cuts[cell].clearance);
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        int side = int(at[axis] == GRID.cells[axis] - 1) - int(at[axis] == 0);
        if (side == 0)
            continue;
        float wetted = hasSolids() ? unpackUnorm4x8(cuts[cell + max(side, 0) * GRID.strides[axis]].faces)[axis] : 1.0;
        addPressure(at, mat3(side * wetted)[axis], mat3(0.5 * side)[axis]);
    }
}

void addBlock(int body, ivec3 origin)
{
    bool isAtWall = any(equal(origin, ivec3(0))) || any(greaterThan(origin + kBlockSide + kMaxClearance, GRID.cells.xyz));
    if (body < 0 ? !isAtWall : distanceTo(body, vec3(origin) + 0.5 * kBlockSide) > kBlockSide + kMaxClearance)
        return;
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 at = cellOfBlock(origin, i);
        if (isInside(GRID, at))
            addPressures(body, at);
        for (int axis = 0; axis < 3 && holdsFaces(at); ++axis)
            addUnmatched(body, at, axis);
    }
}

void main()
{
    vec4 probe = probes[groupIndex() / kLoadGroups];
    isMoment = probe.w == kMomentProbe;
    if (solveIsPending() || (probe.w != kForceProbe && !isMoment))
        return;
    int body = int(probe.x);
    pivot = body < 0 ? tankPivot() : bodies[body].pivot.xyz;
    load = mat2x3(0);
    // The blocks go in a fixed order, which the list of near ones lacks.
    for (uint block = groupIndex() % kLoadGroups; block < GRID.blocks.x * GRID.blocks.y * GRID.blocks.z; block += kLoadGroups)
        if (nearness[block] == kNearBlock)
            addBlock(body, blockOrigin(GRID, block));

    mat2x4 sums = mat2x4(0);
    for (int axis = 0; axis < 3; ++axis) {
        vec2 sum = sumOverGroup(vec2(load[0][axis], load[1][axis]));
        sums[0][axis] = sum.x;
        sums[1][axis] = sum.y;
        barrier();
    }
    if (THREAD == 0)
        loads[groupIndex()] = sums;
}
