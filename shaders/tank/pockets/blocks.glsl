// What the kernels of trapped air know of each block, so that they pass most by. It lies at the end of
// `parents`, which the kernel declares.

#define AIR_OF_BLOCK(block) parents[planeIndex(3, -1 - int(block))]
const uint kOnlyOpenAir = 0;
const uint kHasClosedAir = 1; ///< some of its air reaches no vent
const uint kHasLinks = 2;     ///< some of its water touches a pocket
