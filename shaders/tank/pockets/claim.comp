// Gives each pocket its cells, and the air that was in them. Where pockets merge, that keeps their energy,
// and the parts of one that splits keep its pressure.
#version 450
#extension GL_GOOGLE_include_directive : require
#define DENSITY_ACCESS
#define PAST_CONTENTS_ACCESS
#include "../common.glsl"
#include "sets.glsl"
#include "sums.glsl"

#include "../bodies/patches.glsl"

BUFFER(3, writeonly, uint, nearBlocks);
BUFFER(8, readonly, float, openingPressure);
BUFFER(9, writeonly, float, pastPressure);

shared bool hasPocket;

/// It becomes a gap, which the volume correction closes without a blow.
void fade(int cell)
{
    pastContents[cell] = contentsOf(kWater | kGap | kFaded | pastContents[cell] & kSunken, 0.0);
    pastPressure[cell] = openingPressure[cell];
    density[cell] = 1.0;
    if (openVolumeOf(cell) > 0.0)
        atomicAdd(tally.liquidCells, 1);
}

void inherit(uint pocket, int cell)
{
    addToPocket(pocket, kAllCells, 1.0);
    addToPocket(pocket, kWaterPressure, openingPressure[cell] / pressureUnit());
    if (!heldAir(contents[cell]) || !isOnItsOldSide(cell))
        return;
    bool isFresh = (contents[cell] & kTrapped) == 0;
    addToPocket(pocket, isFresh ? kFreshCells : kOldCells, 1.0);
    if (isFresh)
        return;
    PocketAir air = pockets[pocketOf(cell)].air;
    float terms[] = {air.mass / pockets[pocketOf(cell)].heirs, air.pressure / pressureUnit(),
                     air.opening / pressureUnit(), air.growth * params.dt, air.correction / pressureUnit()};
    [[dont_unroll]] for (int sum = 0; sum < terms.length(); ++sum)
        addToPocket(pocket, sum, terms[sum]);
}

const uint kPocketBits = 2 * kMostPockets - 1;

void offerOwner(uint pocket, int solid)
{
    int floater = floaterOf(solid);
    if (floater < 0)
        return;
    atomicMax(pockets[pocket].owner, floatBitsToUint(bodies[solid].after.center.w) & ~255u | floater + 1);
    atomicMax(responses[floater].largestPocket,
              floatBitsToUint(pockets[pocket].volume) & ~kPocketBits | pocket + 1);
}

/// As ownerOf(), with what other groups have offered.
int claimantOf(uint pocket)
{
    return int(atomicOr(pockets[pocket].owner, 0) & 255u) - 1;
}

/// Its largest pocket, if another body owns that, or -1.
int pocketToJoin(int floater)
{
    int pocket = int(responses[floater].largestPocket & kPocketBits) - 1;
    return pocket >= 0 && claimantOf(pocket) != floater ? pocket : -1;
}

/// A guest gives up its own pockets, and so has no guests itself. Every thread must call it.
void seatGuests()
{
    FOR_SHARE_OF(floater, floaters.length())
    {
        int pocket = pocketToJoin(int(floater));
        responses[floater].host = pocket >= 0 && pocketToJoin(claimantOf(pocket)) < 0 ? pocket : -1;
    }
    memoryBarrierBuffer();
    barrier();
    FOR_SHARE_OF(floater, floaters.length())
    responses[floater].largestPocket = 0;
    FOR_SHARE_OF(pocket, state.pocketCount)
    if (claimantOf(pocket) >= 0 && responses[claimantOf(pocket)].host >= 0)
        pockets[pocket].owner = 0;
}

void claim(ivec3 at)
{
    int cell = cellIndex(at);
    if (!isInside(GRID, at) || isLiquid(cell) || (hasSolids() && isClosed(cell)))
        return;
    ivec3 guide = guideOf(at);
    uint parent = parentOf(guide);
    uint set = parent == kNoAir ? kAtmosphere : PARENT_OF(parent);
    uint pocket = set == kAtmosphere ? kStaysOpen : SIZE_OF(set);
    if (pocket == kFades && params.solveKind == kClosingSolve)
        fade(cell);
    if (pocket >= kFades)
        return;
    if (guide == at && params.solveKind == kClosingSolve)
        inherit(pocket, cell);
    if (has(kFreeBodies) && cuts[cell].clearance < 1.0)
        offerOwner(pocket, nearestBody(cell));
    if (has(kFreeBodies) && isNearWall(cell))
        offerOwner(pocket, nearestWall(cell));
    pocketLinks[cell] = pocket;
    pastContents[cell] = contentsOf(kAir | kTrapped | (guide != at ? kSunken : 0), 0.0);
    hasPocket = true;
}

/// One that has moved right off its old cells takes the pressure of the water that was there.
void takeInheritance(uint pocket)
{
    float sums[kAirVolume];
    for (int sum = 0; sum < kAirVolume; ++sum)
        sums[sum] = takeSum(pocket, sum);
    float cells = sums[kOldCells] + sums[kFreshCells];
    float ofWater = sums[kWaterPressure] / max(sums[kAllCells], 1.0) * pressureUnit();
    float scale = pressureUnit() / max(cells, 1.0);
    PocketAir past = cells > 0.0 ? PocketAir(sums[0], sums[1] * scale, sums[2] * scale,
                                             sums[3] / (cells * params.dt), sums[4] * scale)
                                 : PocketAir(0.0, ofWater, ofWater, 0.0, 0.0);
    bool isRepeated = params.solveKind == kRepeatedSolve;
    if (!isRepeated)
        pockets[pocket].past = past;
    pockets[pocket].freshness = isRepeated    ? float(pockets[pocket].past.mass <= 0.0)
                                : cells > 0.0 ? sums[kFreshCells] / cells
                                              : 1.0;
}

void main()
{
    if (tally.hasTrappedAir == 0)
        return;
    startPocketSums();
    FOR_EACH_BLOCK(block)
    {
        // A sunken cell may take after one in the next block.
        if (!isInside(GRID, blockOrigin(GRID, block)) ||
            (AIR_OF_BLOCK(block) == kOnlyOpenAir && !hasSolidsNear(block)))
            continue;
        if (THREAD == 0)
            hasPocket = false;
        barrier();
        FOR_SHARE_OF(i, kBlockCells)
        claim(cellOfBlock(blockOrigin(GRID, block), i));
        barrier();
        // A pocket presses on all that is round it, however far from the water.
        if (THREAD == 0 && hasPocket) {
            if (nearness[block] == kFarBlock)
                nearBlocks[atomicAdd(state.listSizes[kNearBlocks], 1)] = block;
            nearness[block] = kNearBlock;
        }
    }
    if (!finishPocketSums())
        return;
    FOR_SHARE_OF(pocket, state.pocketCount)
    takeInheritance(pocket);
    if (has(kFreeBodies))
        seatGuests();
}
