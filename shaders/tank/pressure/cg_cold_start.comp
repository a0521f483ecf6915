// Starts again from zero, if cg_start found the warm start to be far off.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "cg.glsl"

BUFFER(6, readonly, float, rhs);
BUFFER(7, writeonly, float, solution);
BUFFER(8, writeonly, float, residual);

void main()
{
    if (state.solve.coldStart == 0)
        return;
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        FOR_SHARE_OF(i, kBlockCells)
        {
            int cell;
            Row row;
            if (findLiquid(entry, i, cell, row)) {
                solution[cell] = 0.0;
                residual[cell] = rhs[cell];
            }
        }
    }
}
