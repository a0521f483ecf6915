// The list of blocks that wait for a page. furnish.comp gives them theirs.

BUFFER(57, , uint, freshBlocks);
/// Each block's entry there. It is stale for one that is not listed.
BUFFER(58, , uint, freshEntries);

void requestPage(uint block)
{
    uint entry = atomicAdd(state.listSizes[kFreshBlocks], 1);
    freshBlocks[entry] = block;
    freshEntries[block] = entry;
}
