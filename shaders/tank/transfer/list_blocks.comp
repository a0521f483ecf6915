// Lists the blocks that are within a tile of any particle, or just were. Only integer sums run over this
// list, so its order doesn't matter.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, uint, tileStarts);
BUFFER(4, , uint, nearness);
BUFFER(5, writeonly, uint, nearBlocks);

bool isNearParticles(uint block)
{
    ivec3 tile = blockOrigin(GRID, block) / kTileSide;
    ivec3 first = max(tile - 1, 0);
    ivec3 end = min(tile + kBlockSide / kTileSide + 1, params.tiles.xyz);
    uint count = 0;
    for (int z = first.z; z < end.z; ++z) {
        for (int y = first.y; y < end.y; ++y) {
            int row = flatten(ivec3(0, y, z), params.tiles.xyz);
            count += tileStarts[row + end.x] - tileStarts[row + first.x];
        }
    }
    return count != 0;
}

void main()
{
    uint block = groupIndex() * kGroupSize + THREAD;
    if (block >= GRID.blocks.x * GRID.blocks.y * GRID.blocks.z)
        return;
    bool near = params.listEveryBlock != 0 || isNearParticles(block);
    uint now = near ? kNearBlock : nearness[block] == kNearBlock ? kJustLeftBlock : kFarBlock;
    if (now != kFarBlock)
        nearBlocks[atomicAdd(state.listSizes[kNearBlocks], 1)] = block;
    nearness[block] = now;
}
