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

/// A group reads this many of its plans at once, so that it waits for memory only once for most blocks.
const uint kHeldPlans = kGroupSize / kPlanWords;
shared int heldPlans[kGroupSize];
uint plansTaken = 0;

/// Every thread must call it, for each of the group's entries in turn. Returns where heldPlans has its plan.
uint holdPlan(uint entry, uint entries)
{
    uint held = plansTaken++ % kHeldPlans;
    if (held == 0) {
        uint later = min(entry + THREAD / kPlanWords * groupCount(), entries - 1);
        barrier();
        heldPlans[THREAD] = blockPlans[later * kPlanWords + THREAD % kPlanWords];
        barrier();
    }
    return held * kPlanWords;
}

/// `regular` is a constant.
void loadPlanned(uint plan, bool regular)
{
    isRegular = regular;
    int lastParent = wholeIndex(params.levels[1], params.levels[1].cells.xyz - 1);
    [[unroll]] for (int i = 0; i < 3; ++i) {
        loadPair(pairs[i], (heldPlans[plan + planned[i].x] >> 1) + planned[i].y);
        pairs[i].parent = min(heldPlans[plan + kParentWord] + planned[i].z, lastParent);
    }
    ivec3 origin = ivec3(heldPlans[plan + kOriginWord], heldPlans[plan + kOriginWord + 1],
                         heldPlans[plan + kOriginWord + 2]);
    pairs[kOwn].isInside = isRegular || isInside(GRID, origin + pairs[kOwn].place);
}

/// Does `work` for the group's share of the list. Unpacking the rows is most of a block's work, so it is
/// compiled a second time for one that has only regular ones.
#define FOR_EACH_PLANNED(entry, work)                                                                        \
    seatFinePairs();                                                                                         \
    FOR_EACH_ENTRY(entry, kLiquidBlocks)                                                                     \
    {                                                                                                        \
        uint plan = holdPlan(entry, entries);                                                                \
        if (heldPlans[plan + kRegularWord] != 0) {                                                           \
            loadPlanned(plan, true);                                                                         \
            work;                                                                                            \
        } else {                                                                                             \
            loadPlanned(plan, false);                                                                        \
            work;                                                                                            \
        }                                                                                                    \
    }

/// Where `direction` has the image of the direction, which it starts with.
int imageStart()
{
    return lengthOf(GRID) / 2;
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
    return isRegular ? regularWeight() * dot((here - low) + (here - high), vec3(1))
                     : applyRow(pair.rows[colour], here, low, high);
}

void followBlack(Pair pair, float push)
{
    float red = (neighbourSum(pair, kRed) + push) * perDiagonal(pair, kRed);
    halo[pair.at[kRed]] = mix(red, 0.0, isEmpty(pair, kRed));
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
