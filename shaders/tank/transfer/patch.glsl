// The cells that the particles of one tile reach, which a group keeps in shared memory.

BUFFER(8, readonly, uint, occupiedTiles);
BUFFER(9, readonly, uint, tileStarts);

const int kPatchSide = kTileSide + 2;
const int kPatchCells = kPatchSide * kPatchSide * kPatchSide;

/// A CPU has no banks, and pays for each word that it touches.
layout(constant_id = 2) const bool ON_CPU = false;

ivec3 patchOrigin;

bool takesOwnOrder()
{
    return !ON_CPU;
}

/// Returns the first of its particles and their end.
uvec2 turnToTile(uint entry)
{
    uint tile = occupiedTiles[entry];
    patchOrigin = unflatten(tile, params.tiles.xyz) * kTileSide - 1;
    return uvec2(tileStarts[tile], tileStarts[tile + 1]);
}

/// Of a cell as the patch counts it.
ivec3 placeInPatch(uint i)
{
    return unflatten(i, ivec3(kPatchSide));
}

/// For a patch that is kept by cubes of 2×2×2 cells, each in `cubeLength` entries, of which the first eight
/// are its cells by their parity. See stencil.glsl. It is a sum over the axes, so that corners share their
/// terms.
int indexByCubes(ivec3 inPatch, int cubeLength)
{
    const int kCubes = kPatchSide / 2;
    ivec3 terms =
        (inPatch >> 1) * cubeLength * ivec3(1, kCubes, kCubes * kCubes) + (inPatch & 1) * ivec3(1, 2, 4);
    return terms.x + terms.y + terms.z;
}

/// One beyond the tank's faces stands in for the nearest, as no particle reaches it.
int cellOfPatch(uint i)
{
    return cellIndex(clamp(patchOrigin + placeInPatch(i), ivec3(0), GRID.cells.xyz));
}
