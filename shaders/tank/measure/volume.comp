// Sums the share of each cell that lies inside the liquid's surface.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/near_solids.glsl"
#include "../surface.glsl"
#include "wide_sum.glsl"

BUFFER(3, readonly, uint, nearBlocks);

void main()
{
    startSums();
    uvec2 volume = uvec2(0);
    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        mayMeetSolids = hasSolidsNear(nearBlocks[entry]);
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 cell = cellOfBlock(blockOrigin(GRID, nearBlocks[entry]), i);
            if (isInside(GRID, cell))
                addWide(volume, wholeShare(fillOf(cellIndex(cell)) * openVolumeOf(cellIndex(cell)) *
                                           volumeOf(cell) / kMostCellVolume));
        }
    }
    addToGroup(kVolumeSum, volume);
    finishSums();
}
