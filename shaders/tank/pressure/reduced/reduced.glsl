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

/// Does `work` for the group's share of the list, and asks for each plan a round ahead. Unpacking the rows is
/// most of a block's work, so it is compiled a second time for one that has only regular ones.
#define FOR_EACH_PLANNED(entry, work)                                                                        \
    ivec4 nextPlan = blockPlans[groupIndex()];                                                               \
    FOR_EACH_ENTRY(entry, kLiquidBlocks)                                                                     \
    {                                                                                                        \
        ivec4 plan = nextPlan;                                                                               \
        nextPlan = blockPlans[min(entry + groupCount(), blockPlans.length() - 1)];                           \
        if (plan.w != 0) {                                                                                   \
            const bool isRegular = true;                                                                     \
            loadPairsAt(GRID, plan.xyz, isRegular);                                                          \
            work;                                                                                            \
        } else {                                                                                             \
            const bool isRegular = false;                                                                    \
            loadPairsAt(GRID, plan.xyz, isRegular);                                                          \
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
