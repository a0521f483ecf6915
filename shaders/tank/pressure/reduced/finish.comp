// Gives the red cells the values that follow from the black ones.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../../common.glsl"
#include "../../solve/solve.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, float, rhs);
BUFFER(7, , float, solution);

void finishRed(Pair own)
{
    if (isEmpty(own, kRed))
        return;
    int cell = cellOf(own, kRed);
    float x = solution[cell];
    float product = applyRow(own, kRed, x, VALUES_AT(solution, cellsBeside(cell, -1)),
                             VALUES_AT(solution, cellsBeside(cell, 1)));
    solution[cell] = x + (rhs[cell] - product) * perDiagonal(own, kRed);
}

void main()
{
    FOR_EACH_PLANNED(entry, finishRed(pairs[kOwn]))
    if (groupIndex() + THREAD == 0)
        solve.pending = 0; // one of a fixed length ends without a test
}
