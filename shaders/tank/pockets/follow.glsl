// The pressure that each pocket takes under a pressure of the water.
#include "../pressure/rows.glsl"
#include "blocks.glsl"
#include "sums.glsl"

BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(5, readonly, uvec2, rows);
BUFFER(8, readonly, uint, parents);

/// The kernel says which, for a cell that has a row and is not eliminated.
float pressureOf(int cell);

float pressureAt(ivec3 at, int cell)
{
    if (!isEliminated(at))
        return pressureOf(cell);
    Row row = unpackRow(rows[cell]);
    float sum = 0.0;
    for (int side = 0; side < 6; ++side) {
        float weight = (side % 2 == 0 ? row.low : row.high)[side / 2];
        sum += weight > 0.0 ? weight * pressureOf(neighbourOf(cell, side)) : 0.0;
    }
    return sum / diagonalOf(rows[cell]);
}

/// `known` is 1 to add what is known of the pocket's equation, or 0. `unit` is of the size of the pressures.
void followWater(float known, float unit)
{
    if (!hasPockets())
        return;
    startPocketSums();
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    FOR_SHARE_OF(i, AIR_OF_BLOCK(liquidBlocks[entry]) == kHasLinks ? kBlockCells : 0)
    {
        ivec3 at = cellOfBlock(blockOrigin(GRID, liquidBlocks[entry]), i);
        int cell = cellIndex(at);
        if (isInside(GRID, at) && linkWeight(cell) > 0.0 && !isEmpty(rows[cell]))
            addToPocket(pocketOf(cell), kAirPush, linkWeight(cell) * pressureAt(at, cell) / unit);
    }
    if (finishPocketSums())
        FOR_SHARE_OF(pocket, state.pocketCount)
    pockets[pocket].closing =
        (known * pockets[pocket].known + takeSum(pocket, kAirPush) * unit) / pockets[pocket].diagonal;
}
