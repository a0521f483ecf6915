// Makes the matrix of one level from the finer one, and lists its blocks that hold liquid.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "rows.glsl"

layout(std140, binding = 3) uniform LevelBlock
{
    int level;
};
BUFFER(4, , uvec2, rows);
BUFFER(5, writeonly, uint, liquidBlocks);
BUFFER(6, readonly, uint, nearness);

#include "coarsen.glsl"

shared bool isListed;
shared bool hasLiquid;

/// Whether the equations were set up anywhere in this group's block. If not, it was air and is air.
bool coversListedBlock(Grid grid)
{
    ivec3 first = unflatten(groupIndex(), grid.blocks.xyz) << level;
    ivec3 count = clamp(GRID.blocks.xyz - first, 0, 1 << level);
    FOR_SHARE_OF(i, count.x * count.y * count.z)
    if (nearness[flatten(first + unflatten(i, count), GRID.blocks.xyz)] != kFarBlock)
        isListed = true;
    barrier();
    return isListed;
}

void main()
{
    Grid grid = params.levels[level];
    if (THREAD == 0)
        isListed = hasLiquid = false;
    barrier();
    if (!coversListedBlock(grid))
        return;
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 cell = cellOfBlock(blockOrigin(grid, groupIndex()), i);
        bool isLoose;
        if (isInside(grid, cell) && coarsenCell(level, cell, isLoose))
            hasLiquid = true;
    }
    barrier();
    if (THREAD == 0 && hasLiquid)
        liquidBlocks[grid.blocks.w + atomicAdd(state.listSizes[kLiquidBlocks + level], 1)] = groupIndex();
}
