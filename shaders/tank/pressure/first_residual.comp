// The residual of the solution that is there, r = b - Ax, and whether to start from that or from zero.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solve/dot.glsl"
#include "cells.glsl"

BUFFER(6, readonly, vec2, rhs);
BUFFER(7, readonly, vec2, solution);
BUFFER(8, writeonly, vec2, residual);

void main()
{
    vec2 squares = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        Cells cells = cellsOfThread(entry);
        vec2 b = inLiquid(cells, rhs[cells.at]);
        vec2 r = b - APPLY_MATRIX(cells, solution);
        if (any(cells.areLiquid))
            residual[cells.at] = r;
        squares += vec2(dot(b, b), dot(r, r));
    }
    if (!finishDot(squares))
        return;
    // When the flow has changed utterly, as when water leaves the floor, the old pressure is worse than none.
    // This residual lacks what free bodies and pockets do, so it can't tell.
    solve.coldStart = uint(squares.y > 100.0 * squares.x && !has(kFreeBodies) && state.pocketCount == 0);
    solve.rhsSquared = squares.x;
}
