// Sets up the free bodies' part of the viscous solve: each one's mobility, and the impulse that is known.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

#include "../bodies/mobility.glsl"
#include "../pressure/gas.glsl"
#include "solids.glsl"

#include "../bodies/areas.glsl"

void addCell(int body, ivec3 at)
{
    int cell = cellIndex(at);
    if (isThin(body) && isNearWall(cell))
        addTerms(0, weightOfSlabs(body, FLOATER.lift, at));
    Six row = jacobianAt(PATCH.floater, at);
    if (row[0] != vec3(0))
        addTerms(0,
                 row * ((isLiquid(cell) ? pastPressure[cell] : gasPressure(cell) + pastPocketPressure(cell)) -
                        pressureInLift(body, FLOATER.lift, at)));
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
        if (stressFaces[planeIndex(axis, cell)].solid == body)
            addMass(leverOf(body, at, axis), stressFaces[planeIndex(axis, cell)].solidDrag);
}

void main()
{
    if (groupIndex() >= params.patchCount)
        return;
    startTerms();
    [[dont_unroll]] for (int i = 0; i < 2; ++i)
        if (isInside(GRID, pairInPatch() + ivec3(i, 0, 0)))
            addCell(FLOATER.solid, pairInPatch() + ivec3(i, 0, 0));
    if (!finishBodySums())
        return;
    if (THREAD < 6)
        RESPONSE.force[THREAD] = FLOATER.ahead[THREAD] + params.dt * bodySums[THREAD];
    invertMass();
}
