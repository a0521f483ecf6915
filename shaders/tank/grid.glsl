// How cells, their blocks and their neighbours are reached. No other shader knows how the grid lies in
// memory.

const int kBlockCells = kBlockSide * kBlockSide * kBlockSide;

ivec3 blockOrigin(Grid grid, uint block)
{
    return unflatten(block, grid.blocks.xyz) * kBlockSide;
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

ivec3 cellAtIndex(int index)
{
    index -= GRID.cells.w;
    return ivec3(index % GRID.strides.y, index % GRID.strides.z / GRID.strides.y, index / GRID.strides.z);
}

/// Fields with a value for each face, or several for each cell, are planes one after another.
int planeIndex(int plane, int cell)
{
    return plane * GRID.strides.w + cell;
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

/// The cell so many steps along an axis. For an index in a plane, it gives one in the same plane.
int cellAlong(int cell, int axis, int steps)
{
    return cell + steps * GRID.strides[axis];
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

int cellApart(int cell, ivec3 offset)
{
    return cell + offset.x + offset.y * GRID.strides.y + offset.z * GRID.strides.z;
}

/// The cell across a side, as neighbourOffset() counts them.
int neighbourOf(int cell, int side)
{
    return cellAlong(cell, side / 2, side % 2 * 2 - 1);
}

/// The three cells before one of any level, or with `steps` 1 after it.
ivec3 cellsBeside(Grid grid, int cell, int steps)
{
    return cell + steps * grid.strides.xyz;
}

/// Where a field of vec2, with an entry for two cells along x, has the pair so many steps along an axis.
int pairAlong(int pair, int axis, int steps)
{
    return axis == 0 ? pair + steps : pair + steps * GRID.strides[axis] / 2;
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

/// The gradient of that weight.
vec3 cornerSlope(vec3 fraction, int corner)
{
    precise vec3 along = mix(1.0 - fraction, fraction, bvec3(cornerOf(corner)));
    precise vec3 slope = vec3(2 * cornerOf(corner) - 1) * along.yzx * along.zxy;
    return slope;
}
