// Lists the live particles in tile order. The scatter copies them, as it reads them anyway: a pass for that
// alone took 0.1 ms at 4 million.
#version 450
#extension GL_GOOGLE_include_directive : require
#define RANKS_ACCESS readonly
#include "../common.glsl"
#include "ranks.glsl"

BUFFER(4, readonly, uint, tileStarts);
BUFFER(5, writeonly, uint, order);

shared uint slotStarts[kSlots];

void main()
{
    uint first = groupIndex() * kParticlesPerGroup;
    uint count = state.movedCount;
    if (first + THREAD == 0)
        state.particleCount = tileStarts[params.tiles.w];
    if (first >= count)
        return;
    uvec4 codes = ranks[groupIndex()].codes[THREAD].xxyy >> uvec4(0, 16, 0, 16) & 0xffffu;
    if (THREAD < kSlots) {
        uvec2 slot = ranks[groupIndex()].slots[THREAD];
        slotStarts[THREAD] = tileStarts[slot.x] + slot.y;
    }
    barrier();
    [[unroll]] for (uint k = 0; k < kPerThread; ++k) {
        uint i = k * kGroupSize + THREAD;
        if (first + i >= count)
            break;
        if (codes[k] != kElsewhere) {
            order[slotStarts[codes[k] / kParticlesPerGroup] + codes[k] % kParticlesPerGroup] = first + i;
            continue;
        }
        uvec2 place = ranks[groupIndex()].elsewhere[i];
        if (place.x != kDeadId)
            order[tileStarts[place.x] + place.y] = first + i;
    }
}
