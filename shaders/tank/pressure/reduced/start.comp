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

shared bool isAllRegular;

/// A solve of a fixed length has no use for a warm start.
bool startsCold()
{
    return fixedIterations != 0 || solve.coldStart != 0;
}

/// Returns the black cell's residual.
float shareRed(Pair pair)
{
    vec2 r = redFirst(pair, startsCold() ? rhs[pair.index] : residual[pair.index]) +
             vec2(pushOn(pair, kRed), pushOn(pair, kBlack));
    halo[pair.at[kRed]] = isEmpty(pair.rows[kRed]) ? 0.0 : r[kRed] / diagonalOf(pair.rows[kRed]);
    return r[kBlack];
}

void main()
{
    vec2 squared = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        loadFinePairs(entry);
        Pair own = pairs[kOwn];
        float r = shareRed(own);
        shareRed(pairs[kNear]);
        if (THREAD == 0)
            isAllRegular = true;
        barrier();
        for (int i = 0; i < 3; ++i)
            if (uvec4(pairs[i].rows[kRed], pairs[i].rows[kBlack]) != regularRows())
                isAllRegular = false;
        r += neighbourSum(own, kBlack) - drivenOutOfBlack(entry);
        barrier();
        if (THREAD == 0)
            blockPlans[entry] = ivec4(own.first, isAllRegular);
        if (own.isInside) {
            blackResidual[own.index] = r;
            if (startsCold())
                solution[own.index] = vec2(0);
        }
        squared.x += r * r;
    }
    if (!finishDot(squared))
        return;
    // A pocket, or a force on a body, may be all that drives the water.
    if (has(kFreeBodies) || hasPockets())
        solve.rhsSquared = max(solve.rhsSquared, squared.x);
    takeResidual(squared.x, 0);
}
