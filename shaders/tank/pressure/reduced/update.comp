// Steps along the direction, which is zero outside the liquid, and tests for convergence.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, vec2, direction);
BUFFER(7, , float, solution);
BUFFER(8, , float, blackResidual);

void main()
{
    float alpha = solve.alpha;
    vec2 squared = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        loadFinePairs(entry);
        Pair own = pairs[kOwn];
        if (!own.isInside)
            continue;
        vec2 step = alpha * direction[own.index];
        float r = blackResidual[own.index] - step.y;
        solution[cellOf(own, kBlack)] += step.x;
        blackResidual[own.index] = r;
        squared.x += r * r;
    }
    if (finishDot(squared))
        takeResidual(squared.x, solve.iterations + 1);
}
