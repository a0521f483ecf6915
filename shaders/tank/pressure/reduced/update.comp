// Steps along the direction, which is zero outside the liquid, and tests for convergence.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "products.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, float, direction);
BUFFER(7, , float, solution);
BUFFER(8, , float, blackResidual);

/// Returns the square of the thread's new residual.
float update(float alpha)
{
    Pair own = pairs[kOwn];
    vec2 step = alpha * vec2(direction[own.index], direction[imageStart() + own.index]);
    float r = blackResidual[own.index] - step.y;
    solution[cellOf(own, kBlack)] += step.x;
    blackResidual[own.index] = r;
    return r * r;
}

void main()
{
    if (groupIndex() >= workingGroups())
        return;
    vec2 products = takeProducts(2);
    float alpha = alphaFor(products[kResidualDotZ], products[kCurvature]);
    int iterations = solve.iterations;
    float squared = 0.0;
    FOR_EACH_PLANNED(entry, squared += update(alpha))
    finishStep(products, squared, iterations);
}
