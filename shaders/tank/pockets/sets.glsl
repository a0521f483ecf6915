// The sets of air cells that hang together. A set is known by the name of its first cell, and that of the
// atmosphere by 0. Unlike a cell's index, its name is the same in every run.
#include "../solids/near_solids.glsl"
#include "../surface.glsl"
#include "../surface/contents.glsl"
#include "blocks.glsl"

uint nameOf(uint block, uint within)
{
    return (block + 1) * kBlockCells + within;
}

uint blockOfName(uint name)
{
    return name / kBlockCells - 1;
}

/// A block may have no page, so its first cell's words lie with its own. The others' follow in three planes.
uint wordOf(uint name, int plane)
{
    return name % kBlockCells == 0
               ? kAirWords * (name / kBlockCells) + plane
               : wordsOfBlocks() + planeIndex(plane, pageTable[blockOfName(name)] + int(name % kBlockCells));
}

uint wordOfEntry(uint entry)
{
    uint word = kAirWords * entry + 2;
    return word < wordsOfBlocks() ? word
                                  : wordsOfBlocks() + planeIndex(2, int(entry - wordsOfBlocks() / kAirWords));
}

#define PARENT_OF(name) parents[wordOf(name, 0)]
/// A set's count of cells.
#define SIZE_OF(name) parents[wordOf(name, 1)]
/// The list of the sets of single blocks.
#define LISTED_SET(entry) parents[wordOfEntry(entry)]
#include "../union_find.glsl"

BUFFER(6, , uint, nearness);
BUFFER(12, readonly, float, fullDensity);

#include "../surface/guide.glsl"

const uint kAtmosphere = 0;
const uint kNoAir = ~0u;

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
    uint block = flatten(at / kBlockSide, GRID.blocks.xyz);
    return PARENT_OF(nameOf(block, isPlain(block) ? 0 : indexInPage(at)));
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
