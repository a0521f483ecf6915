// Finds the sets of air cells within each block.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../drains/holes.glsl"
#include "../open_sides.glsl"
#include "pockets.glsl"
#include "sets.glsl"

const uint kReachesVent = 1u << 30;
const ivec3 kBlockStrides = ivec3(1, kBlockSide, kBlockSide* kBlockSide);

shared uint parentsInBlock[kBlockCells];
shared uint sizesInBlock[kBlockCells];
shared uint airInBlock;
shared bool isCovered;

bool isAir(ivec3 at)
{
    int cell = cellIndex(at);
    return isInside(GRID, at) && !isLiquid(cell) && phaseOf(pastContents[cell]) != kVapour &&
           !isSunken(cell) && !isWithinWall(at);
}

bool isAtVent(ivec3 at)
{
    const float kLeastOpening = 0.25;
    bool isAt = (at.y == GRID.cells.y - 1 && areaInSide(at, 1, 1) > kLeastOpening &&
                 sees(cellIndex(at), ivec3(0, 1, 0))) ||
                (isAtOpenSide(at, 0) && areaInSide(at, 0, 1) > kLeastOpening);
    for (int drain = params.solidCount; has(kDrains) && drain < params.bodyCount; ++drain)
        isAt = isAt || distanceTo(drain, vec3(at) + 0.5) < kDrainReach;
    return isAt;
}

/// Whether all blocks over one are plain. Most air is known for the atmosphere by that alone. Every thread
/// must call it.
bool isUnderSky(uint block, ivec3 origin)
{
    int blocksOver = (GRID.cells.y - 1 - origin.y) / kBlockSide;
    barrier();
    if (THREAD == 0)
        isCovered = blocksOver == 0;
    barrier();
    FOR_SHARE_OF(i, blocksOver)
    if (!isPlain(block + (i + 1) * GRID.blocks.x))
        isCovered = true;
    barrier();
    return !isCovered;
}

bool touchesWater(int cell)
{
    uint wetness = 0;
    for (int side = 0; side < 6; ++side)
        wetness |= faceOpenness(cellWithFace(cell, side), side / 2) * uint(isLiquid(neighbourOf(cell, side)));
    return wetness != 0;
}

uint rootInBlock(uint i)
{
    for (uint parent = parentsInBlock[i]; parent != i; parent = parentsInBlock[i])
        i = parent;
    return i;
}

void joinInBlock(uint first, uint second)
{
    while (true) {
        uvec2 roots = uvec2(rootInBlock(first), rootInBlock(second));
        first = max(roots.x, roots.y);
        second = min(roots.x, roots.y);
        uint was = atomicMin(parentsInBlock[first], second);
        if (was == first)
            return;
        first = was;
    }
}

/// To the cell before it along an axis. Without solids, the pair before that one along x has done so already.
bool mustJoin(ivec3 origin, uint i, int axis, bool hasSolidsHere)
{
    ivec3 within = cellOfBlock(ivec3(0), i);
    uint other = i - kBlockStrides[axis];
    if (within[axis] == 0 || parentsInBlock[other] == kNoAir)
        return false;
    if (hasSolidsHere)
        return faceOpenness(cellIndex(origin + within), axis) != 0;
    return axis == 0 || within.x == 0 || parentsInBlock[i - 1] == kNoAir ||
           parentsInBlock[other - 1] == kNoAir;
}

void storeSet(uint set, uint size)
{
    PARENT_OF(set) = (size & kReachesVent) != 0 ? kAtmosphere : set;
    SIZE_OF(set) = size;
    if ((size & kReachesVent) != 0)
        tally.hasVent = 1;
    else
        LISTED_SET(atomicAdd(tally.airSetCount, 1)) = set;
}

/// Every thread must call each of the next three.
void labelPlain(uint block, ivec3 origin)
{
    bool seesSky = isUnderSky(block, origin);
    ivec3 cells = min(GRID.cells.xyz - origin, kBlockSide);
    if (THREAD == 0)
        airInBlock =
            cells.x * cells.y * cells.z | (seesSky || isAtVent(origin + cells - 1) ? kReachesVent : 0);
    if (has(kDrains)) {
        barrier();
        FOR_SHARE_OF(i, kBlockCells)
        if (isInside(GRID, cellOfBlock(origin, i)) && isAtVent(cellOfBlock(origin, i)))
            atomicOr(airInBlock, kReachesVent);
        barrier();
    }
    if (THREAD == 0)
        storeSet(nameOf(block, 0), airInBlock);
}

/// Makes each cell of air a set, and returns how many of them are this thread's.
uint findAir(uint block, ivec3 origin)
{
    barrier();
    if (THREAD == 0)
        airInBlock = 0;
    barrier();
    uint air = 0;
    FOR_SHARE_OF(i, kBlockCells)
    {
        bool holdsAir = isAir(cellOfBlock(origin, i));
        parentsInBlock[i] = holdsAir ? i : kNoAir;
        sizesInBlock[i] = 0;
        air += uint(holdsAir);
        if (!holdsAir && isInside(GRID, cellOfBlock(origin, i)))
            PARENT_OF(nameOf(block, i)) = kNoAir;
    }
    if (air != 0)
        atomicAdd(airInBlock, air);
    barrier();
    return air;
}

void labelCells(uint block, ivec3 origin)
{
    uint air = findAir(block, origin);
    if (airInBlock == 0)
        return;
    bool seesSky = isUnderSky(block, origin);
    bool hasSolidsHere = hasSolidsNear(block);
    bool isAllOne = airInBlock == kBlockCells && !hasSolidsHere;
    FOR_SHARE_OF(i, air == 0 || isAllOne ? 0 : kBlockCells)
    {
        [[dont_unroll]] for (int axis = 0; axis < 3 && parentsInBlock[i] != kNoAir; ++axis)
            if (mustJoin(origin, i, axis, hasSolidsHere))
                joinInBlock(i, i - kBlockStrides[axis]);
    }
    barrier();
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 at = cellOfBlock(origin, i);
        int cell = cellIndex(at);
        if (parentsInBlock[i] == kNoAir)
            continue;
        uint root = isAllOne ? 0 : rootInBlock(i);
        PARENT_OF(nameOf(block, i)) = nameOf(block, root);
        if (!isAllOne || i == 0)
            atomicAdd(sizesInBlock[root], isAllOne ? kBlockCells : 1);
        uint flags = ((seesSky && at.y == origin.y + kBlockSide - 1) || isAtVent(at) ? kReachesVent : 0) |
                     (touchesWater(cell) ? kTouchesWater : 0);
        if (flags != 0)
            atomicOr(sizesInBlock[root], flags);
        if (params.solveKind == kClosingSolve && (contents[cell] & kTrapped) != 0 &&
            heldAir(contents[cell]) && isOnItsOldSide(cell))
            atomicAdd(pockets[pocketOf(cell)].heirs, 1);
    }
    barrier();
    FOR_SHARE_OF(i, air == 0 ? 0 : kBlockCells)
    if (sizesInBlock[i] != 0)
        storeSet(nameOf(block, i), sizesInBlock[i]);
}

void main()
{
    FOR_EACH_BLOCK(block)
    {
        ivec3 origin = blockOrigin(GRID, block);
        if (!isInside(GRID, origin))
            continue;
        if (THREAD == 0)
            AIR_OF_BLOCK(block) = kOnlyOpenAir;
        if (isPlain(block))
            labelPlain(block, origin);
        else
            labelCells(block, origin);
    }
}
