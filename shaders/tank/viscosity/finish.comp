// Adds the stress to the faces' forces, sums the shear on the walls, and corrects the pressure.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../drains/holes.glsl"
#include "../measure/wide_add.glsl"
#include "../open_sides.glsl"
#include "../solids/driving.glsl"
#include "../surface.glsl"
#include "inlet.glsl"
#include "solids.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, solution);
BUFFER(5, , float, faceAcceleration);
BUFFER(6, writeonly, float, viscousPressure);
BUFFER(7, , uvec2, shears);
BUFFER(8, readonly, float, faceVelocity);
BUFFER(9, readonly, float, pastPressure);

float velocityAt(int axis, int cell)
{
    int face = planeIndex(axis, cell);
    return stressFaces[face].trial + solution[face];
}

void countShear(int bearer, vec3 arm, int axis, float impulse)
{
    vec3 force = mat3(impulse * params.dt / params.cellSize * kShearUnit)[axis];
    mat2x3 terms = mat2x3(force, cross(arm / length(vec3(GRID.cells.xyz)), force));
    [[dont_unroll]] for (int i = 0; i < 6 && impulse != 0.0; ++i) {
        uvec2 wide = wideOf(terms[i / 3][i % 3]);
        if (wide != uvec2(0))
            ATOMIC_ADD_WIDE(shears[6 * bearer + i], wide)
    }
}

/// The nearest that is a wall.
int sideHolding(vec3 place)
{
    vec3 apart = mix(vec3(1e9), min(place, params.size - place), areNearerSidesWalls(place));
    return sideAlong(apart.y <= min(apart.x, apart.z) ? 1 : apart.x <= apart.z ? 0 : 2, place);
}

void finishFace(ivec3 at, int cell, int axis)
{
    int face = planeIndex(axis, cell);
    faceAcceleration[face] += solution[face] / params.dt;
    if (params.firstCounted != 0)
        return;
    StressFace own = stressFaces[face];
    vec3 place = faceMiddle(at, axis);
    countShear(sideHolding(place), place - tankPivot(), axis,
               (own.sideDrag - dragOfInlet(at, axis)) * velocityAt(axis, cell));
    if (own.solid >= 0)
        countShear(kFirstSolid + own.solid, place - bodies[own.solid].pivot.xyz, axis,
                   impulseOnSolid(own, at, axis, velocityAt(axis, cell)));
}

/// What flows out of a liquid cell, in m/s over a face's area.
float outflowAt(ivec3 at, int cell)
{
    float outflow = hasSolids() ? -solidInflow(at, cell) : 0.0;
    outflow -= isAtInlet(at) ? areaInSide(at, 0, 0) * params.inletSpeed : 0.0;
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        int next = cellAfter(cell, axis);
        outflow += (faceOpenness(next, axis) * velocityAt(axis, next) -
                    faceOpenness(cell, axis) * velocityAt(axis, cell)) /
                   fullyOpen();
        if (hasSolids() && cuts[cell].clearance < kSightReach)
            outflow += solidArea(cell)[axis] * yieldOf(nearestBody(cell), at, axis);
        if (isNearWall(cell))
            outflow += foldedAreas(cell)[0][axis] *
                       (wallVelocity(at, cell)[axis] + yieldOf(wallAlong(cell, axis), at, axis));
    }
    return outflow;
}

/// The face in an open side is not solved for. As far as the liquid is stiff, it moves as the one before it,
/// and its cell takes the pressure outside. Returns what that adds to the cell's.
float passOpenSide(ivec3 at, int cell, int axis)
{
    int face = planeIndex(axis, cellAfter(cell, axis));
    if (faceVelocity[face] == kNoVelocity || !isSolvedFor(axis, cell) || areaInSide(at, axis, 1) == 0.0)
        return 0.0;
    float stiff = params.diffusion / (params.diffusion + 0.5);
    float rise = pressureOutside(at, axis, faceVelocity[face]) - pastPressure[cell];
    float trial = faceVelocity[face] +
                  params.dt * (params.gravity[axis] + faceAcceleration[face] - rise / wayToSide(at, axis));
    faceAcceleration[face] += stiff * (velocityAt(axis, cell) - trial) / params.dt;
    return 0.5 * stiff * stiff * rise;
}

/// The pressure solve takes the liquid for one without stress, so in a stiff one its corrections are far too
/// small. This makes up for that (Timmermans, Minev and van de Vosse 1996).
float correctionAt(ivec3 at, int cell)
{
    if (!isLiquid(cell) || hasHole(cell))
        return 0.0;
    if (isAtOpenSide(at, 0) || isAtOpenSide(at, 1))
        return passOpenSide(at, cell, int(!isAtOpenSide(at, 0)));
    return -params.diffusion * wetness[cell].x * outflowAt(at, cell) / params.dt;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(at);
        [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
            if (isSolvedFor(axis, cell))
                finishFace(at, cell, axis);
        viscousPressure[cell] = correctionAt(at, cell);
    }
}
