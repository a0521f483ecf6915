// Adds the next level's correction to a coarse level, and smooths it.
//
// Nothing is kept from the sweep down. With its values written out in terms of r, it comes to weighing r by
// 2 - ω here.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "halo.glsl"

layout(std140, binding = 3) uniform LevelBlock
{
    int level;
};
BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(7, readonly, vec2, residual);
BUFFER(8, readonly, float, coarseCorrection);
BUFFER(9, writeonly, vec2, preconditioned);

float relaxed(Pair pair, int colour, vec2 r, float correction)
{
    float right = kBothSweeps * r[colour] + neighbourSum(pair, colour);
    float value = (1.0 - kOverRelaxation) * correction + gainOf(pair.rows[colour]) * right;
    return isEmpty(pair.rows[colour]) ? 0.0 : value;
}

void main()
{
    seatPairs();
    FOR_EACH_ENTRY(entry, kLiquidBlocks + level)
    {
        loadCoarsePairs(level, liquidBlocks[params.levels[level].blocks.w + entry]);
        vec2 r[3];
        vec3 corrections;
        vec3 reds;
        [[unroll]] for (int i = 0; i < 3; ++i) {
            r[i] = redFirst(pairs[i], residual[pairs[i].index]);
            corrections[i] = coarseCorrection[pairs[i].parent];
            reds[i] = kBothSweeps * gainOf(pairs[i].rows[kRed]) * r[i][kRed] + corrections[i];
        }
        fillHalo(kRed, reds);

        Pair own = pairs[kOwn];
        vec2 z;
        halo[own.at[kBlack]] = z[kBlack] = relaxed(own, kBlack, r[kOwn], corrections[kOwn]);
        if (nearCellTouches(kBlack))
            halo[pairs[kNear].at[kBlack]] = relaxed(pairs[kNear], kBlack, r[kNear], corrections[kNear]);
        barrier();

        z[kRed] = relaxed(own, kRed, r[kOwn], corrections[kOwn]);
        if (own.isInside)
            preconditioned[own.index] = own.startsBlack ? z.yx : z;
        barrier();
    }
}
