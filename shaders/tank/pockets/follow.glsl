// The pressure that each pocket takes under a pressure of the water.
#include "../pressure/rows.glsl"
#include "blocks.glsl"
#include "sums.glsl"

BUFFER(5, readonly, uvec2, rows);
BUFFER(8, readonly, uint, parents);

/// The kernel says which. It counts only for a cell that has a row and is not eliminated.
float pressureOf(int cell);

/// It asks for all six neighbours at once, whether they count or not.
float pressureAt(int cell)
{
    uvec2 bits = rows[cell];
    mat2x3 around;
    [[unroll]] for (int side = 0; side < 6; ++side)
        around[side % 2][side / 2] = pressureOf(isEliminated(cell) ? neighbourOf(cell, side) : cell);
    Row row = unpackRow(bits);
    float sum = dot(row.low, mix(vec3(0), around[0], greaterThan(row.low, vec3(0)))) +
                dot(row.high, mix(vec3(0), around[1], greaterThan(row.high, vec3(0))));
    return isEliminated(cell) ? sum / diagonalOf(bits) : around[0].x;
}

/// `known` is 1 to add what is known of the pocket's equation, or 0. `unit` is of the size of the pressures.
void followWater(float known, float unit)
{
    if (!hasPockets())
        return;
    startPocketSums();
    FOR_EACH_ITEM(entry, state.listSizes[kLinkedCells])
    {
        int cell = int(LINKED_CELL(entry));
        addToPocket(pocketOf(cell), kAirPush, linkWeight(cell) * pressureAt(cell) / unit);
    }
    if (finishPocketSums())
        FOR_SHARE_OF(pocket, state.pocketCount)
    pockets[pocket].closing =
        (known * pockets[pocket].known + takeSum(pocket, kAirPush) * unit) / pockets[pocket].diagonal;
}
