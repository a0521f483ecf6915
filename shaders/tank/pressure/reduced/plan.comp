// Makes the plan of each block of liquid.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../common.glsl"
#include "../halo.glsl"
#include "plans.glsl"

BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(10, writeonly, int, blockPlans);

shared bool isAllRegular;

void main()
{
    seatPairs();
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        ivec3 origin = blockOrigin(GRID, liquidBlocks[entry]);
        if (THREAD == kRegularWord)
            isAllRegular = true;
        bvec3 areRegular;
        [[unroll]] for (int i = 0; i < 3; ++i)
            areRegular[i] = rows[cellIndex(origin + pairs[i].place) >> 1] == regularRow().xyxy;
        barrier();
        if (!all(areRegular))
            isAllRegular = false;
        barrier();
        if (THREAD < kPlanWords)
            blockPlans[entry * kPlanWords + THREAD] =
                THREAD < kRegularWord    ? pageAround(origin + kBlockSide * (unflatten(THREAD, ivec3(3)) - 1))
                : THREAD == kRegularWord ? int(isAllRegular)
                : THREAD == kParentWord  ? wholeIndex(params.levels[1], origin >> 1)
                                         : origin[THREAD - kOriginWord];
    }
}
