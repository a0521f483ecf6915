// What the kernels of the V-cycle share. It smooths by red-black Gauss-Seidel: red then black on the way
// down, and the reverse on the way up, which keeps it symmetric. A cell is red if its coordinates have an
// even sum.
#include "rows.glsl"

BUFFER(4, readonly, uvec2, rows);
BUFFER(5, , float, residual);
BUFFER(6, , float, preconditioned);

const int kRed = 0;
const int kBlack = 1;

/// Item `i` among the cells of one colour, in a box of `pairs` of cells along x.
ivec3 cellOfColour(uint i, ivec3 pairs, int colour)
{
    ivec3 cell = unflatten(i, pairs);
    cell.x = 2 * cell.x + ((cell.y + cell.z + colour) & 1);
    return cell;
}

/// The method takes half the Galerkin operator, and coarsening has divided that by mergedFaces instead.
float restrictionScale(int coarseLevel)
{
    return 2.0 / float(params.levels[coarseLevel].mergedFaces);
}
