// Where the liquid is, read from the density of particles.
#include "solids/cuts.glsl"

BUFFER(20, readonly, float, density);
/// How open each of a cell's three faces is, in a byte each.
BUFFER(21, readonly, uint, openness);

const uint kFullyOpen = 255;

uint faceOpenness(int cell, int axis)
{
    return (openness[cell] >> (8 * axis)) & kFullyOpen;
}

bool isLiquid(int cell)
{
    return density[cell] > kLiquidDensity;
}

/// How far a cell's centre lies under the surface, from -1 to 1 cell. The scatter blurs a flat surface into
/// two parabolas, and this is their inverse. Taking the density as linear would misplace it by 0.07 cells.
float depthAt(int cell)
{
    float share = clamp(density[cell], 0.0, 1.0);
    precise float depth = 1.0 - sqrt(2.0 * min(share, 1.0 - share));
    return share > kSurfaceDensity ? depth : -depth;
}

/// The ghost-fluid weight of a face between liquid and air (Gibou et al. 2002): it puts zero pressure on the
/// surface instead of at the air's centre. In units of 1 / (2·kFullyOpen).
uint airWeight(uint open, int liquid, int air)
{
    float inside = depthAt(liquid);
    precise float fraction = clamp(inside / max(inside - depthAt(air), 1e-6), kLeastDepth, 1.0 + kLeastDepth);
    precise float weight = float(2 * open) / fraction + 0.5;
    return uint(weight);
}

bool touchesAir(int cell)
{
    bool touches = false;
    for (int axis = 0; axis < 3; ++axis) {
        int stride = GRID.strides[axis];
        touches = touches || (faceOpenness(cell, axis) != 0 && !isLiquid(cell - stride)) ||
                  (faceOpenness(cell + stride, axis) != 0 && !isLiquid(cell + stride));
    }
    return touches;
}

/// The share of a cell's open space that lies inside the surface. Under it a cell is full, however many
/// particles it has.
float fillOf(int cell)
{
    return isLiquid(cell) && !touchesAir(cell) ? 1.0 : min(density[cell], 1.0);
}
