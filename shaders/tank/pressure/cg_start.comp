// Starts a solve from the solution that is there: r = b - Ax.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "cg.glsl"

BUFFER(6, readonly, float, rhs);
BUFFER(7, readonly, float, solution);
BUFFER(8, writeonly, float, residual);

void main()
{
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        vec2 squares = vec2(0);
        FOR_SHARE_OF(i, kBlockCells)
        {
            int cell;
            Row row;
            if (!findLiquid(entry, i, cell, row))
                continue;
            vec2 pair = vec2(rhs[cell], rhs[cell] - APPLY_ROW(row, solution, cell, GRID.strides));
            residual[cell] = pair.y;
            squares += pair * pair;
        }
        addToDot(entry, squares);
    }

    vec2 squares;
    if (!finishDot(squares))
        return;
    // When the flow has changed utterly, as when water leaves the floor, the old pressure is worse than none.
    bool cold = squares.y > 100.0 * squares.x;
    state.solve.coldStart = uint(cold);
    state.solve.iterations = 0;
    state.solve.residualDotZ = 0.0;
    state.solve.rhsSquared = squares.x;
    takeResidual(cold ? squares.x : squares.y);
}
