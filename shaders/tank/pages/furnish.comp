// Gives a blank page to each block that waits for one. If there are too few, the substep waits for more.
//
// Which page a block gets differs from run to run, so no result may depend on the order of the cells'
// indices.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PAGES_ACCESS
#include "../common.glsl"
#include "../last_group.glsl"
#include "blank.glsl"
#include "links.glsl"
#include "requests.glsl"

BUFFER(11, readonly, int, freePages);

/// Those that have been freed go first.
int pageOfEntry(uint entry)
{
    uint freed = state.listSizes[kFreePages];
    return entry < freed ? freePages[freed - 1 - entry]
                         : int(state.openedPages + entry - freed) * kBlockCells;
}

/// As pageAround(), once all groups are done.
int comingPageAt(ivec3 origin)
{
    if (!isBlock(origin >> 3))
        return kPaddingPage;
    uint block = flatten(origin >> 3, GRID.blocks.xyz);
    uint entry = freshEntries[block];
    return entry < state.listSizes[kFreshBlocks] && freshBlocks[entry] == block ? pageOfEntry(entry)
                                                                                : pageTable[block];
}

void furnish(uint block, int page)
{
    ivec3 origin = blockOrigin(GRID, block);
    if (THREAD == 0)
        pageTable[block] = page;
    FOR_SHARE_OF(side, 6)
    {
        int neighbour = comingPageAt(origin + kBlockSide * neighbourOffset(int(side)));
        linkPage(page, int(side), neighbour);
        linkBack(neighbour, int(side), page);
    }
    FOR_SHARE_OF(i, kBlockCells)
    {
        ivec3 at = cellOfBlock(origin, i);
        makeBlank(page + int(i), isInside(GRID, at), holdsFaces(at), faceAreasOf(at),
                  greaterThan(at, ivec3(0)));
    }
}

void main()
{
    uint wanted = state.listSizes[kFreshBlocks];
    uint reused = min(wanted, state.listSizes[kFreePages]);
    uint opened = state.openedPages + wanted - reused;
    if (wanted == 0)
        return;
    if (opened * kBlockCells > lengthOf(GRID)) {
        state.awaited = kPagesForWater;
        return;
    }
    FOR_EACH_ENTRY(entry, kFreshBlocks)
    furnish(freshBlocks[entry], pageOfEntry(entry));
    if (!arrivesLast() || THREAD != 0)
        return;
    state.listSizes[kFreshBlocks] = 0;
    state.listSizes[kFreePages] -= reused;
    state.openedPages = opened;
}
