// The box of blocks in which solids have moved.

ivec3 cutBlockOrigin(uint block)
{
    return (params.firstCutBlock.xyz + unflatten(block, params.cutBlocks.xyz)) * kBlockSide;
}

/// Whether all the space round a cell's centre is in the box. The solids keep further from its edge.
bool isCutAllRound(ivec3 cell)
{
    ivec3 last = (params.firstCutBlock.xyz + params.cutBlocks.xyz) * kBlockSide - 1;
    last += ivec3(equal(last, GRID.cells.xyz));
    return holdsFaces(cell) && cell == clamp(cell, params.firstCutBlock.xyz * kBlockSide, last - 1);
}

/// A group takes a block.
#define FOR_EACH_CUT_CELL(at)                                                                                \
    [[dont_unroll]] for (ivec3 origin = cutBlockOrigin(groupIndex()), at = cellOfBlock(origin, THREAD);      \
                         at.z < origin.z + kBlockSide && groupIndex() < params.cutBlocks.w;                  \
                         at.z += kGroupSize / (kBlockSide * kBlockSide))                                     \
        if (holdsFaces(at))
