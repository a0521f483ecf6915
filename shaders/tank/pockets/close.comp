// After the solve: adds the pockets' pressures to the right-hand side, so that the red cells follow from the
// black ones as they do without any, and steps the air on.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../last_group.glsl"
#include "../pressure/opening.glsl"
#include "air.glsl"
#include "blocks.glsl"
#include "push.glsl"

BUFFER(6, , float, rhs);
BUFFER(7, readonly, uint, parents);

void main()
{
    if (!hasPockets())
        return;
    FOR_EACH_ITEM(entry, state.listSizes[kLinkedCells])
    rhs[LINKED_CELL(entry)] += pushOn(int(LINKED_CELL(entry)));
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
