// Links the water to the pockets beside it, and sets up each pocket's equation.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../pressure/forces.glsl"
#include "../pressure/gas.glsl"
#include "../pressure/rows.glsl"
#include "../solids/driving.glsl"
#include "air.glsl"
#include "blocks.glsl"
#include "sums.glsl"

#include "../bodies/patches.glsl"

#include "../bodies/areas.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, uvec2, rows);
BUFFER(5, , float, convergence);
BUFFER(6, writeonly, uint, parents);
BUFFER(7, writeonly, PocketAir, pastPockets);

/// `flow` is in m/s over a face's area.
void addGrowth(uint pocket, float flow)
{
    addToPocket(pocket, kAirFlow, flow * params.dt / params.cellSize);
}

/// Adds the share of the cell's air, and of its part of the owner's J.
void addCell(uint pocket, ivec3 at, float shareOfAreas)
{
    int cell = cellIndex(at);
    float room = isNearWall(cell) ? fullDensity[cell] : openVolumeOf(cell);
    addToPocket(pocket, kAirVolume, max(1.0 - rawDensity[cell], 0.0) * room * volumeOf(at));
    if (ownerOf(pocket) < 0 || shareOfAreas == 0.0)
        return;
    Six row = jacobianAt(ownerOf(pocket), at);
    [[dont_unroll]] for (int i = 0; i < 6; ++i)
        addToPocket(pocket, kAirAreas + i, shareOfAreas * row[i / 3][i % 3]);
}

/// A cell between two pockets is linked to the first, and takes the other's pressure as it was. Returns the
/// share of its own pressure that follows the pocket's, if it is eliminated.
float linkWater(ivec3 at, int cell, out uint link)
{
    link = ~0u;
    uint weights = 0;
    float given = 0.0;
    [[dont_unroll]] for (int side = 0; side < 6 && (contents[cell] & kAtSurface) != 0; ++side) {
        int axis = side / 2;
        int gas = neighbourOf(cell, side);
        int holder = side % 2 == 0 ? cell : gas;
        if (faceOpenness(holder, axis) == 0 || isLiquid(gas) || !isInPocket(gas))
            continue;
        uint open = opennessFrom(cell, gas, holder, axis);
        uint weight = open == 0 ? 0 : gasWeight(open, cell, gas);
        link = link == ~0u ? pocketOf(gas) : link;
        if (pocketOf(gas) != link) {
            convergence[cell] += weight * (0.5 / kRowUnit) * pockets[pocketOf(gas)].past.opening;
            continue;
        }
        weights += weight;
        given += weight * (0.5 / kRowUnit) * (pastPressure[gas] + jumpBetween(cell, gas));
        float area = shareOfFace(holder, axis);
        addGrowth(link, (1 - side % 2 * 2) * area * forcedVelocity(holder, axis));
        addToPocket(link, kAirSurface, area);
    }
    pocketLinks[cell] = weights == 0 ? 0 : link | min(weights, 0xffffu) << 16;
    if (weights == 0)
        return 0.0;
    if (!isEmpty(rows[cell]))
        LINKED_CELL(atomicAdd(state.listSizes[kLinkedCells], 1)) = cell;
    float share = isEliminated(cell) ? linkWeight(cell) / diagonalOf(rows[cell]) : 0.0;
    addToPocket(link, kAirHold, linkWeight(cell) * (1.0 - share));
    addToPocket(link, kAirPush, (share * convergence[cell] - given) / pressureUnit());
    return share;
}

void linkCell(ivec3 at)
{
    int cell = cellIndex(at);
    uint pocket = ~0u;
    float shareOfAreas = 1.0;
    if (isLiquid(cell)) {
        shareOfAreas = linkWater(at, cell, pocket);
    } else if (isInPocket(cell)) {
        pocket = pocketOf(cell);
        addGrowth(pocket, (hasSolids() ? -solidInflow(at, cell) : 0.0) +
                              (isNearWall(cell) ? dot(foldedAreas(cell)[0], wallVelocity(at, cell)) : 0.0));
    }
    if (pocket != ~0u)
        addCell(pocket, at, shareOfAreas);
}

void setUpPocket(uint pocket)
{
    float volume = max(takeSum(pocket, kAirVolume), 1.0);
    float growth = takeSum(pocket, kAirFlow);
    PocketAir past = pockets[pocket].past;
    if (pockets[pocket].freshness > 0.0) {
        past.mass += pockets[pocket].freshness * volume * airDensityAt(past.pressure);
        past.growth += pockets[pocket].freshness * growth / (volume * params.dt);
    }
    pockets[pocket].past = pastPockets[pocket] = past;
    pockets[pocket].volume = volume;
    float lateness = pockets[pocket].lateness = latenessOf(past, volume, takeSum(pocket, kAirSurface));

    vec2 law = growthLaw(past, volume, lateness);
    float perGrowth = areaWeight() * params.cellSize / (params.dt * closingSeconds());
    pockets[pocket].diagonal = perGrowth * law.y + takeSum(pocket, kAirHold);
    pockets[pocket].known = perGrowth * (law.x - growth) + takeSum(pocket, kAirPush) * pressureUnit();
    for (int i = 0; i < 6; ++i)
        pockets[pocket].areas[i] = has(kFreeBodies) ? takeSum(pocket, kAirAreas + i) : 0.0;
}

void main()
{
    if (!hasPockets())
        return;
    startPocketSums();
    FOR_EACH_NEAR_CELL(at)
    if (isInside(GRID, at))
        linkCell(at);
    if (finishPocketSums())
        FOR_SHARE_OF(pocket, state.pocketCount)
    setUpPocket(pocket);
}
