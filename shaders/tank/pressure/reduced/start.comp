// Starts the reduced solve: each red cell hands its residual to the black ones around it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "reduced.glsl"

#include "coupled.glsl"

BUFFER(6, readonly, vec2, rhs);
BUFFER(7, readonly, vec2, residual);
BUFFER(8, writeonly, vec2, solution);
BUFFER(9, writeonly, float, blackResidual);

vec2 residualOf(Pair pair, bool isCold)
{
    return redFirst(pair, isCold ? rhs[pair.index] : residual[pair.index]);
}

void shareRed(Pair pair, float r)
{
    halo[pair.at[kRed]] = isEmpty(pair, kRed) ? 0.0 : r * perDiagonal(pair, kRed);
}

/// Returns the square of the thread's residual.
float startPair(uint entry, bool isCold, bool hasPushes)
{
    Pair own = pairs[kOwn];
    mat2 residuals = mat2(residualOf(own, isCold), residualOf(pairs[kNear], isCold));
    vec3 pushes = pushesOnPairs(hasPushes);
    shareRed(own, residuals[kOwn][kRed] + pushes[kOwn]);
    shareRed(pairs[kNear], residuals[kNear][kRed] + pushes[kNear]);
    barrier();
    float r = residuals[kOwn][kBlack] + pushes.z + neighbourSum(own, kBlack) - drivenOutOfBlack(entry);
    barrier();
    blackResidual[own.index] = r;
    if (isCold)
        solution[own.index] = vec2(0);
    return r * r;
}

void main()
{
    // A solve of a fixed length has no use for a warm start.
    bool isCold = fixedIterations != 0 || solve.coldStart != 0;
    bool hasPushes = arePocketsCoupled();
    vec2 squared = vec2(0);
    FOR_EACH_PLANNED(entry, squared.x += startPair(entry, isCold, hasPushes))
    if (!finishDot(squared))
        return;
    // A pocket, or a force on a body, may be all that drives the water.
    if (has(kFreeBodies) || hasPockets())
        solve.rhsSquared = max(solve.rhsSquared, squared.x);
    takeResidual(squared.x, 0);
}
