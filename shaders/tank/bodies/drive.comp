// After the solve: takes what the bodies' accelerations drive out of each cell from its right-hand side. The
// red cells then follow from the black ones as they do without bodies.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../pressure/gas.glsl"
#include "patches.glsl"

#include "areas.glsl"

BUFFER(4, , float, rhs);

void main()
{
    if (groupIndex() >= params.patchCount)
        return;
    int block = patches[groupIndex()].block;
    if (firstPatches[block] != groupIndex())
        return;
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 at = cellOfBlock(blockOrigin(GRID, block), i);
        int cell = cellIndex(at);
        if (!isInside(GRID, at) || !isLiquid(cell))
            continue;
        float driven = 0.0;
        FOR_EACH_PATCH_OF(block, index)
        {
            int floater = patches[index].floater;
            driven += dotOfSix(jacobianAt(floater, at), SIX_OF(responses[floater].acceleration));
        }
        rhs[cell] -= driven * areaWeight();
    }
}
