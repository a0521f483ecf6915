// The whole matrix, a pair of cells for each thread.
#include "rows.glsl"

BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(5, readonly, uvec4, rows);

/// A thread takes two cells that are neighbours along x, so the vectors here are arrays of vec2.
struct Cells
{
    int at; ///< in those arrays
    uvec4 rows;
    bvec2 areLiquid;
};

Cells cellsOfThread(uint entry)
{
    // A pair outside the tank stands in the padding, where it has no liquid, and has neighbours to read.
    ivec3 first = blockOrigin(GRID, liquidBlocks[entry]) + pairOfThread();
    int at = cellIndex(isInside(GRID, first) ? first : ivec3(0, -1, 0)) / 2;
    uvec4 bits = rows[at];
    return Cells(at, bits, bvec2(!isEmpty(bits.xy), !isEmpty(bits.zw)));
}

/// Outside the liquid the vectors hold what was last there.
vec2 inLiquid(Cells cells, vec2 values)
{
    return mix(vec2(0), values, cells.areLiquid);
}

vec2 applyRows(Cells cells, vec2 here, mat3x2 low, mat3x2 high)
{
    return vec2(applyRow(cells.rows.xy, here.x, vec3(low[0].y, low[1].x, low[2].x),
                         vec3(here.y, high[1].x, high[2].x)),
                applyRow(cells.rows.zw, here.y, vec3(here.x, low[1].y, low[2].y),
                         vec3(high[0].x, high[1].y, high[2].y)));
}

#define NEIGHBOUR_PAIRS(cells, values, side)                                                                 \
    mat3x2(values[pairAlong(cells.at, 0, side)], values[pairAlong(cells.at, 1, side)],                       \
           values[pairAlong(cells.at, 2, side)])

/// The matrix times the vector `values`, at the two cells.
#define APPLY_MATRIX(cells, values)                                                                          \
    applyRows(cells, values[cells.at], NEIGHBOUR_PAIRS(cells, values, -1), NEIGHBOUR_PAIRS(cells, values, 1))
