// Decides what becomes of each set of air cells, and numbers the pockets in the order of their first cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SINGLE_GROUP
#include "../common.glsl"
#include "../pages/requests.glsl"
#include "pockets.glsl"
#include "sets.glsl"

BUFFER(7, , PocketAir, pastPockets);

shared uint largestSize;
shared uint largestSet;
/// By the highest bit of their size.
shared uint countsOfSize[32];
shared uint pocketsFound;
shared uint firstCells[kMostPockets];

#define FOR_EACH_SET(set)                                                                                    \
    FOR_SHARE_OF(entry, tally.airSetCount)                                                                   \
    for (uint set = LISTED_SET(entry); set != kNoAir && PARENT_OF(set) == set; set = kNoAir)

void waitForAll()
{
    memoryBarrierBuffer();
    barrier();
}

uint cellsIn(uint set)
{
    return SIZE_OF(set) & ~kTouchesWater;
}

bool isTrapped(uint set)
{
    return (SIZE_OF(set) & kTouchesWater) != 0 && set != largestSet;
}

void addUpSizes()
{
    FOR_SHARE_OF(entry, tally.airSetCount)
    {
        uint set = LISTED_SET(entry);
        uint root = rootOf(set);
        atomicMin(PARENT_OF(set), root);
        if (root != kAtmosphere)
            AIR_OF_BLOCK(blockOfName(set)) = kHasClosedAir;
        if (root != set && root != kAtmosphere) {
            atomicAdd(SIZE_OF(root), cellsIn(set));
            atomicOr(SIZE_OF(root), SIZE_OF(set) & kTouchesWater);
        }
    }
    waitForAll();
}

/// It stands in for the atmosphere.
void findLargest()
{
    FOR_EACH_SET(set)
    atomicMax(largestSize, cellsIn(set));
    barrier();
    FOR_EACH_SET(set)
    if (cellsIn(set) == largestSize)
        atomicMin(largestSet, set);
    barrier();
}

/// Trapped air may reach far from the water and the solids.
void requestPages()
{
    FOR_SHARE_OF(entry, tally.airSetCount)
    {
        uint set = LISTED_SET(entry);
        if (!hasOwnPage(pageTable[blockOfName(set)]) && PARENT_OF(set) != kAtmosphere &&
            isTrapped(PARENT_OF(set)))
            requestPage(blockOfName(set));
    }
}

uint leastCellsOfPocket()
{
    FOR_EACH_SET(set)
    if (isTrapped(set))
        atomicAdd(countsOfSize[findMSB(cellsIn(set))], 1);
    barrier();
    uint least = 1u << 31;
    for (uint count = 0; least > kLeastPocketCells; least /= 2) {
        count += countsOfSize[findMSB(least / 2)];
        if (count > kMostPockets)
            break;
    }
    return least;
}

const PocketAir kNoPocketAir = PocketAir(0.0, 0.0, 0.0, 0.0, 0.0);

/// What a pocket held when the solve was first done. An edit may have opened or closed others since, and then
/// it goes by its name. A restored run has no names yet.
PocketAir airBeforeEdit(uint name, uint number)
{
    uint count = 0;
    for (; count < kMostPockets && pockets[count].name != 0; ++count)
        if (pockets[count].name == name)
            return pastPockets[count];
    return count == 0 || count == pocketsFound ? pastPockets[number] : kNoPocketAir;
}

void main()
{
    FOR_SHARE_OF(bit, 32)
    countsOfSize[bit] = 0;
    if (THREAD == 0) {
        largestSize = pocketsFound = 0;
        largestSet = kNoAir;
    }
    addUpSizes();
    if (tally.hasVent == 0)
        findLargest();
    requestPages();
    uint least = leastCellsOfPocket();
    FOR_EACH_SET(set)
    {
        if (isTrapped(set))
            tally.hasTrappedAir = 1;
        if (isTrapped(set) && cellsIn(set) >= least)
            firstCells[atomicAdd(pocketsFound, 1)] = set;
        else
            SIZE_OF(set) = isTrapped(set) ? kFades : kStaysOpen;
    }
    barrier();
    FOR_SHARE_OF(i, pocketsFound)
    {
        uint number = 0;
        for (uint other = 0; other < pocketsFound; ++other)
            number += uint(firstCells[other] < firstCells[i]);
        pockets[number].volume = cellsIn(firstCells[i]);
        pockets[number].owner = 0;
        SIZE_OF(firstCells[i]) = number;
        if (params.solveKind == kRepeatedSolve)
            pockets[number].past = airBeforeEdit(firstCells[i], number);
    }
    waitForAll();
    FOR_SHARE_OF(i, kMostPockets)
    {
        if (i < pocketsFound) {
            pockets[SIZE_OF(firstCells[i])].name = firstCells[i];
        } else {
            pastPockets[i] = kNoPocketAir;
            pockets[i].name = 0;
        }
    }
    if (THREAD != 0)
        return;
    state.pocketCount = pocketsFound;
    if ((pocketsFound != 0 && params.expectsPockets == 0) || atomicOr(state.listSizes[kFreshBlocks], 0) != 0)
        state.awaited = kTrappedAir;
}
