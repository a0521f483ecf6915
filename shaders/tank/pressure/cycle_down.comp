// Smooths a coarse level from zero, and restricts what is left of its residual to the next.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "halo.glsl"
#include "restrict.glsl"

layout(std140, binding = 3) uniform LevelBlock
{
    int level;
};
BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(7, readonly, vec2, residual);

/// Returns the cell's residual before it was relaxed.
float relaxBlack(Pair pair, float r)
{
    float before = r + neighbourSum(pair, kBlack);
    halo[pair.at[kBlack]] = gainOf(pair.rows[kBlack]) * before;
    return before;
}

void main()
{
    seatPairs();
    FOR_EACH_ENTRY(entry, kLiquidBlocks + level)
    {
        loadCoarsePairs(level, liquidBlocks[params.levels[level].blocks.w + entry]);
        vec2 r[3];
        vec3 reds;
        [[unroll]] for (int i = 0; i < 3; ++i) {
            r[i] = redFirst(pairs[i], residual[pairs[i].index]);
            reds[i] = gainOf(pairs[i].rows[kRed]) * r[i][kRed];
        }
        fillHalo(kRed, reds);

        float relaxed = r[kOwn][kRed] + relaxBlack(pairs[kOwn], r[kOwn][kBlack]);
        if (nearCellTouches(kBlack))
            relaxBlack(pairs[kNear], r[kNear][kBlack]);
        barrier();

        // Each cell keeps what over-relaxing it overshot by, and a red one gains what the black ones add.
        restrictResidual(level, (1.0 - kOverRelaxation) * relaxed + neighbourSum(pairs[kOwn], kRed));
    }
}
