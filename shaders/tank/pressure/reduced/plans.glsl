// What the kernels of the reduced solve need to know of each block of liquid, by its entry in their list. The
// first 27 words are the pages of the blocks round it.

/// Whether the block and its halo are all open water.
const int kRegularWord = 27;
/// The index of the next level's cell at its origin.
const int kParentWord = 28;
const int kOriginWord = 29; ///< plus the axis

int wordOfPage(Pair pair)
{
    return flatten((pair.place >> 3) + 1, ivec3(3));
}
