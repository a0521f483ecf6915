// The sets of air cells that hang together. A set is known by its first cell, and that of the atmosphere by
// 0.
#include "../solids/near_solids.glsl"
#include "../surface.glsl"
#include "../surface/contents.glsl"
#include "../union_find.glsl"
#include "blocks.glsl"

BUFFER(6, , uint, nearness);
BUFFER(12, readonly, float, fullDensity);

#include "../surface/guide.glsl"

const uint kAtmosphere = 0;
const uint kNoAir = ~0u;

/// After the parents come a plane with each set's count of cells, and a list of those of the single blocks.
#define SIZE_OF(set) parents[planeIndex(1, int(set))]
#define LISTED_SET(entry) parents[planeIndex(2, int(entry))]
/// In a size.
const uint kTouchesWater = 1u << 31;
/// In the end, a set has its pocket's number in place of its size, or one of these.
const uint kStaysOpen = ~0u;
const uint kFades = ~1u;

/// Such a block is all air, and only its first cell has a parent.
bool isPlain(uint block)
{
    return nearness[block] == kFarBlock && !hasSolidsNear(block);
}

uint parentOf(ivec3 at)
{
    ivec3 block = at / kBlockSide;
    return parents[cellIndex(GRID, isPlain(flatten(block, GRID.blocks.xyz)) ? block * kBlockSide : at)];
}

/// A cell that a thin wall may just have passed has what was on the wall's other side.
bool isOnItsOldSide(int cell)
{
    return !isNearWall(cell) || sights[cell].apart > params.solidTravel;
}

/// By a cell's entry of `contents`.
bool heldAir(uint entry)
{
    return (entry & kReleased) == 0 && (phaseOf(entry) == kAir || phaseOf(entry) == kVoid);
}
