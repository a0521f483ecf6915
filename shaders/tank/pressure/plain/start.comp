// Starts plain conjugate gradients, from the residual that is there or else from zero.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "../cells.glsl"

#include "coupled.glsl"

BUFFER(6, readonly, vec2, rhs);
BUFFER(7, writeonly, vec2, solution);
BUFFER(8, , vec2, residual);

void main()
{
    bool isCold = solve.coldStart != 0;
    vec2 squared = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        Cells cells = cellsOfThread(entry);
        vec2 r = inLiquid(cells, isCold ? rhs[cells.at] : residual[cells.at]) + pushesOn(cells);
        if (any(cells.areLiquid))
            residual[cells.at] = r;
        if (isCold && any(cells.areLiquid))
            solution[cells.at] = vec2(0);
        squared.x += dot(r, r);
    }
    if (finishDot(squared)) {
        if (hasPockets())
            solve.rhsSquared = max(solve.rhsSquared, squared.x);
        takeResidual(squared.x, 0);
        takeResidualDotZ(squared.x);
    }
}
