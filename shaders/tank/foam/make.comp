// Makes flecks in two rounds. The first counts those of each block. Their prefix sum gives each fleck a place
// in the ring that doesn't depend on the order of threads, so a full pool always loses the same ones. The
// second writes them. Both run this one kernel, so that a count comes out the same.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "births.glsl"

BUFFER(8, readonly, uint, blocks);
BUFFER(9, , uint, birthCounts);
BUFFER(10, readonly, uint, birthStarts);
layout(std140, binding = 11) uniform RoundBlock
{
    int list; ///< kNearBlocks to count, and kFoamingBlocks to write
};

shared uint cellCounts[kBlockCells];

vec3 nextOffset(inout uint bits)
{
    return vec3(nextRandom(bits), nextRandom(bits), nextRandom(bits)) - 0.5;
}

Fleck newFleck(ivec3 at, inout Brood brood)
{
    // Two offsets spread them as a tent, so that the cells don't show.
    vec3 place = vec3(at) + 0.5 + nextOffset(brood.bits) + nextOffset(brood.bits);
    vec3 size = params.size;
    place = clampToTank(size - abs(size - abs(place)));
    vec3 velocity = waterVelocity(place, vec3(0)) + brood.stirring * nextOffset(brood.bits);
    float life = solidAround(place) < 0 && !crossesWall(vec3(at) + 0.5, place)
                     ? -log(1.0 - 0.98 * nextRandom(brood.bits))
                     : 0.0;
    return Fleck(place, life, velocity, brood.bits << 8 | kindAt(densityAt(place).w));
}

void writeFlecks(uint block, uint cell)
{
    uint first = birthStarts[block];
    for (uint earlier = 0; earlier < cell; ++earlier)
        first += cellCounts[earlier];
    uint total = birthStarts[GRID.blocks.x * GRID.blocks.y * GRID.blocks.z];
    uint head = (fleckCounts.made - total) % foam.capacity;
    uint thinning = max(total / foam.capacity, 1); // of a step that makes more than the pool holds

    ivec3 at = cellOfBlock(blockOrigin(GRID, block), cell);
    Brood brood = broodOf(at);
    for (uint birth = first; birth < first + cellCounts[cell]; ++birth) {
        if (birth % thinning != 0 || birth / thinning >= foam.capacity)
            continue;
        uint slot = (head + birth / thinning) % foam.capacity;
        flecks[slot] = newFleck(at, brood);
        atomicMax(fleckCounts.used, slot + 1);
    }
}

void main()
{
    FOR_EACH_ENTRY(entry, list)
    {
        uint block = blocks[entry];
        FOR_SHARE_OF(cell, kBlockCells)
        cellCounts[cell] = broodOf(cellOfBlock(blockOrigin(GRID, block), cell)).count;
        barrier();
        FOR_SHARE_OF(cell, kBlockCells)
        {
            if (cellCounts[cell] != 0 && list == kFoamingBlocks) {
                writeFlecks(block, cell);
            } else if (cellCounts[cell] != 0) {
                atomicAdd(birthCounts[block], cellCounts[cell]);
                atomicAdd(fleckCounts.made, cellCounts[cell]);
            }
        }
        barrier();
    }
}
