// What the kernels of the V-cycle share. It smooths by over-relaxed red-black Gauss-Seidel: red then black on
// the way down, and the reverse on the way up, which keeps it symmetric. A cell is red if its coordinates
// have an even sum.
#include "rows.glsl"

/// From 1.1 to 1.3, the count of iterations changes by less than a tenth.
const float kOverRelaxation = 1.2;
const float kBothSweeps = 2.0 - kOverRelaxation;

const int kRed = 0;
const int kBlack = 1;

/// The method takes half the Galerkin operator, and coarsening has divided that by mergedFaces instead.
float restrictionScale(int coarseLevel)
{
    return 2.0 / float(params.levels[coarseLevel].mergedFaces);
}

/// What a cell's value changes by for each unit of its residual. Zero outside the liquid.
float gainOf(uvec2 bits)
{
    float gain = kOverRelaxation / diagonalOf(bits);
    return mix(gain, 0.0, isEmpty(bits)); // a branch would take longer
}
