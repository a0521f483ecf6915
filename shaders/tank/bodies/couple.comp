// Sets up the free bodies' part of the pressure solve: K, and each one's mobility and known force.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SUMS 33
#include "../common.glsl"
#include "../pressure/gas.glsl"
#include "../pressure/rows.glsl"
#include "mobility.glsl"

#include "areas.glsl"

BUFFER(4, readonly, uvec2, rows);
BUFFER(5, readonly, float, rhs);

/// Where the sums have a guest's areas in its host.
const int kHostAreas = 27;

bool isOfHost(int cell)
{
    return hasPockets() && pocketOf(cell) == RESPONSE.host;
}

/// The water between a thin wall and the last centres moves with the wall.
void addSlabs(int body, ivec3 at)
{
    vec3 slabs = slabsOf(body, at);
    if (slabs == vec3(0))
        return;
    addTerms(0, weightOfSlabs(body, FLOATER.lift, at) * kickedShares().x);
    [[dont_unroll]] for (int axis = 0; axis < 3 && isLiquid(cellIndex(at)); ++axis) {
        Six direction = pressingAt(body, middleOfSlabs(at), mat3(1)[axis]);
        addMass(direction, slabs[axis]);
        addTerms(0, direction * slabs[axis] * -dotOfSix(direction, SIX_OF(FLOATER.lead)));
    }
}

/// Returns the cell's part of J, if it is liquid.
Six addCell(int body, ivec3 at, bool isRed)
{
    int cell = cellIndex(at);
    if (has(kThinWalls))
        addSlabs(body, at);
    Six row = jacobianAt(PATCH.floater, at);
    if (row[0] == vec3(0))
        return Six(0);
    uvec2 bits = rows[cell];
    bool isInAir = !isLiquid(cell) && isInPocket(cell);
    if (isInAir && isOfHost(cell))
        addTerms(kHostAreas, row);
    bool isGiven =
        !isLiquid(cell) && !(isInAir && (isOfHost(cell) || ownerOf(pocketOf(cell)) == PATCH.floater));
    float known = ((isGiven ? gasPressure(cell) + pastPocketPressure(cell) : 0.0) -
                   pressureInLift(body, FLOATER.lift, at)) *
                  kickedShares().x;
    if (isRed && !isEmpty(bits)) {
        known += rhs[cell] / diagonalOf(bits);
        addMass(row, areaWeight() / diagonalOf(bits));
        if (isOfHost(cell))
            addTerms(kHostAreas, row * linkWeight(cell) / diagonalOf(bits));
    }
    addTerms(0, known * row);
    return isEmpty(bits) ? Six(0) : row;
}

/// Returns the thread's row of K.
Six addPair(int body)
{
    ivec3 black = blackCell();
    Six row = Six(0);
    [[dont_unroll]] for (int isRed = 0; isRed < 2; ++isRed) {
        ivec3 at = ivec3(black.x ^ isRed, black.yz);
        if (isInside(GRID, at))
            row += addCell(body, at, isRed != 0) * float(isRed == 0);
    }
    int cell = cellIndex(black);
    if (!isInside(GRID, black) || (cuts[cell].clearance >= kMaxClearance && !isThin(body)))
        return row;
    Row weights = unpackRow(rows[cell]);
    [[dont_unroll]] for (int side = 0; side < 6; ++side) {
        float weight = (side % 2 == 0 ? weights.low : weights.high)[side / 2];
        if (weight > 0.0)
            row += jacobianAt(PATCH.floater, black + neighbourOffset(side)) *
                   (weight / diagonalOf(rows[neighbourOf(cell, side)]));
    }
    return row;
}

void main()
{
    if (groupIndex() >= params.patchCount)
        return;
    startTerms();
    FOR_EACH_OWNED_POCKET(pocket)
    addMass(SIX_OF(pockets[pocket].areas), areaWeight() / pockets[pocket].diagonal);
    Six row = addPair(FLOATER.solid);
    for (int i = 0; i < 6; ++i)
        jacobians[(6 * groupIndex() + i) * kGroupSize + THREAD] = row[i / 3][i % 3];
    if (THREAD == 0 && (groupIndex() == 0 || patches[groupIndex() - 1].block != PATCH.block))
        firstPatches[PATCH.block] = int(groupIndex());
    if (!finishBodySums())
        return;
    if (THREAD < 6) {
        RESPONSE.force[THREAD] = FLOATER.unbalanced[THREAD] + bodySums[THREAD] + shearOnBody(THREAD);
        RESPONSE.hostAreas[THREAD] = bodySums[kHostAreas + THREAD];
    }
    invertMass();
}
