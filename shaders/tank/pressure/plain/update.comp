// Steps along the direction, and tests for convergence.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "../cells.glsl"

BUFFER(6, readonly, vec2, direction);
BUFFER(7, readonly, vec2, directionImage);
BUFFER(8, , vec2, solution);
BUFFER(9, , vec2, residual);

void main()
{
    float alpha = solve.alpha;
    vec2 squared = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        Cells cells = cellsOfThread(entry);
        vec2 x = solution[cells.at] + alpha * direction[cells.at];
        vec2 r = inLiquid(cells, residual[cells.at] - alpha * directionImage[cells.at]);
        if (any(cells.areLiquid)) {
            solution[cells.at] = x;
            residual[cells.at] = r;
        }
        squared.x += dot(r, r);
    }
    if (finishDot(squared)) {
        takeResidual(squared.x, solve.iterations + 1);
        takeResidualDotZ(squared.x);
    }
}
