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

/// Returns the square of the thread's new residual.
float update(float alpha)
{
    Pair own = pairs[kOwn];
    vec2 step = alpha * direction[own.index];
    float r = blackResidual[own.index] - step.y;
    solution[cellOf(own, kBlack)] += step.x;
    blackResidual[own.index] = r;
    return r * r;
}

void main()
{
    float alpha = solve.alpha;
    vec2 squared = vec2(0);
    FOR_EACH_PLANNED(entry, squared.x += update(alpha))
    if (finishDot(squared))
        takeResidual(squared.x, solve.iterations + 1);
}
