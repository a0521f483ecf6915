// The cells that the particles of one tile reach, which a group keeps in shared memory.

BUFFER(8, readonly, uint, occupiedTiles);
BUFFER(9, readonly, uint, tileStarts);

const int kPatchSide = kTileSide + 2;
const int kPatchCells = kPatchSide * kPatchSide * kPatchSide;

/// A group looks up this many of its tiles at once, so that it waits for memory only once for most.
const uint kHeldTiles = 8;
shared ivec4 heldOrigins[kHeldTiles];
shared uvec2 heldRanges[kHeldTiles];
/// Of the 2×2×2 blocks that the patch reaches into.
shared int heldPages[kHeldTiles][8];

uint tilesTaken = 0;
uint heldTile;
ivec3 patchOrigin;

ivec3 firstBlockOf(ivec3 origin)
{
    return max(origin, 0) >> 3;
}

void holdTiles(uint firstEntry)
{
    uint entry = firstEntry + THREAD / 8 * groupCount();
    barrier();
    if (THREAD < 8 * kHeldTiles && entry < state.listSizes[kOccupiedTiles]) {
        uint tile = occupiedTiles[entry];
        ivec3 origin = unflatten(tile, params.tiles.xyz) * kTileSide - 1;
        uvec2 range = uvec2(tileStarts[tile], tileStarts[tile + 1]);
        heldPages[THREAD / 8][THREAD % 8] =
            pageAround(kBlockSide * (firstBlockOf(origin) + cornerOf(int(THREAD % 8))));
        if (THREAD % 8 == 0) {
            heldOrigins[THREAD / 8].xyz = origin;
            heldRanges[THREAD / 8] = range;
        }
    }
    barrier();
}

/// Every thread must call it, for each of the group's entries in turn. Returns the first of its particles and
/// their end.
uvec2 turnToTile(uint entry)
{
    heldTile = tilesTaken++ % kHeldTiles;
    if (heldTile == 0)
        holdTiles(entry);
    patchOrigin = heldOrigins[heldTile].xyz;
    return heldRanges[heldTile];
}

/// One beyond the tank's faces stands in for the nearest, as no particle reaches it.
int cellOfPatch(uint i)
{
    ivec3 cell = clamp(patchOrigin + unflatten(i, ivec3(kPatchSide)), ivec3(0), GRID.cells.xyz);
    return heldPages[heldTile][flatten((cell >> 3) - firstBlockOf(patchOrigin), ivec3(2))] +
           indexInPage(cell);
}

/// Where a patch that starts at `origin` has a cell, if it is kept by cubes.
int indexByCubes(Corner corner, ivec3 origin)
{
    const int kCubes = kPatchSide / 2;
    ivec3 strides = 8 * ivec3(1, kCubes, kCubes * kCubes);
    ivec3 terms = corner.cube * strides + corner.within * ivec3(1, 2, 4);
    ivec3 before = (origin + 1 >> 1) * strides;
    return (terms.x - (before.x + before.y + before.z)) + terms.y + terms.z;
}

/// The patch's cell with this number, if its origin were -1.
Corner cornerInPatch(uint i)
{
    return cornerFor(unflatten(i, ivec3(kPatchSide)) - 1);
}
