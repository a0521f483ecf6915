// The next direction p = z + βp, its image q = Ap, and the step length α. Taking q as Az + βq needs no
// neighbour's new p, so one dispatch does it all.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "cg.glsl"

BUFFER(6, readonly, float, preconditioned);
BUFFER(7, , float, direction);
BUFFER(8, , float, directionImage);

void main()
{
    if (!solveIsPending())
        return;
    float beta = state.solve.beta;
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        float curvature = 0.0;
        FOR_SHARE_OF(i, kBlockCells)
        {
            int cell;
            Row row;
            if (!findLiquid(entry, i, cell, row))
                continue;
            float p = preconditioned[cell] + beta * direction[cell];
            float q = APPLY_ROW(row, preconditioned, cell, GRID.strides) + beta * directionImage[cell];
            direction[cell] = p;
            directionImage[cell] = q;
            curvature += p * q;
        }
        addToDot(entry, vec2(curvature, 0));
    }

    // A solve that runs on long after it has converged ends in underflow.
    vec2 curvature;
    if (finishDot(curvature))
        state.solve.alpha = curvature.x > 1e-30 ? state.solve.residualDotZ / curvature.x : 0.0;
}
