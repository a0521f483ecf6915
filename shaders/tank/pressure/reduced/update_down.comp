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

/// Returns the square of the thread's new residual. A solve of a fixed length has no use for its last one.
float update(float alpha, int iterations)
{
    Pair own = pairs[kOwn];
    float before = solution[cellOf(own, kBlack)];
    vec2 way = direction[own.index];
    if (iterations + 1 == fixedIterations) {
        solution[cellOf(own, kBlack)] = before + alpha * way.x;
        return 0.0;
    }
    vec3 images = vec3(way.y, direction[pairs[kNear].index].y, direction[pairs[kFar].index].y);
    precise vec3 r =
        fma(vec3(-alpha), images, VALUES_AT(blackResidual, residualAfter(iterations) + indicesOfPairs()));
    smoothDown(r);
    solution[cellOf(own, kBlack)] = before + alpha * way.x;
    blackResidual[residualAfter(iterations + 1) + own.index] = r[kOwn];
    return r[kOwn] * r[kOwn];
}

void main()
{
    float alpha = solve.alpha;
    int iterations = solve.iterations;
    vec2 squared = vec2(0);
    FOR_EACH_PLANNED(entry, squared.x += update(alpha, iterations))
    if (finishDot(squared))
        takeResidual(squared.x, iterations + 1);
}
