// What the kernels of conjugate gradients share.
#include "dot.glsl"
#include "rows.glsl"

layout(std140, binding = 3) uniform ModeBlock
{
    SolveMode mode;
};
BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(5, readonly, uvec2, rows);

/// Finds item `i` of a listed block, and returns whether it is a liquid cell.
bool findLiquid(uint entry, uint i, out int cell, out Row row)
{
    ivec3 at = cellOfBlock(blockOrigin(GRID, liquidBlocks[entry]), i);
    if (!isInside(GRID, at))
        return false;
    cell = cellIndex(GRID, at);
    uvec2 bits = rows[cell];
    row = unpackRow(bits);
    return !isEmpty(bits);
}

/// Takes r·r, and decides whether the solve goes on. A residual that is not a number stops it.
void takeResidual(float squared)
{
    state.solve.residualSquared = squared;
    if (mode.preconditioned == 0)
        takeResidualDotZ(squared);

    bool fixedCount = mode.fixedIterations != 0;
    if (!fixedCount && state.solve.iterations < kKeptResiduals)
        state.residualsSquared[state.solve.iterations] = squared;
    bool unconverged = squared > params.tolerance * params.tolerance * state.solve.rhsSquared;
    bool wanted = fixedCount || params.tolerance == 0.0 || unconverged;
    state.solve.pending =
        uint(wanted && state.solve.iterations < (fixedCount ? mode.fixedIterations : params.maxIterations));
}
