// Walks the solids that are near a block, so that a tank with many pays only for those.

BUFFER(46, readonly, uint, nearSolids);

bool hasSolidsNear(uint block)
{
    uint bits = 0;
    for (int word = 0; 32 * word < params.solidCount; ++word)
        bits |= nearSolids[block * kSolidWords + word];
    return bits != 0;
}

/// The kernel says where a word of the block's bits is read from.
uint nearSolidsIn(int word);

int solidFrom(int first)
{
    for (int word = first / 32; 32 * word < params.solidCount; ++word) {
        uint bits = nearSolidsIn(word) & ~0u << max(first - 32 * word, 0);
        if (bits != 0)
            return 32 * word + findLSB(bits);
    }
    return params.solidCount;
}

#define FOR_EACH_NEAR_SOLID(body)                                                                            \
    for (int body = solidFrom(0); body < params.solidCount; body = solidFrom(body + 1))
