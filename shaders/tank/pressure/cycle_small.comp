// The bottom of the V-cycle: the small levels, down to the last one and back, in one workgroup.
#version 450
#extension GL_GOOGLE_include_directive : require
#define NARROW_SINGLE_GROUP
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
float neighbourSum(Grid grid, uvec2 bits, int at)
{
    return sumOverRow(bits, VALUES_AT(values, max(at - grid.strides.xyz, 0)),
                      VALUES_AT(values, min(at + grid.strides.xyz, kSmallLevelCells - 1)));
}

/// As unflatten(), in a quarter of the time. It is exact for a level of this size.
ivec3 cellOfLevel(uint i, ivec3 cells)
{
    ivec2 rowAndSlice = ivec2((float(i) + 0.5) / vec2(cells.x, cells.x * cells.y));
    return ivec3(i - rowAndSlice.x * cells.x, rowAndSlice.x - rowAndSlice.y * cells.y, rowAndSlice.y);
}

/// `at` is in shared memory.
#define FOR_EACH_OF_COLOUR(at, grid, colour)                                                                 \
    for (int at = grid.cells.w - FIRST_SMALL_CELL + 2 * int(THREAD) + colour,                                \
             end = grid.cells.w - FIRST_SMALL_CELL + lengthOf(grid);                                         \
         at < end; at += 2 * int(gl_WorkGroupSize.x))

uvec2 rowAt(int at)
{
    return rows[FIRST_SMALL_CELL + at];
}

/// The sweep down from zero starts with the red cells, which need no neighbour for that.
void takeResidual(int at, float r)
{
    uvec2 bits = rowAt(at);
    float right = rights[at] = isEmpty(bits) ? 0.0 : r;
    values[at] = gainOf(bits) * ((at & 1) == kRed ? right : 0.0);
}

/// As in cycle_down.comp. It leaves in each red cell what remains of its residual.
void sweepDown(Grid grid)
{
    FOR_EACH_OF_COLOUR(at, grid, kBlack)
    values[at] = gainOf(rowAt(at)) * (rights[at] + neighbourSum(grid, rowAt(at), at));
    barrier();
    FOR_EACH_OF_COLOUR(at, grid, kRed)
    values[at] = (1.0 - kOverRelaxation) * rights[at] + neighbourSum(grid, rowAt(at), at);
    barrier();
}

void restrictResidual(int level)
{
    Grid grid = params.levels[level];
    Grid coarse = params.levels[level + 1];
    FOR_SHARE_OF(i, coarse.cells.x * coarse.cells.y * coarse.cells.z)
    {
        ivec3 parent = cellOfLevel(i, coarse.cells.xyz);
        int first = wholeIndex(grid, 2 * parent) - FIRST_SMALL_CELL;
        bvec3 hasTwo = lessThan(2 * parent + 1, grid.cells.xyz);
        ivec3 steps = mix(ivec3(0), grid.strides.xyz, hasTwo);
        // Where there is only one child along an axis, it stands in for the other and counts for nothing.
        vec2 sums = vec2(0);
        [[unroll]] for (int corner = 0; corner < 8; ++corner) {
            ivec3 way = cornerOf(corner) * steps;
            int at = first + way.x + way.y + way.z;
            int colour = bitCount(corner) % 2;
            float left = values[at] * (colour == kRed ? 1.0 : diagonalOf(rowAt(at)));
            sums[colour] += all(mix(bvec3(true), hasTwo, bvec3(cornerOf(corner)))) ? left : 0.0;
        }
        float sum = sums[kRed] + (1.0 / kOverRelaxation - 1.0) * sums[kBlack];
        takeResidual(wholeIndex(coarse, parent) - FIRST_SMALL_CELL, sum * restrictionScale(level + 1));
    }
    barrier();
}

/// As in cycle_up.comp.
void sweepUp(int level, bool isLast)
{
    Grid grid = params.levels[level];
    FOR_SHARE_OF(i, grid.cells.x * grid.cells.y * grid.cells.z)
    {
        ivec3 cell = cellOfLevel(i, grid.cells.xyz);
        int at = wholeIndex(grid, cell) - FIRST_SMALL_CELL;
        float correction =
            isLast ? 0.0 : values[wholeIndex(params.levels[level + 1], cell >> 1) - FIRST_SMALL_CELL];
        float pushed = kBothSweeps * gainOf(rowAt(at)) * rights[at];
        values[at] = correction + pushed;
        rights[at] = isEmpty(rowAt(at)) ? 0.0 : (1.0 - kOverRelaxation) * correction + pushed;
    }
    barrier();
    [[dont_unroll]] for (int colour = kBlack; colour >= kRed; --colour) {
        FOR_EACH_OF_COLOUR(at, grid, colour)
        values[at] = rights[at] + gainOf(rowAt(at)) * neighbourSum(grid, rowAt(at), at);
        barrier();
    }
}

void main()
{
    int firstLength = lengthOf(params.levels[params.firstSmallLevel]);
    int last = state.lastLevel;
    FOR_SHARE_OF(i, kSmallLevelCells)
    {
        if (FIRST_SMALL_CELL + i < rows.length())
            takeResidual(int(i), i < firstLength ? residual[FIRST_SMALL_CELL + i] : 0.0);
        else
            values[i] = 0.0;
    }
    barrier();
    for (int level = params.firstSmallLevel; level < last; ++level) {
        sweepDown(params.levels[level]);
        restrictResidual(level);
    }
    for (int level = last; level >= params.firstSmallLevel; --level)
        sweepUp(level, level == last);

    FOR_SHARE_OF(i, firstLength)
    preconditioned[FIRST_SMALL_CELL + i] = values[i];
}
