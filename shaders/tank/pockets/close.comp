// After the solve: adds the pockets' pressures to the right-hand side, so that the red cells follow from the
// black ones as they do without any, and steps the air on.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../last_group.glsl"
#include "../pressure/opening.glsl"
#include "../pressure/rows.glsl"
#include "air.glsl"
#include "blocks.glsl"
#include "push.glsl"

BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(5, readonly, uvec2, rows);
BUFFER(6, , float, rhs);
BUFFER(7, readonly, uint, parents);

void main()
{
    if (!hasPockets())
        return;
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    FOR_SHARE_OF(i, AIR_OF_BLOCK(liquidBlocks[entry]) == kHasLinks ? kBlockCells : 0)
    {
        ivec3 at = cellOfBlock(blockOrigin(GRID, liquidBlocks[entry]), i);
        int cell = cellIndex(at);
        if (isInside(GRID, at) && linkWeight(cell) > 0.0 && !isEmpty(rows[cell]))
            rhs[cell] += pushOn(cell);
    }
    if (!arrivesLast())
        return;
    FOR_SHARE_OF(pocket, state.pocketCount)
    {
        float closing = pressureOfPocket(pocket);
        PocketAir past = pockets[pocket].past;
        PocketAir air = airAfter(past, pockets[pocket].volume, pockets[pocket].lateness, closing);
        // The ringing of a pocket that the substeps resolve is no blow.
        float swing =
            abs(air.opening - past.opening) * (1.0 - smoothstep(0.6, 0.8, pockets[pocket].lateness));
        atomicMax(tally.pocketSwing, floatBitsToUint(swing));
        air.opening = withoutBlow(air.opening, past.opening, 1.0, swing);
        pockets[pocket].air = air;
        pockets[pocket].closing = closing;
        pockets[pocket].heirs = 0;
    }
}
