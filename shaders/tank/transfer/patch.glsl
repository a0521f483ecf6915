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

/// Which of a patch's cubes of 2×2×2 cells a cell lies in, and where in that. See stencil.glsl.
int cubeOf(ivec3 inPatch)
{
    return flatten(inPatch >> 1, ivec3(kPatchSide / 2));
}

int parityOf(ivec3 inPatch)
{
    return flatten(inPatch & 1, ivec3(2));
}

/// One beyond the tank's faces stands in for the nearest, as no particle reaches it.
int cellOfPatch(uint i)
{
    return cellIndex(clamp(patchOrigin + placeInPatch(i), ivec3(0), GRID.cells.xyz));
}
