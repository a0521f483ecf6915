// Counts the live particles of each tile, and gives each its rank there. Particles that are neighbours in the
// stream go to few tiles, so a group counts in shared memory and needs one global atomic for each tile.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, uvec4, movedPositions);
BUFFER(4, , uint, tileCounts);
/// Each particle's tile, or kDeadId, and its rank there.
BUFFER(5, writeonly, uvec2, ranks);

const uint kPerThread = kParticlesPerGroup / kGroupSize;
const uint kSlots = 64;
const uint kNone = 0xffffffffu;

shared uint slotTiles[kSlots];
shared uint slotCounts[kSlots];

/// The rank is within the slot, or within the tile if the slot belongs to another and comes back as kNone.
uvec2 takeRank(uvec4 position, out uint slot)
{
    slot = kNone;
    if (position.w == kDeadId)
        return uvec2(kDeadId);
    ivec3 tile = tileOf(placeOf(position));
    uint index = flatten(tile, params.tiles.xyz);
    uint wanted = flatten(tile & 3, ivec3(4));
    uint owner = slotTiles[wanted];
    if (owner == kNone)
        owner = atomicCompSwap(slotTiles[wanted], kNone, index);
    if (owner != kNone && owner != index)
        return uvec2(index, atomicAdd(tileCounts[index], 1));
    slot = wanted;
    return uvec2(index, atomicAdd(slotCounts[slot], 1));
}

void main()
{
    if (THREAD < kSlots) {
        slotTiles[THREAD] = kNone;
        slotCounts[THREAD] = 0;
    }
    barrier();

    uint first = groupIndex() * kParticlesPerGroup + THREAD;
    uint slots[kPerThread];
    uvec2 taken[kPerThread];
    uvec4 positions[kPerThread];
    uint count = state.movedCount;
    for (uint k = 0; k < kPerThread; ++k)
        positions[k] =
            first + k * kGroupSize < count ? movedPositions[first + k * kGroupSize] : uvec4(kDeadId);
    for (uint k = 0; k < kPerThread; ++k)
        taken[k] = takeRank(positions[k], slots[k]);
    barrier();
    if (THREAD < kSlots && slotCounts[THREAD] != 0)
        slotCounts[THREAD] = atomicAdd(tileCounts[slotTiles[THREAD]], slotCounts[THREAD]);
    barrier();
    for (uint k = 0; k < kPerThread; ++k)
        if (first + k * kGroupSize < count)
            ranks[first + k * kGroupSize] = taken[k] + uvec2(0, slots[k] == kNone ? 0 : slotCounts[slots[k]]);
}
