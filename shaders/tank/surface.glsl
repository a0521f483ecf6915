// Where the liquid is, read from the density of particles.
#include "solids/cuts.glsl"

#ifndef DENSITY_ACCESS
#define DENSITY_ACCESS readonly
#endif
/// As if the solids were water up to its level, and with gaps filled.
BUFFER(20, DENSITY_ACCESS, float, density);
/// The particles' share of the room that the solids leave.
BUFFER(34, readonly, float, rawDensity);
/// How open each of a cell's three faces is, in a byte each.
BUFFER(21, readonly, uint, openness);

uint faceOpenness(int cell, int axis)
{
    return (openness[cell] >> (8 * axis)) & 255u;
}

float shareOfFace(int cell, int axis)
{
    return faceOpenness(cell, axis) / float(fullyOpen());
}

bool isLiquid(int cell)
{
    return density[cell] > kLiquidDensity;
}

/// How far a cell's centre lies under the surface.
float depthAt(int cell)
{
    return depthOf(density[cell]);
}

/// How far the surface lies from a liquid cell's centre towards that of the air beside it.
float wayToSurface(int liquid, int air)
{
    // Between two cells that a level surface just covers, it meets their line far beyond the second.
    const float kFurthestSurface = 32.0;
    float inside = depthAt(liquid);
    precise float fraction = clamp(inside / max(inside - depthAt(air), 1e-6), kLeastDepth, kFurthestSurface);
    return fraction;
}

/// The ghost-fluid weight of a face between liquid and air (Gibou et al. 2002): it puts the air's pressure on
/// the surface instead of at its centre. In units of 1 / (2·fullyOpen()).
uint airWeight(uint open, int liquid, int air)
{
    precise float weight = float(2 * open) / wayToSurface(liquid, air) + 0.5;
    return max(uint(weight), 1);
}

bool touchesAir(int cell)
{
    bool touches = false;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int after = cellAfter(cell, axis);
        bvec2 areDry = bvec2(!isLiquid(cellBefore(cell, axis)), !isLiquid(after));
        touches = touches || (areDry.x && faceOpenness(cell, axis) != 0) ||
                  (areDry.y && faceOpenness(after, axis) != 0);
    }
    return touches;
}

/// The share of a cell's open space that lies inside the surface. Under it a cell is full, however many
/// particles it has. Clear of solids, the level has what the cells below it hold too much or too little.
float fillOf(int cell)
{
    if (isLiquid(cell) && !touchesAir(cell))
        return 1.0;
    int axis = params.up.w;
    bool isClear =
        faceOpenness(cell, axis) == fullyOpen() && faceOpenness(cellAfter(cell, axis), axis) == fullyOpen();
    return min(isClear ? density[cell] : rawDensity[cell], 1.0);
}
