// As update.comp, and it starts the next iteration's V-cycle while it has the new residual at hand.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "down.glsl"
#include "products.glsl"

BUFFER(7, readonly, float, direction);
BUFFER(8, , float, solution);
BUFFER(9, , float, blackResidual);

/// Returns the square of the thread's new residual.
float update(float alpha, int iterations)
{
    Pair own = pairs[kOwn];
    float before = solution[cellOf(own, kBlack)];
    float way = direction[own.index];
    vec3 images = VALUES_AT(direction, imageStart() + indicesOfPairs());
    vec3 r =
        fma(vec3(-alpha), images, VALUES_AT(blackResidual, residualAfter(iterations) + indicesOfPairs()));
    solution[cellOf(own, kBlack)] = before + alpha * way;
    blackResidual[residualAfter(iterations + 1) + own.index] = r[kOwn];
    smoothDown(r);
    return r[kOwn] * r[kOwn];
}

void main()
{
    if (groupIndex() >= workingGroups())
        return;
    vec2 products = takeProducts(2);
    float alpha = alphaFor(products[kResidualDotZ], products[kCurvature]);
    int iterations = solve.iterations;
    float squared = 0.0;
    FOR_EACH_PLANNED(entry, squared += update(alpha, iterations))
    finishStep(products, squared, iterations);
}
