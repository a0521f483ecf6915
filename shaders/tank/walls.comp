// Makes the fields that describe the solids: how open each face is, and the density of a full cell.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

BUFFER(3, writeonly, uint, openness);
BUFFER(4, writeonly, float, fullDensity);

void main()
{
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 cell = cellOfBlock(blockOrigin(GRID, groupIndex()), i);
        if (!isInside(GRID, cell))
            continue;
        openness[cellIndex(GRID, cell)] = packUnorm4x8(vec4(greaterThan(cell, ivec3(0)), 0));
        fullDensity[cellIndex(GRID, cell)] = 1.0;
    }
}
