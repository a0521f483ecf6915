// The second half of the V-cycle's finest level: the coarse correction, another Jacobi step, and r·z. The
// first step is cheaper to take again than to store. The last iteration of a fixed length adds its answer to
// the solution.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "products.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, float, blackResidual);
BUFFER(7, readonly, float, coarseCorrection);
BUFFER(8, writeonly, float, blackPreconditioned);
BUFFER(9, , float, solution);

/// Returns the thread's term of r·z.
float smoothUp(int residualStart, bool isLast)
{
    vec3 r = VALUES_AT(blackResidual, residualStart + indicesOfPairs());
    vec3 z;
    [[unroll]] for (int i = 0; i < 3; ++i)
        z[i] = gainOf(pairs[i], kBlack) * r[i] + coarseCorrection[pairs[i].parent];
    Pair own = pairs[kOwn];
    float smoothed = z[kOwn] + gainOf(own, kBlack) * (r[kOwn] - applyReduced(z, vec2(0)));
    smoothed = isEmpty(own, kBlack) ? 0.0 : smoothed;
    if (isLast)
        solution[cellOf(own, kBlack)] += smoothed;
    else
        blackPreconditioned[own.index] = smoothed;
    return r[kOwn] * smoothed;
}

void main()
{
    int residualStart = residualAfter(solve.iterations);
    bool isLast = solve.iterations + 1 == fixedIterations;
    float product = 0.0;
    FOR_EACH_PLANNED(entry, product += smoothUp(residualStart, isLast))
    leaveProduct(kResidualDotZ, product);
}
