// The equations of the black cells alone. A red cell has only black neighbours, so its value follows from
// theirs, and taking it out leaves the Schur complement S. Its residual is that of the whole system.
//
// The vectors are then half as long, with an entry for each pair, and every product with S smooths the red
// cells on the way. On the dam break that takes 5 iterations, where the same V-cycle on the whole system
// takes 8.
#include "../halo.glsl"

#include "plans.glsl"

BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(10, readonly, int, blockPlans);

/// Of each of the thread's pairs: the word of a plan with its page, its index in that, and how far its parent
/// is from that of the origin.
ivec3 planned[3];

void seatFinePairs()
{
    seatPairs();
    [[unroll]] for (int i = 0; i < 3; ++i)
        planned[i] = ivec3(wordOfPage(pairs[i]), indexInPage(pairs[i].place) >> 1,
                           wholeIndex(params.levels[1], pairs[i].place >> 1) - params.levels[1].cells.w);
}

/// `isRegular` is a constant.
void loadPlanned(uint plan, ivec3 pages, int firstParent, bool isRegular)
{
    ivec3 origin;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        origin[axis] = blockPlans[plan + kOriginWord + axis];
    [[unroll]] for (int i = 0; i < 3; ++i) {
        loadPair(pairs[i], (pages[i] >> 1) + planned[i].y, isRegular);
        pairs[i].isInside = isRegular || isInside(GRID, origin + pairs[i].place);
        pairs[i].parent = pairs[i].isInside ? firstParent + planned[i].z : 0;
    }
}

/// Does `work` for the group's share of the list. Unpacking the rows is most of a block's work, so it is
/// compiled a second time for one that has only regular ones.
#define FOR_EACH_PLANNED(entry, work)                                                                        \
    seatFinePairs();                                                                                         \
    FOR_EACH_ENTRY(entry, kLiquidBlocks)                                                                     \
    {                                                                                                        \
        uint plan = entry * kPlanWords;                                                                      \
        ivec3 pages = ivec3(blockPlans[plan + planned[kOwn].x], blockPlans[plan + planned[kNear].x],         \
                            blockPlans[plan + planned[kFar].x]);                                             \
        int firstParent = blockPlans[plan + kParentWord];                                                    \
        if (blockPlans[plan + kRegularWord] != 0) {                                                          \
            loadPlanned(plan, pages, firstParent, true);                                                     \
            work;                                                                                            \
        } else {                                                                                             \
            loadPlanned(plan, pages, firstParent, false);                                                    \
            work;                                                                                            \
        }                                                                                                    \
    }

/// Where the residual after so many iterations starts. The V-cycle makes it anew beside the last one, which
/// other groups are still reading.
int residualAfter(int iterations)
{
    return iterations % 2 * (lengthOf(GRID) / 2);
}

/// As applyRow().
float applyRow(Pair pair, int colour, float here, vec3 low, vec3 high)
{
    return pair.isRegular ? regularWeight() * dot((here - low) + (here - high), vec3(1))
                          : applyRow(pair.rows[colour], here, low, high);
}

void followBlack(Pair pair, float push)
{
    halo[pair.at[kRed]] =
        isEmpty(pair, kRed) ? 0.0 : (neighbourSum(pair, kRed) + push) * perDiagonal(pair, kRed);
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
    return applyRow(pairs[kOwn], kBlack, blacks[kOwn], VALUES_AT(halo, at - kHaloStrides),
                    VALUES_AT(halo, at + kHaloStrides));
}

/// Where the buffers of whole vectors have a cell of the pair.
int cellOf(Pair pair, int colour)
{
    return 2 * pair.index + int(pair.startsBlack != (colour == kBlack));
}
