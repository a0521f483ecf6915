// Computes b - Ax afresh. The residual that conjugate gradients carry along drifts from it by rounding.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "cg.glsl"

BUFFER(6, readonly, float, rhs);
BUFFER(7, readonly, float, solution);

void main()
{
    if (solveIsPending())
        return;
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        float squared = 0.0;
        FOR_SHARE_OF(i, kBlockCells)
        {
            int cell;
            Row row;
            if (!findLiquid(entry, i, cell, row))
                continue;
            float r = rhs[cell] - APPLY_ROW(row, solution, cell, GRID.strides);
            squared += r * r;
        }
        addToDot(entry, vec2(squared, 0));
    }

    vec2 squared;
    if (finishDot(squared))
        state.solve.trueResidualSquared = squared.x;
}
