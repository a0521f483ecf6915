// Gives the red cells the values that follow from the black ones.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../common.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, float, rhs);
BUFFER(7, , float, solution);

void main()
{
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        loadFinePairs(entry);
        uvec2 bits = pairs[kOwn].rows[kRed];
        if (isEmpty(bits))
            continue;
        int cell = cellOf(pairs[kOwn], kRed);
        float x = solution[cell];
        float product = applyRow(bits, x, VALUES_AT(solution, cellsBeside(cell, -1)),
                                 VALUES_AT(solution, cellsBeside(cell, 1)));
        solution[cell] = x + (rhs[cell] - product) / diagonalOf(bits);
    }
}
