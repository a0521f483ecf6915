// Lists the blocks that are within a tile of any particle, or just were, or act without any. Only integer
// sums run over this list, so its order doesn't matter. It also finds which blocks need a page, and frees
// those of the others.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PAGES_ACCESS
#include "../common.glsl"
#include "../solids/bodies.glsl"
#include "../solids/near_solids.glsl"
#include "links.glsl"
#include "requests.glsl"

BUFFER(3, readonly, uint, tileStarts);
BUFFER(4, , uint, nearness);
BUFFER(5, writeonly, uint, nearBlocks);
BUFFER(6, , uint, keepsPage);
BUFFER(7, writeonly, int, freePages);

bool isNearParticles(uint block)
{
    ivec3 tile = blockOrigin(GRID, block) / kTileSide;
    ivec3 first = max(tile - 1, 0);
    ivec3 end = min(tile + kBlockSide / kTileSide + 1, params.tiles.xyz);
    uint count = 0;
    for (int z = first.z; z < end.z; ++z) {
        for (int y = first.y; y < end.y; ++y) {
            int row = flatten(ivec3(0, y, z), params.tiles.xyz);
            count += tileStarts[row + end.x] - tileStarts[row + first.x];
        }
    }
    return count != 0;
}

uint ownBlock()
{
    return groupIndex() * kGroupSize + THREAD;
}

uint nearSolidsIn(int word)
{
    return nearSolids[ownBlock() * kSolidWords + word];
}

/// Vapour draws on walls and gives way to air, and a seam under a free body is wet, however far the
/// particles.
bool actsWithoutParticles(uint block)
{
    bool acts = keepsPage[block] == kHoldsVapour;
    FOR_EACH_NEAR_SOLID(body)
    acts = acts || (has(kFreeBodies) && bodies[body].level.w != 0.0);
    return acts;
}

/// A neighbour that is freed at the same time has no use for its links.
void freePage(uint block, int page)
{
    ivec3 origin = blockOrigin(GRID, block);
    pageTable[block] = sharedPageAt(GRID, origin);
    for (int side = 0; side < 6; ++side)
        linkBack(pageAround(origin + kBlockSide * neighbourOffset(side)), side, sharedPageAt(GRID, origin));
    freePages[atomicAdd(state.listSizes[kFreePages], 1)] = page;
}

void main()
{
    uint block = ownBlock();
    if (block >= GRID.blocks.x * GRID.blocks.y * GRID.blocks.z)
        return;
    int page = pageTable[block];
    bool isAtSolid = hasSolidsNear(block);
    // Before a solve that follows no substep, the water may have been anywhere.
    bool wasNear = params.solveKind == kClosingSolve
                       ? nearness[block] == kNearBlock || actsWithoutParticles(block)
                       : hasOwnPage(page) || isAtSolid;
    bool near = params.listEveryBlock != 0 || isNearParticles(block);
    nearness[block] = near ? kNearBlock : wasNear ? kJustLeftBlock : kFarBlock;
    if (near || wasNear) {
        nearBlocks[atomicAdd(state.listSizes[kNearBlocks], 1)] = block;
        keepsPage[block] = 0;
    }
    bool wantsPage = near || wasNear || isAtSolid;
    if (wantsPage && !hasOwnPage(page))
        requestPage(block);
    else if (!wantsPage && hasOwnPage(page) && keepsPage[block] == 0)
        freePage(block, page);
}
