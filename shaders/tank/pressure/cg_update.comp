// Steps along the direction, and tests for convergence.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "cg.glsl"

BUFFER(6, readonly, float, direction);
BUFFER(7, readonly, float, directionImage);
BUFFER(8, , float, solution);
BUFFER(9, , float, residual);

void main()
{
    if (!solveIsPending())
        return;
    float alpha = state.solve.alpha;
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        float squared = 0.0;
        FOR_SHARE_OF(i, kBlockCells)
        {
            int cell;
            Row row;
            if (!findLiquid(entry, i, cell, row))
                continue;
            solution[cell] += alpha * direction[cell];
            float r = residual[cell] - alpha * directionImage[cell];
            residual[cell] = r;
            squared += r * r;
        }
        addToDot(entry, vec2(squared, 0));
    }

    vec2 squared;
    if (finishDot(squared)) {
        ++state.solve.iterations;
        takeResidual(squared.x);
    }
}
