// Sets up both solves: each liquid cell's row of the matrix, its divergence after forces and walls, and how
// crowded it is.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "gas.glsl"
#include "forces.glsl"
#include "rows.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, uvec2, rows);
BUFFER(5, writeonly, float, convergence);
/// The volume solve starts from zero, so its residual is its right-hand side.
BUFFER(6, writeonly, float, residual);
BUFFER(7, writeonly, float, closingPressure);
BUFFER(8, writeonly, float, spreading);
BUFFER(9, writeonly, uint, blockHasLiquid);
BUFFER(12, readonly, float, fullDensity);

/// A cell's equation as it is put together. The terms are in units of 1 / kFullyOpen.
struct Equation
{
    WholeRow row;
    float inflow;
    float known; ///< the pressures that the row's `air` ties it to, times their weights
    uint gas;    ///< the highest phase beside it
};

/// A face in a gap has no particles, and moves with those round it.
float forcedVelocity(int cell, int axis)
{
    int face = planeIndex(axis, cell);
    float velocity = faceVelocity[face];
    if (velocity == kNoVelocity) {
        vec2 sum = vec2(0);
        for (int side = 0; side < 6; ++side) {
            int other = min(face + (side % 2 * 2 - 1) * GRID.strides[side / 2], faceVelocity.length() - 1);
            sum += faceVelocity[other] == kNoVelocity ? vec2(0) : vec2(faceVelocity[other], 1);
        }
        velocity = sum.x / max(sum.y, 1.0);
    }
    return withForce(velocity, forceOn(face, axis));
}

void tie(inout Equation equation, uint weight, float toPressure)
{
    equation.row.air += weight;
    equation.known += 0.5 * weight * toPressure;
}

/// The weight of a face to the neighbour, which is zero if it goes to a gas instead.
uint couple(inout Equation equation, int cell, int neighbour, uint open)
{
    if (open == 0 || isLiquid(neighbour))
        return open;
    tie(equation, gasWeight(open, cell, neighbour), kickedShares().x * pastPressure[neighbour]);
    equation.gas = max(equation.gas, phaseOf(pastContents[neighbour]));
    return 0;
}

/// Under suction a wall lets go of the water, if a gas can get between them. The water then moves as it does at
/// the surface. `area` points into the wall, which drives `inflow` into the cell.
bool releaseFrom(inout Equation equation, int cell, vec3 area, float inflow, mat2x3 faces, float gas)
{
    float leaving = -dot(area, mix(faces[0], faces[1], greaterThan(area, vec3(0)))) - inflow;
    float size = length(area);
    // Once free, it comes back only when the pressure would drive it into the wall.
    float grip = (pastContents[cell] & kReleased) != 0 ? leaving / (size * params.dt) : 0.0;
    if (size < 0.25 || leaving <= 0.0 || pastPressure[cell] - gas >= grip)
        return false;
    tie(equation, uint(4 * kFullyOpen * size), gas);
    equation.inflow += kFullyOpen * leaving;
    return true;
}

bool releaseFromWalls(inout Equation equation, ivec3 at, int cell, mat2x3 faces, float gas)
{
    bool isReleased = hasSolids() && releaseFrom(equation, cell, solidArea(cell), cuts[cell].inflow, faces, gas);
    for (int axis = 0; axis < 3; ++axis) {
        int side = int(at[axis] == GRID.cells[axis] - 1) - int(at[axis] == 0);
        if (side != 0 && !isBroadSide(axis) &&
            releaseFrom(equation, cell, mat3(side * openVolumeOf(cell))[axis], 0.0, faces, gas))
            isReleased = true;
    }
    return isReleased;
}

/// With no gas anywhere, sealed water's pressure is known only up to a constant. Any body of water has a corner
/// that is closed on all three high sides, and the weakest tie there keeps its pressure from wandering. In a tank
/// that is full to the lid, a firm one makes the pressure zero in the highest corner.
void anchor(inout Equation equation, ivec3 at, int cell)
{
    ivec3 highest = ivec3(lessThan(params.gravity.xyz, vec3(0))) * (GRID.cells.xyz - 1);
    uvec3 low = equation.row.low;
    uvec3 high = equation.row.high;
    if (at == highest && tally.liquidCells == GRID.cells.x * GRID.cells.y * GRID.cells.z)
        tie(equation, 2 * kFullyOpen, 0.0);
    else if (hasSolids() && equation.row.air == 0 && all(lessThan(2 * high, uvec3(kFullyOpen))) &&
             low.x + low.y + low.z + high.x + high.y + high.z >= kFullyOpen / 2)
        tie(equation, 1, params.solveKind == kJoltSolve ? 0.0 : pastPressure[cell]);
}

/// How much more water a cell has than room for it. The scatter reaches into the solid cells beside it, and they hand
/// theirs back as a wall's mirror does. Otherwise water that presses on a solid would hide there.
float excessIn(ivec3 at, int cell)
{
    if (!hasSolids() || cuts[cell].clearance > 1.0)
        return rawDensity[cell] - 1.0;
    float excess = (rawDensity[cell] - 1.0) * fullDensity[cell];
    for (int side = 0; side < 6; ++side) {
        ivec3 other = at + neighbourOffset(side);
        int solid = cellIndex(GRID, other);
        if (!isInside(GRID, other) || phaseOf(pastContents[solid]) != kNothing)
            continue;
        int takers = 0;
        for (int next = 0; next < 6; ++next)
            takers += int(phaseOf(pastContents[cellIndex(GRID, other + neighbourOffset(next))]) != kNothing);
        excess += (rawDensity[solid] - 1.0) * fullDensity[solid] / takers;
    }
    return excess;
}

void setUpLiquid(ivec3 at, int cell)
{
    Equation equation = Equation(WholeRow(uvec3(0), uvec3(0), 0), 0.0, 0.0, kWater);
    mat2x3 faces;
    for (int axis = 0; axis < 3; ++axis) {
        int next = cell + GRID.strides[axis];
        uint lowOpen = faceOpenness(cell, axis);
        uint highOpen = faceOpenness(next, axis);
        uint low = couple(equation, cell, cell - GRID.strides[axis], lowOpen);
        uint high = couple(equation, cell, next, highOpen);
        equation.row.low[axis] = low;
        equation.row.high[axis] = high;
        faces[0][axis] = forcedVelocity(cell, axis);
        faces[1][axis] = forcedVelocity(next, axis);
        // Contracted into a fused multiply-add, two equal fluxes would not cancel.
        precise float net = float(lowOpen) * faces[0][axis] - float(highOpen) * faces[1][axis];
        equation.inflow += net;
    }
    if (hasSolids() && params.solveKind != kWeighingSolve)
        equation.inflow += kFullyOpen * cuts[cell].inflow;

    bool isAtSurface = equation.gas != kWater;
    // Beside a gas, a low density is only the surface (Kugelstadt et al. 2019).
    residual[cell] = params.volumeGain * clamp(excessIn(at, cell), isAtSurface ? 0.0 : -0.5, 0.5);

    uint past = pastContents[cell];
    float freshness = isAtSurface && equation.gas != kVapour ? 1.0 : freshnessOf(past);
    uint gas = freshness > 0.0 ? kAir : kVapour;
    bool isReleased = params.solveKind <= kRepeatedSolve &&
                      releaseFromWalls(equation, at, cell, faces, gas == kAir ? 0.0 : params.vapourPressure);
    anchor(equation, at, cell);
    // A cell that a wall has let go of has the gas in it already.
    contents[cell] = contentsOf((isReleased ? gas | kReleased : kWater) | (isAtSurface ? kAtSurface : 0), freshness);

    convergence[cell] = (equation.inflow / closingSeconds() + equation.known) / kFullyOpen;
    closingPressure[cell] = params.solveKind == kJoltSolve ? 0.0 : pastPressure[cell];
    rows[cell] = packRow(equation.row);
}

void main()
{
    if (groupIndex() == 0 && THREAD > 0 && THREAD < kMaxLevels)
        state.listSizes[kLiquidBlocks + THREAD] = 0; // coarsening lists those levels' blocks afresh

    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(GRID, at);
        spreading[cell] = 0.0;
        if (isLiquid(cell)) {
            setUpLiquid(at, cell);
            blockHasLiquid[nearBlocks[entry]] = 1;
        } else {
            uint phase = phaseOf(pastContents[cell]);
            rows[cell] = uvec2(0);
            closingPressure[cell] = 0.0;
            contents[cell] = contentsOf(phase, float(phase == kAir || phase == kVoid));
        }
    }
}
