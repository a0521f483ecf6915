// The equations of the black cells alone. A red cell has only black neighbours, so its value follows from
// theirs, and taking it out leaves the Schur complement S. Its residual is that of the whole system.
//
// The vectors are then half as long, with an entry for each pair, and every product with S smooths the red
// cells on the way. On the dam break that takes 5 iterations, where the same V-cycle on the whole system
// takes 8.
#include "../halo.glsl"

/// For each entry of the list, its block's origin, and as w whether that and its halo are all open water. The
/// solve's start finds them.
BUFFER(10, , ivec4, blockPlans);

/// The pages of the thread's three pairs.
ivec3 pagesOfPairs(ivec3 origin)
{
    return ivec3(pageAround(origin), pageAround(origin + nearPairOfThread()),
                 pageAround(origin + farPairOfThread()));
}

/// `isRegular` is a constant, and says that all their rows are regularRows().
void loadPairsAt(ivec3 origin, ivec3 pages, bool isRegular)
{
    for (int i = 0; i < 3; ++i)
        pairs[i] = loadPair(GRID, origin, placeOfPair(i), pages[i] + indexInPage(placeOfPair(i)), isRegular);
}

void loadFinePairs(uint entry)
{
    ivec3 origin = blockOrigin(GRID, liquidBlocks[entry]);
    loadPairsAt(origin, pagesOfPairs(origin), false);
}

ivec4 planOf(uint entry)
{
    return blockPlans[min(entry, blockPlans.length() - 1)];
}

/// Does `work` for the group's share of the list. It asks for each plan two rounds ahead, and for its pages
/// one. Unpacking the rows is most of a block's work, so it is compiled a second time for one that has only
/// regular ones.
#define FOR_EACH_PLANNED(entry, work)                                                                        \
    ivec4 nextPlan = planOf(groupIndex());                                                                   \
    ivec4 laterPlan = planOf(groupIndex() + groupCount());                                                   \
    ivec3 nextPages = pagesOfPairs(nextPlan.xyz);                                                            \
    FOR_EACH_ENTRY(entry, kLiquidBlocks)                                                                     \
    {                                                                                                        \
        ivec4 plan = nextPlan;                                                                               \
        ivec3 pages = nextPages;                                                                             \
        nextPlan = laterPlan;                                                                                \
        nextPages = pagesOfPairs(nextPlan.xyz);                                                              \
        laterPlan = planOf(entry + 2 * groupCount());                                                        \
        if (plan.w != 0) {                                                                                   \
            const bool isRegular = true;                                                                     \
            loadPairsAt(plan.xyz, pages, isRegular);                                                         \
            work;                                                                                            \
        } else {                                                                                             \
            const bool isRegular = false;                                                                    \
            loadPairsAt(plan.xyz, pages, isRegular);                                                         \
            work;                                                                                            \
        }                                                                                                    \
    }

/// Where the residual after so many iterations starts. The V-cycle makes it anew beside the last one, which
/// other groups are still reading.
int residualAfter(int iterations)
{
    return iterations % 2 * (lengthOf(GRID) / 2);
}

void followBlack(Pair pair, float push)
{
    uvec2 bits = pair.rows[kRed];
    halo[pair.at[kRed]] = isEmpty(bits) ? 0.0 : (neighbourSum(pair, kRed) + push) / diagonalOf(bits);
}

/// Every thread must call it, with a vector's entries at its three pairs. It gets the product at its own.
/// What a later call writes first is not read last here, so no barrier need stand between two.
/// `pushes` are on the red cells of its own pair and of the near one.
float applyReduced(vec3 blacks, vec2 pushes)
{
    fillHalo(kBlack, blacks);
    followBlack(pairs[kOwn], pushes[kOwn]);
    if (nearCellTouches(kRed))
        followBlack(pairs[kNear], pushes[kNear]);
    barrier();
    int at = pairs[kOwn].at[kBlack];
    return applyRow(pairs[kOwn].rows[kBlack], blacks[kOwn], VALUES_AT(halo, at - kHaloStrides),
                    VALUES_AT(halo, at + kHaloStrides));
}

/// Where the buffers of whole vectors have a cell of the pair.
int cellOf(Pair pair, int colour)
{
    return 2 * pair.index + int(pair.startsBlack != (colour == kBlack));
}
