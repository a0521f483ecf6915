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

#include "coarsen.glsl"

shared bool hasLiquid;

void main()
{
    Grid grid = params.levels[level];
    if (THREAD == 0)
        hasLiquid = false;
    barrier();
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 cell = cellOfBlock(blockOrigin(grid, groupIndex()), i);
        if (isInside(grid, cell) && coarsenCell(level, cell))
            hasLiquid = true;
    }
    barrier();
    if (THREAD == 0 && hasLiquid)
        liquidBlocks[grid.blocks.w + atomicAdd(state.listSizes[kLiquidBlocks + level], 1)] = groupIndex();
}
