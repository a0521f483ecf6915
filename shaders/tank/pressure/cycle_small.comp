// The bottom of the V-cycle: all the small levels, down to a single cell and back, in one workgroup.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SINGLE_GROUP
#define ITERATES
#include "../common.glsl"
#include "cycle.glsl"

BUFFER(4, readonly, uvec2, rows);
BUFFER(5, readonly, float, residual);
BUFFER(6, writeonly, float, preconditioned);

shared float values[kSmallLevelCells];
shared float rights[kSmallLevelCells];

/// Shared memory holds the small levels as the buffers do, from this index on.
#define FIRST_SMALL_CELL params.levels[params.firstSmallLevel].cells.w

/// A neighbour beyond the edge has no weight, so any finite value will do.
float residualAt(Grid grid, uvec2 bits, int at)
{
    Row row = unpackRow(bits);
    ivec3 low = max(cellsBeside(grid, at, -1), 0);
    ivec3 high = min(cellsBeside(grid, at, 1), kSmallLevelCells - 1);
    float here = values[at];
    return rights[at] - row.air * here + dot(row.low, VALUES_AT(values, low) - here) +
           dot(row.high, VALUES_AT(values, high) - here);
}

void relax(Grid grid, int colour)
{
    FOR_SHARE_OF(i, lengthOf(grid) / 2)
    {
        int cell = grid.cells.w + 2 * int(i) + colour;
        uvec2 bits = rows[cell];
        if (!isEmpty(bits))
            values[cell - FIRST_SMALL_CELL] += gainOf(bits) * residualAt(grid, bits, cell - FIRST_SMALL_CELL);
    }
    barrier();
}

void sweep(Grid grid, int firstColour)
{
    relax(grid, firstColour);
    relax(grid, 1 - firstColour);
}

void restrictResidual(int level)
{
    Grid grid = params.levels[level];
    Grid coarse = params.levels[level + 1];
    FOR_SHARE_OF(i, coarse.cells.x * coarse.cells.y * coarse.cells.z)
    {
        ivec3 parent = unflatten(i, coarse.cells.xyz);
        float sum = 0.0;
        for (int corner = 0; corner < 8; ++corner) {
            ivec3 child = 2 * parent + cornerOf(corner);
            int cell = cellIndex(grid, min(child, grid.cells.xyz - 1));
            uvec2 bits = rows[cell];
            float left = residualAt(grid, bits, cell - FIRST_SMALL_CELL);
            sum += isInside(grid, child) && !isEmpty(bits) ? left : 0.0;
        }
        rights[cellIndex(coarse, parent) - FIRST_SMALL_CELL] = sum * restrictionScale(level + 1);
    }
    barrier();
}

void addCorrection(int level)
{
    Grid grid = params.levels[level];
    FOR_SHARE_OF(i, grid.cells.x * grid.cells.y * grid.cells.z)
    {
        ivec3 cell = unflatten(i, grid.cells.xyz);
        values[cellIndex(grid, cell) - FIRST_SMALL_CELL] +=
            values[cellIndex(params.levels[level + 1], cell / 2) - FIRST_SMALL_CELL];
    }
    barrier();
}

void main()
{
    int firstLength = lengthOf(params.levels[params.firstSmallLevel]);
    FOR_SHARE_OF(i, kSmallLevelCells)
    {
        values[i] = 0.0;
        rights[i] = i < firstLength ? residual[FIRST_SMALL_CELL + i] : 0.0;
    }
    barrier();

    int last = params.levelCount - 1;
    for (int level = params.firstSmallLevel; level < last; ++level) {
        sweep(params.levels[level], kRed);
        restrictResidual(level);
    }
    relax(params.levels[last], kRed);
    for (int level = last - 1; level >= params.firstSmallLevel; --level) {
        addCorrection(level);
        sweep(params.levels[level], kBlack);
    }

    FOR_SHARE_OF(i, firstLength)
    preconditioned[FIRST_SMALL_CELL + i] = values[i];
}
