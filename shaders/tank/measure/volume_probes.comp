// Sums the water in each probe's box, as volume.comp does in the whole tank.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "overlap.glsl"
#include "wide_add.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, uint, nearBlocks);
BUFFER(5, readonly, vec4, probeEnds);
BUFFER(6, , uvec2, probeSums);

shared uvec2 sumOfGroup;

void main()
{
    [[dont_unroll]] for (int i = 0; i < probes.length(); ++i) {
        if (probes[i].w != kVolumeProbe)
            continue;
        if (THREAD == 0)
            sumOfGroup = uvec2(0);
        barrier();
        uvec2 sum = uvec2(0);
        FOR_EACH_NEAR_CELL(at)
        {
            vec3 overlap = overlapOf(at, probes[i].xyz, probeEnds[i].xyz);
            float share = overlap.x * overlap.y * overlap.z;
            int cell = cellIndex(at);
            if (isInside(GRID, at) && share > 0.0)
                addWide(sum, uint(roundEven(share * fillOf(cell) * openVolumeOf(cell) * volumeOf(at) *
                                            (kSumUnit / kMostCellVolume))));
        }
        if (sum != uvec2(0))
            ATOMIC_ADD_WIDE(sumOfGroup, sum)
        barrier();
        if (THREAD == 0 && sumOfGroup != uvec2(0))
            ATOMIC_ADD_WIDE(probeSums[i], sumOfGroup)
    }
}
