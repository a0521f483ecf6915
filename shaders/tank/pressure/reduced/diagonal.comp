// Preconditions the reduced residual by the diagonal alone, and takes r·z.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, float, blackResidual);
BUFFER(7, writeonly, float, blackPreconditioned);

void main()
{
    vec2 product = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        loadFinePairs(entry);
        Pair own = pairs[kOwn];
        if (!own.isInside)
            continue;
        float r = blackResidual[own.index];
        blackPreconditioned[own.index] = gainOf(own.rows[kBlack]) * r;
        product.x += gainOf(own.rows[kBlack]) * r * r;
    }
    if (finishDot(product))
        takeResidualDotZ(product.x);
}
