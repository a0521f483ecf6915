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
    return holdsFaces(cell) && cell == clamp(cell, params.firstCutBlock.xyz * kBlockSide, last - 1) &&
           hasOwnPage(pageAround(cell));
}

/// A thread takes one cell, as a cut one takes long.
ivec3 originOfGroup()
{
    return cutBlockOrigin(groupIndex() / kGroupsInBlock);
}

ivec3 cellOfThread()
{
    return cellOfBlock(originOfGroup(), groupIndex() % kGroupsInBlock * kGroupSize + THREAD);
}

bool hasCutBlock()
{
    return groupIndex() < params.cutBlocks.w * kGroupsInBlock && hasOwnPage(pageAround(originOfGroup()));
}

bool hasCutCell()
{
    return hasCutBlock() && holdsFaces(cellOfThread());
}
