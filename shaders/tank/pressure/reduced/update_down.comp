// As update.comp, and it starts the next iteration's V-cycle while it has the new residual at hand.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "down.glsl"

BUFFER(7, readonly, vec2, direction);
BUFFER(8, , float, solution);
BUFFER(9, , float, blackResidual);

/// Returns the square of the thread's new residual.
float update(float alpha, int iterations)
{
    vec3 r;
    for (int i = 0; i < 3; ++i) {
        precise float stepped = fma(-alpha, direction[pairs[i].index].y,
                                    blackResidual[residualAfter(iterations) + pairs[i].index]);
        r[i] = stepped;
    }
    Pair own = pairs[kOwn];
    if (own.isInside) {
        solution[cellOf(own, kBlack)] += alpha * direction[own.index].x;
        blackResidual[residualAfter(iterations + 1) + own.index] = r[kOwn];
    }
    if (iterations + 1 != fixedIterations)
        smoothDown(r);
    return own.isInside ? r[kOwn] * r[kOwn] : 0.0;
}

void main()
{
    float alpha = solve.alpha;
    int iterations = solve.iterations;
    vec2 squared = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    WITH_PAIRS_OF(entry, squared.x += update(alpha, iterations))
    if (finishDot(squared))
        takeResidual(squared.x, iterations + 1);
}
