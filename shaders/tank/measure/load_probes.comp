// A group sums the force or the moment of the pressure on one obstacle, or on the tank.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../pressure/dot.glsl"
#include "../solids/bodies.glsl"
#include "../surface.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, float, pressure);
BUFFER(5, readonly, uint, liquidBlocks);
BUFFER(6, writeonly, vec4, readings);

/// From the cell's centre to the surface the pressure is hydrostatic, as the water can't accelerate into it.
vec3 loadOn(vec3 area, ivec3 at, vec3 toSurface, vec3 pivot, bool isMoment)
{
    vec3 force = area * (pressure[cellIndex(GRID, at)] + dot(params.gravity.xyz, toSurface));
    return isMoment ? cross(vec3(at) + 0.5 + toSurface - pivot, force) : force;
}

vec3 loadOnBody(int body, ivec3 at, bool isMoment)
{
    int cell = cellIndex(GRID, at);
    vec3 area = solidArea(cell);
    if (nearestBody(cell) != body || area == vec3(0))
        return vec3(0);
    return loadOn(area, at, normalize(area) * cuts[cell].clearance, bodies[body].pivot.xyz, isMoment);
}

vec3 loadOnTank(ivec3 at, bool isMoment)
{
    vec3 load = vec3(0);
    for (int side = 0; side < 6; ++side) {
        int axis = side / 2;
        if (at[axis] != side % 2 * (GRID.cells[axis] - 1))
            continue;
        int face = cellIndex(GRID, at) + side % 2 * GRID.strides[axis];
        float wetted = hasSolids() ? unpackUnorm4x8(cuts[face].faces)[axis] : 1.0;
        vec3 outwards = mat3(side % 2 * 2 - 1)[axis];
        load +=
            loadOn(wetted * outwards, at, 0.5 * outwards, vec3(GRID.cells.xyz) * vec3(0.5, 0, 0.5), isMoment);
    }
    return load;
}

void main()
{
    vec4 probe = probes[groupIndex()];
    bool isMoment = probe.w == kMomentProbe;
    if (solveIsPending() || (probe.w != kForceProbe && !isMoment))
        return;
    precise vec3 load = vec3(0);
    for (uint entry = 0; entry < state.listSizes[kLiquidBlocks]; ++entry) {
        ivec3 origin = blockOrigin(GRID, liquidBlocks[entry]);
        bool isAtWall =
            any(equal(origin, ivec3(0))) || any(greaterThanEqual(origin + kBlockSide, GRID.cells.xyz));
        vec3 middle = vec3(origin) + 0.5 * kBlockSide;
        if (probe.x < 0.0 ? !isAtWall : distanceTo(int(probe.x), middle) > kBlockSide + params.solidTravel)
            continue;
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(origin, i);
            if (isInside(GRID, at) && isLiquid(cellIndex(GRID, at)))
                load += probe.x < 0.0 ? loadOnTank(at, isMoment) : loadOnBody(int(probe.x), at, isMoment);
        }
    }
    vec2 first = sumOverGroup(load.xy);
    barrier();
    vec2 second = sumOverGroup(load.zz);
    if (THREAD == 0)
        readings[groupIndex()] = vec4(first, second.x, 0);
}
