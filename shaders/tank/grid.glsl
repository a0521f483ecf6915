// How cells, their blocks and their neighbours are reached. No other shader knows how the grid lies in
// memory.

#ifndef PAGES_ACCESS
#define PAGES_ACCESS readonly
#endif
/// Each block's page, by its first cell.
BUFFER(55, PAGES_ACCESS, int, pageTable);
/// What a step out of a page adds to a cell's index, besides its stride. Those of a shared page lead back
/// into it.
BUFFER(56, PAGES_ACCESS, int, pageLinks);

ivec3 blockOrigin(Grid grid, uint block)
{
    uint row, slice, low;
    umulExtended(2 * block, grid.perBlocksX, row, low);
    umulExtended(2 * row, grid.perBlocksY, slice, low);
    return ivec3(block - row * grid.blocks.x, row - slice * grid.blocks.y, slice) * kBlockSide;
}

ivec3 cellOfBlock(ivec3 origin, uint i)
{
    return origin + unflatten(i, ivec3(kBlockSide));
}

/// The first of the thread's two cells in a block, which are neighbours along x.
ivec3 pairOfThread()
{
    return ivec3(2 * (THREAD & 3), THREAD >> 2 & 7, THREAD >> 5);
}

bool isInside(Grid grid, ivec3 cell)
{
    return all(lessThan(uvec3(cell), uvec3(grid.cells.xyz)));
}

/// Whether the cell, or the padding there, holds a face of the tank.
bool holdsFaces(ivec3 cell)
{
    return all(lessThanEqual(uvec3(cell), uvec3(GRID.cells.xyz)));
}

/// `block` is counted along each axis.
bool isBlock(ivec3 block)
{
    return all(lessThan(uvec3(block), uvec3(GRID.blocks.xyz)));
}

int pageAround(ivec3 cell)
{
    ivec3 block = cell >> 3;
    return isBlock(block) ? pageTable[flatten(block, GRID.blocks.xyz)] : kPaddingPage;
}

/// A cell may be written only if this holds for it or its page. It does in all blocks near water or a solid.
bool hasOwnPage(int cell)
{
    return cell >= kSharedPages * kBlockCells;
}

int cellIndex(ivec3 cell)
{
    return pageAround(cell) + indexInPage(cell);
}

int indexOnLevel(int level, ivec3 cell)
{
    return level == 0 ? cellIndex(cell) : wholeIndex(params.levels[level], cell);
}

/// Where the low face of a cell along an axis has its middle.
vec3 faceMiddle(ivec3 cell, int axis)
{
    return vec3(cell) + 0.5 - mat3(0.5)[axis];
}

/// To the cell across one of the six sides: the low and the high one of each axis in turn.
ivec3 neighbourOffset(int side)
{
    return ivec3(equal(ivec3(0, 1, 2), ivec3(side / 2))) * (side % 2 * 2 - 1);
}

int linkIndex(int cell, int side)
{
    return (cell >> 9) * kLinkWords + side;
}

/// The cell so many steps along an axis, up to a block's side.
int cellAlong(int cell, int axis, int steps)
{
    int within = (cell >> 3 * axis & 7) + steps;
    return cell + (steps << 3 * axis) +
           (uint(within) < kBlockSide ? 0 : pageLinks[linkIndex(cell, 2 * axis + int(steps > 0))]);
}

int cellBefore(int cell, int axis)
{
    return cellAlong(cell, axis, -1);
}

/// It holds the high face of `cell` along that axis.
int cellAfter(int cell, int axis)
{
    return cellAlong(cell, axis, 1);
}

/// Along the axis that is nearest to upright.
int cellAbove(int cell, int rows)
{
    return cellAlong(cell, params.up.w, rows * params.up[params.up.w]);
}

int cellApart(int cell, ivec3 offset)
{
    return cellAlong(cellAlong(cellAlong(cell, 0, offset.x), 1, offset.y), 2, offset.z);
}

/// The cell across a side, as neighbourOffset() counts them.
int neighbourOf(int cell, int side)
{
    return cellAlong(cell, side / 2, side % 2 * 2 - 1);
}

int sideBeneath()
{
    return 2 * params.up.w + int(params.up[params.up.w] < 0);
}

/// The cell that holds the face on that side.
int cellWithFace(int cell, int side)
{
    return cellAlong(cell, side / 2, side % 2);
}

/// The three cells before one, or with `steps` 1 after it.
ivec3 cellsBeside(int cell, int steps)
{
    return ivec3(cellAlong(cell, 0, steps), cellAlong(cell, 1, steps), cellAlong(cell, 2, steps));
}

/// Where a field of vec2, with an entry for two cells along x, has the pair so many steps along an axis.
int pairAlong(int pair, int axis, int steps)
{
    return cellAlong(2 * pair, axis, axis == 0 ? 2 * steps : steps) >> 1;
}

/// A level's entries, with its padding.
int lengthOf(Grid grid)
{
    return grid.strides.w;
}

ivec3 cornerOf(int corner)
{
    return ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
}

float cornerWeight(vec3 fraction, int corner)
{
    precise vec3 along = mix(1.0 - fraction, fraction, bvec3(cornerOf(corner)));
    precise float weight = along.x * along.y * along.z;
    return weight;
}

/// Between the values at the eight corners.
float interpolate(float values[8], vec3 fraction)
{
    precise float blends[8] = values;
    [[unroll]] for (int along = 2; along >= 0; --along) [[unroll]]
        for (int low = 0; low < 1 << along; ++low)
            blends[low] = fma(fraction[along], blends[low + (1 << along)] - blends[low], blends[low]);
    return blends[0];
}

/// The gradient of cornerWeight().
vec3 cornerSlope(vec3 fraction, int corner)
{
    precise vec3 along = mix(1.0 - fraction, fraction, bvec3(cornerOf(corner)));
    precise vec3 slope = vec3(2 * cornerOf(corner) - 1) * along.yzx * along.zxy;
    return slope;
}
