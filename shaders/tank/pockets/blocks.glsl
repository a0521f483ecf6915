// What the kernels of trapped air know of each block, so that they pass most by. It lies at the start of
// `parents`, which the kernel declares: kAirWords for the atmosphere, and as many for each block.

#define AIR_OF_BLOCK(block) parents[kAirWords * (block + 1) + 3]
const uint kOnlyOpenAir = 0;
const uint kHasClosedAir = 1; ///< some of its air reaches no vent
const uint kHasLinks = 2;     ///< some of its water touches a pocket
