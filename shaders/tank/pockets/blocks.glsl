// What the kernels of trapped air know of each block, so that they pass most by. It lies at the start of
// `parents`, which the kernel declares: kAirWords for the atmosphere, and as many for each block.

#define AIR_OF_BLOCK(block) parents[kAirWords * (block + 1) + 3]
const uint kOnlyOpenAir = 0;
const uint kHasClosedAir = 1; ///< some of its air reaches no vent

uint wordsOfBlocks()
{
    return kAirWords * (GRID.blocks.x * GRID.blocks.y * GRID.blocks.z + 1);
}

/// Once the pockets have their cells, this list takes the place of the sets.
#define LINKED_CELL(entry) parents[wordsOfBlocks() + entry]
