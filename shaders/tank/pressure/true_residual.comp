// Computes b - Ax afresh. The residual that conjugate gradients carry along drifts from it by rounding.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solve/dot.glsl"
#include "cells.glsl"

BUFFER(6, readonly, vec2, rhs);
BUFFER(7, readonly, vec2, solution);

void main()
{
    vec2 squared = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        Cells cells = cellsOfThread(entry);
        vec2 r = inLiquid(cells, rhs[cells.at]) - APPLY_MATRIX(cells, solution);
        squared.x += dot(r, r);
    }
    if (finishDot(squared))
        solve.trueResidualSquared = squared.x;
}
