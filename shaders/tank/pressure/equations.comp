// Sets up both solves: each liquid cell's row of the matrix, its divergence after forces and walls, and how
// crowded it is.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "forces.glsl"
#include "rows.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, uvec2, rows);
BUFFER(5, writeonly, float, convergence);
BUFFER(6, writeonly, float, crowding);
BUFFER(7, writeonly, float, pressure);
BUFFER(8, writeonly, float, spreading);
BUFFER(9, writeonly, uint, blockHasLiquid);

/// The weight of a face to the neighbour, which is zero if it goes to the air instead.
uint couple(int cell, int neighbour, uint open, inout uint air)
{
    if (open == 0 || isLiquid(neighbour))
        return open;
    air += airWeight(open, cell, neighbour);
    return 0;
}

void setUpLiquid(int cell)
{
    WholeRow row = WholeRow(uvec3(0), uvec3(0), 0);
    float inflow = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        int next = cell + GRID.strides[axis];
        uint lowOpen = faceOpenness(cell, axis);
        uint highOpen = faceOpenness(next, axis);
        row.low[axis] = couple(cell, cell - GRID.strides[axis], lowOpen, row.air);
        row.high[axis] = couple(cell, next, highOpen, row.air);
        // Contracted into a fused multiply-add, two equal fluxes would not cancel.
        precise float net =
            float(lowOpen) * forcedVelocity(cell, axis) - float(highOpen) * forcedVelocity(next, axis);
        inflow += net;
    }
    convergence[cell] = inflow / (float(kFullyOpen) * params.dt);
    // Beside the air, a low density is only the surface (Kugelstadt et al. 2019).
    crowding[cell] = params.volumeGain * clamp(density[cell] - 1.0, row.air == 0 ? -0.5 : 0.0, 0.5);
    if (cell == params.ventCell)
        row.air += 2 * kFullyOpen;
    rows[cell] = packRow(row);
}

void main()
{
    if (groupIndex() == 0 && THREAD > 0 && THREAD < kMaxLevels)
        state.listSizes[kLiquidBlocks + THREAD] = 0; // coarsening lists those levels' blocks afresh

    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        uint block = nearBlocks[entry];
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(blockOrigin(GRID, block), i);
            if (!isInside(GRID, at))
                continue;
            int cell = cellIndex(GRID, at);
            spreading[cell] = 0.0;
            if (isLiquid(cell)) {
                setUpLiquid(cell);
                blockHasLiquid[block] = 1;
            } else {
                rows[cell] = uvec2(0);
                pressure[cell] = 0.0;
            }
        }
    }
}
