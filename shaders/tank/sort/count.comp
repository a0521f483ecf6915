// Counts the live particles of each tile, and gives each its rank there. A group counts in shared memory, and
// needs one global atomic for each of its slots.
#version 450
#extension GL_GOOGLE_include_directive : require
#define RANKS_ACCESS writeonly
#include "../common.glsl"
#include "ranks.glsl"

BUFFER(4, readonly, uvec4, movedPositions);
BUFFER(5, , uint, tileCounts);

const uint kNoTile = 0xffffffffu;

shared uint slotTiles[kSlots];
shared uint slotCounts[kSlots];

/// Returns the code of the group's particle `i`.
uint takeRank(uint i, uvec4 position)
{
    if (position.w == kDeadId) {
        ranks[groupIndex()].elsewhere[i] = uvec2(kDeadId);
        return kElsewhere;
    }
    ivec3 tile = tileOf(placeOf(position));
    uint index = flatten(tile, params.tiles.xyz);
    uint slot = flatten(tile & 3, ivec3(4));
    uint owner = slotTiles[slot];
    if (owner == kNoTile)
        owner = atomicCompSwap(slotTiles[slot], kNoTile, index);
    // With one particle left out, no rank in a slot makes the code for elsewhere.
    if ((owner == kNoTile || owner == index) && i != 0)
        return slot * kParticlesPerGroup + atomicAdd(slotCounts[slot], 1);
    ranks[groupIndex()].elsewhere[i] = uvec2(index, atomicAdd(tileCounts[index], 1));
    return kElsewhere;
}

void main()
{
    uint first = groupIndex() * kParticlesPerGroup;
    uint count = state.movedCount;
    if (first >= count)
        return;
    uvec4 positions[kPerThread];
    [[unroll]] for (uint k = 0; k < kPerThread; ++k)
        positions[k] = movedPositions[min(first + k * kGroupSize + THREAD, count - 1)];
    if (THREAD < kSlots) {
        slotTiles[THREAD] = kNoTile;
        slotCounts[THREAD] = 0;
    }
    barrier();

    uvec4 codes = uvec4(0);
    [[unroll]] for (uint k = 0; k < kPerThread; ++k)
        if (first + k * kGroupSize + THREAD < count)
            codes[k] = takeRank(k * kGroupSize + THREAD, positions[k]);
    ranks[groupIndex()].codes[THREAD] = codes.xz | codes.yw << 16;
    barrier();
    if (THREAD < kSlots)
        ranks[groupIndex()].slots[THREAD] =
            slotCounts[THREAD] == 0
                ? uvec2(0)
                : uvec2(slotTiles[THREAD], atomicAdd(tileCounts[slotTiles[THREAD]], slotCounts[THREAD]));
}
