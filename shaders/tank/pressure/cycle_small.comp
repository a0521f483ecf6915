// The bottom of the V-cycle: all the small levels, down to a single cell and back, in one workgroup.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "cycle.glsl"

shared float values[kSmallLevelCells];
shared float rights[kSmallLevelCells];

int sharedIndex(Grid grid, ivec3 cell)
{
    return grid.smallStart + flatten(cell, grid.cells.xyz);
}

/// The levels have no padding here. A neighbour beyond the edge has no weight, so any finite value will do.
float neighbourSum(Grid grid, Row row, int at)
{
    ivec3 strides = ivec3(1, grid.cells.x, grid.cells.x * grid.cells.y);
    ivec3 low = max(at - strides, 0);
    ivec3 high = min(at + strides, kSmallLevelCells - 1);
    return dot(row.low, vec3(values[low.x], values[low.y], values[low.z])) +
           dot(row.high, vec3(values[high.x], values[high.y], values[high.z]));
}

#define FOR_COLOUR(cell, grid, colour)                                                                       \
    ivec3 pairs = ivec3((grid.cells.x + 1) / 2, grid.cells.yz);                                              \
    ivec3 cell;                                                                                              \
    FOR_SHARE_OF(i, pairs.x* pairs.y* pairs.z)                                                               \
    if ((cell = cellOfColour(i, pairs, colour)).x < grid.cells.x)

void relax(int level, int colour)
{
    Grid grid = params.levels[level];
    FOR_COLOUR(cell, grid, colour)
    {
        uvec2 bits = rows[cellIndex(grid, cell)];
        if (isEmpty(bits))
            continue;
        int at = sharedIndex(grid, cell);
        Row row = unpackRow(bits);
        values[at] = (rights[at] + neighbourSum(grid, row, at)) / diagonalOf(row);
    }
    barrier();
}

void restrictResidual(int level)
{
    Grid grid = params.levels[level];
    Grid coarse = params.levels[level + 1];
    FOR_SHARE_OF(i, coarse.cells.x * coarse.cells.y * coarse.cells.z)
    {
        float sum = 0.0;
        for (uint red = 0; red < 4; ++red) {
            ivec3 cell = 2 * unflatten(i, coarse.cells.xyz) + cellOfColour(red, ivec3(1, 2, 2), kRed);
            if (isInside(grid, cell))
                sum += neighbourSum(grid, unpackRow(rows[cellIndex(grid, cell)]), sharedIndex(grid, cell));
        }
        rights[coarse.smallStart + i] = sum * restrictionScale(level + 1);
    }
    barrier();
}

void addCoarseToRed(int level)
{
    Grid grid = params.levels[level];
    FOR_COLOUR(cell, grid, kRed)
    values[sharedIndex(grid, cell)] += values[sharedIndex(params.levels[level + 1], cell >> 1)];
    barrier();
}

void main()
{
    if (!solveIsPending())
        return;
    Grid first = params.levels[params.firstSmallLevel];
    int firstCells = first.cells.x * first.cells.y * first.cells.z;
    FOR_SHARE_OF(i, kSmallLevelCells)
    values[i] = 0.0;
    FOR_SHARE_OF(i, firstCells)
    rights[i] = residual[cellIndex(first, unflatten(i, first.cells.xyz))];
    barrier();

    int last = params.levelCount - 1;
    for (int level = params.firstSmallLevel; level < last; ++level) {
        relax(level, kRed);
        relax(level, kBlack);
        restrictResidual(level);
    }
    relax(last, kRed);
    for (int level = last - 1; level >= params.firstSmallLevel; --level) {
        addCoarseToRed(level);
        relax(level, kBlack);
        relax(level, kRed);
    }

    FOR_SHARE_OF(i, firstCells)
    preconditioned[cellIndex(first, unflatten(i, first.cells.xyz))] = values[i];
}
