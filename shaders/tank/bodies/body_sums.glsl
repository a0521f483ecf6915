// Sums over all the patches of a body, by a fixed tree of additions. The kernel defines SUMS, their number.
#include "../pockets/pockets.glsl"
#include "patches.glsl"

BUFFER(45, coherent, float, patchSums);

const int kLanes = 8; // sums that are taken at a time
const int kRunners = kGroupSize / kLanes;

shared float laneTerms[kLanes * kGroupSize];
shared float runnerSums[kGroupSize];
shared float bodySums[kPatchSums];
shared bool hasTerms;
shared bool isLastPatch;

/// The thread's own terms.
float terms[SUMS];

#define PATCH patches[groupIndex()]
#define FLOATER floaters[PATCH.floater]
#define RESPONSE responses[PATCH.floater]

/// Shares them among the threads of the body's first patch.
#define FOR_EACH_OWNED_POCKET(pocket)                                                                        \
    FOR_SHARE_OF(pocket, PATCH.slot == FLOATER.firstSlot ? state.pocketCount : 0)                            \
    if (ownerOf(pocket) == PATCH.floater)

/// Along one of its freedoms.
float shearOnBody(uint freedom)
{
    return params.hasStress != 0 ? RESPONSE.shear[freedom] : 0.0;
}

void addTerms(int first, Six six)
{
    for (int i = 0; i < 6; ++i)
        terms[first + i] += six[i / 3][i % 3];
}

/// The first of the thread's two cells.
ivec3 pairInPatch()
{
    return blockOrigin(GRID, PATCH.block) + pairOfThread();
}

/// Of that pair.
ivec3 blackCell()
{
    ivec3 first = pairInPatch();
    return first + ivec3((first.y + first.z + 1) & 1, 0, 0);
}

/// Every thread must call it first.
void startTerms()
{
    for (int i = 0; i < SUMS; ++i)
        terms[i] = 0.0;
    if (THREAD == 0)
        hasTerms = false;
    barrier();
}

void sumOverPatch()
{
    for (int i = 0; i < SUMS; ++i)
        if (terms[i] != 0.0)
            hasTerms = true;
    barrier();
    int slot = PATCH.slot * kPatchSums;
    if (!hasTerms) {
        if (THREAD < SUMS)
            patchSums[slot + THREAD] = 0.0;
        return;
    }
    [[unroll]] for (int first = 0; first < SUMS; first += kLanes) {
        for (int lane = 0; lane < kLanes; ++lane)
            laneTerms[lane * kGroupSize + THREAD] =
                first + lane < SUMS ? terms[min(first + lane, SUMS - 1)] : 0.0;
        barrier();
        precise float sum = 0.0;
        for (int i = 0; i < kLanes; ++i)
            sum += laneTerms[THREAD / kRunners * kGroupSize + i * kRunners + THREAD % kRunners];
        runnerSums[THREAD] = sum;
        barrier();
        if (THREAD < kLanes) {
            sum = 0.0;
            for (int i = 0; i < kRunners; ++i)
                sum += runnerSums[THREAD * kRunners + i];
            patchSums[slot + first + THREAD] = sum;
        }
    }
}

/// Every thread must call it last. It is true in the last of a body's groups to arrive, which then has the
/// totals in `bodySums`.
bool finishBodySums()
{
    sumOverPatch();
    memoryBarrierBuffer();
    barrier();
    if (THREAD == 0) {
        isLastPatch = atomicAdd(RESPONSE.finishedPatches, 1) + 1 == FLOATER.slotCount;
        memoryBarrierBuffer();
    }
    barrier();
    if (!isLastPatch)
        return false;
    const uint kWidth = SUMS <= kLanes ? kLanes : kPatchSums;
    precise float sum = 0.0;
    for (uint slot = THREAD / kWidth; slot < FLOATER.slotCount; slot += kGroupSize / kWidth)
        sum += patchSums[(FLOATER.firstSlot + slot) * kPatchSums + THREAD % kWidth];
    runnerSums[THREAD] = sum;
    barrier();
    if (THREAD < SUMS) {
        for (uint i = THREAD + kWidth; i < kGroupSize; i += kWidth)
            sum += runnerSums[i];
        bodySums[THREAD] = sum;
    }
    if (THREAD == 0)
        RESPONSE.finishedPatches = 0;
    barrier();
    return true;
}
