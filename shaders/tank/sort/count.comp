// Counts the live particles of each tile, and gives each its rank there. Particles that are neighbours in the
// stream go to few tiles, so a group counts in shared memory and needs one global atomic for each tile.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, Position, movedPositions);
BUFFER(4, , uint, tileCounts);
BUFFER(5, writeonly, uint, destinations);

const uint kPerThread = kParticlesPerGroup / kGroupSize;
const uint kSlots = 64;
const uint kNone = 0xffffffffu;

shared uint slotTiles[kSlots];
shared uint slotCounts[kSlots];

/// The rank is within the slot, or within the tile if the slot belongs to another and comes back as kNone.
uint takeRank(Position position, out uint slot)
{
    slot = kNone;
    if (position.id == kDeadId)
        return kNone;
    ivec3 tile = tileOf(position);
    uint index = flatten(tile, params.tiles.xyz);
    uint wanted = flatten(tile & 3, ivec3(4));
    uint owner = slotTiles[wanted];
    if (owner == kNone)
        owner = atomicCompSwap(slotTiles[wanted], kNone, index);
    if (owner != kNone && owner != index)
        return atomicAdd(tileCounts[index], 1);
    slot = wanted;
    return atomicAdd(slotCounts[slot], 1);
}

void main()
{
    if (solveIsPending())
        return;
    if (THREAD < kSlots) {
        slotTiles[THREAD] = kNone;
        slotCounts[THREAD] = 0;
    }
    barrier();

    uint first = groupIndex() * kParticlesPerGroup + THREAD;
    uint slots[kPerThread];
    uint ranks[kPerThread];
    for (uint k = 0; k < kPerThread; ++k)
        if (first + k * kGroupSize < state.movedCount)
            ranks[k] = takeRank(movedPositions[first + k * kGroupSize], slots[k]);
    barrier();
    if (THREAD < kSlots && slotCounts[THREAD] != 0)
        slotCounts[THREAD] = atomicAdd(tileCounts[slotTiles[THREAD]], slotCounts[THREAD]);
    barrier();
    for (uint k = 0; k < kPerThread; ++k)
        if (first + k * kGroupSize < state.movedCount)
            destinations[first + k * kGroupSize] = ranks[k] + (slots[k] == kNone ? 0 : slotCounts[slots[k]]);
}
