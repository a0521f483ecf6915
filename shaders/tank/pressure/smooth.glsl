// One sweep over a block in shared memory. The group also relaxes the two layers of cells around its block,
// so it needs nothing from other groups, and a level takes one dispatch down and one up.
//
// The sweep down starts from zero, which makes a red cell r / diagonal. That is cheaper to compute again on
// the way up than to store, and the black cells are overwritten there unread.
#include "cycle.glsl"

layout(std140, binding = 3) uniform LevelBlock
{
    int level;
};
BUFFER(7, readonly, uint, liquidBlocks);

const int kHaloSide = kBlockSide + 4;
const ivec3 kHaloStrides = ivec3(1, kHaloSide, kHaloSide* kHaloSide);
shared float halo[kHaloSide * kHaloSide * kHaloSide];

int haloIndex(ivec3 local)
{
    return flatten(local + 2, ivec3(kHaloSide));
}

int stepsFromBlock(ivec3 local)
{
    ivec3 steps = max(max(-local, local - (kBlockSide - 1)), 0);
    return steps.x + steps.y + steps.z;
}

ivec3 listedOrigin(Grid grid, uint entry)
{
    return blockOrigin(grid, liquidBlocks[grid.blocks.w + entry]);
}

/// Returns whether the cell is liquid.
bool loadEquation(Grid grid, ivec3 cell, out Row row, out float r)
{
    if (!isInside(grid, cell))
        return false;
    uvec2 bits = rows[cellIndex(grid, cell)];
    row = unpackRow(bits);
    r = residual[cellIndex(grid, cell)];
    return !isEmpty(bits);
}

/// The value that satisfies the cell's equation, given its neighbours.
float relaxed(Row row, float r, ivec3 local)
{
    int at = haloIndex(local);
    return (r + NEIGHBOUR_SUM(row, halo, at, kHaloStrides)) / diagonalOf(row);
}

void startRed(Grid grid, ivec3 origin, bool addCoarse)
{
    const ivec3 kPairs = ivec3(kHaloSide / 2, kHaloSide, kHaloSide);
    FOR_SHARE_OF(i, kPairs.x * kPairs.y * kPairs.z)
    {
        ivec3 local = cellOfColour(i, kPairs, kRed) - 2;
        Row row;
        float r;
        float value = 0.0;
        if (stepsFromBlock(local) <= 2 && loadEquation(grid, origin + local, row, r)) {
            value = r / diagonalOf(row);
            if (addCoarse)
                value += preconditioned[cellIndex(params.levels[level + 1], (origin + local) >> 1)];
        }
        halo[haloIndex(local)] = value;
    }
    barrier();
}

void relaxBlack(Grid grid, ivec3 origin)
{
    const ivec3 kPairs = ivec3(kHaloSide / 2 - 1, kHaloSide - 2, kHaloSide - 2);
    FOR_SHARE_OF(i, kPairs.x * kPairs.y * kPairs.z)
    {
        ivec3 local = cellOfColour(i, kPairs, kRed) - 1; // the odd shift changes the colour
        Row row;
        float r;
        bool liquid = stepsFromBlock(local) <= 1 && loadEquation(grid, origin + local, row, r);
        halo[haloIndex(local)] = liquid ? relaxed(row, r, local) : 0.0;
    }
    barrier();
}

/// The block has one red cell for each thread.
ivec3 redCellOfThread()
{
    return cellOfColour(THREAD, ivec3(kBlockSide / 2, kBlockSide, kBlockSide), kRed);
}
