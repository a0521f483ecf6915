// The cells that the particles of one tile reach, which a group keeps in shared memory.

BUFFER(8, readonly, uint, occupiedTiles);
BUFFER(9, readonly, uint, tileStarts);

const int kPatchSide = kTileSide + 2;
const int kPatchCells = kPatchSide * kPatchSide * kPatchSide;

ivec3 patchOrigin;

/// Returns the first of its particles and their end.
uvec2 turnToTile(uint entry)
{
    uint tile = occupiedTiles[entry];
    patchOrigin = unflatten(tile, params.tiles.xyz) * kTileSide - 1;
    return uvec2(tileStarts[tile], tileStarts[tile + 1]);
}

int indexInPatch(int plane, ivec3 cell)
{
    return plane * kPatchCells + flatten(cell - patchOrigin, ivec3(kPatchSide));
}

/// One beyond the tank's faces stands in for the nearest, as no particle reaches it.
int cellOfPatch(uint i)
{
    return cellIndex(clamp(patchOrigin + unflatten(i, ivec3(kPatchSide)), ivec3(0), GRID.cells.xyz));
}
