// Sets up both solves: each liquid cell's row of the matrix, its divergence after forces and walls, and how
// crowded it is.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE kEquationsGroupSize
#define CONTENTS_ACCESS
#define HOLES_ACCESS
#define SIGHTS_ACCESS
#include "../common.glsl"
#include "../drains/holes.glsl"
#include "../open_sides.glsl"
#include "../solids/driving.glsl"
#include "../solids/near_solids.glsl"
#include "../solids/seams.glsl"
#include "forces.glsl"
#include "gas.glsl"
#include "rows.glsl"
#include "surplus.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, uvec2, rows);
BUFFER(5, writeonly, float, convergence);
/// The right-hand side of the volume solve.
BUFFER(6, writeonly, float, crowding);
BUFFER(7, writeonly, float, closingPressure);
BUFFER(8, writeonly, float, spreading);
BUFFER(9, writeonly, uint, blockHasLiquid);
BUFFER(10, , uint, keepsPage);
BUFFER(12, readonly, float, fullDensity);
BUFFER(13, readonly, float, pressureTrend);

/// A cell's equation as it is put together. The terms are in units of 1 / fullyOpen().
struct Equation
{
    WholeRow row;
    float inflow;
    float known;   ///< the pressures that the row's `air` ties it to, times their weights
    uint gas;      ///< the highest phase beside it
    bool isVented; ///< some of that gas is no pocket's
};

/// Along each axis, at the low face and the high one. A face that a thin wall closes takes the other's.
mat2x3 forcedVelocities(ivec3 at, int cell)
{
    mat2x3 faces;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        vec2 pair = vec2(forcedVelocity(cell, axis), forcedVelocity(cellAfter(cell, axis), axis));
        bvec2 areOpen = bvec2(seesAlong(cell, axis, -1) || faceOpenness(cell, axis) != 0,
                              seesAlong(cell, axis, 1) || faceOpenness(cellAfter(cell, axis), axis) != 0);
        if (!any(areOpen))
            pair = vec2(withForce(wallVelocity(at, cell)[axis], params.gravity[axis]));
        faces[0][axis] = areOpen.x ? pair.x : pair.y;
        faces[1][axis] = areOpen.y ? pair.y : pair.x;
    }
    return faces;
}

/// At the cell's centre, before gravity's closing kick.
vec3 meanVelocity(mat2x3 faces)
{
    return 0.5 * (faces[0] + faces[1]) - params.gravity.xyz * (closingSeconds() * kickedShares().x);
}

/// What a thin wall drives into the cell. The water passes the steps of its staircase, or they would be a
/// rough bed.
float wallInflow(ivec3 at, int cell, mat2x3 faces)
{
    vec3 area = foldedAreas(cell)[0];
    vec3 wall = wallVelocity(at, cell);
    float steps = roundEven(dot(area - wallArea(cell), wall - meanVelocity(faces)) / stepFlowUnit());
    sights[cell].stepFlow = int(steps);
    return steps * stepFlowUnit() - dot(area, wall);
}

/// The solid's across its surface, and the water's along it. It passes the faces that are shut to the solve,
/// or they would be a ramp at every edge that the water runs off.
vec3 slidingVelocity(ivec3 at, int cell, mat2x3 faces)
{
    vec3 solid = surfaceVelocity(nearestBody(cell), vec3(at) + 0.5, vec3(0));
    vec3 slip = meanVelocity(faces) - solid;
    vec3 area = solidArea(cell);
    return solid + slip - area * dot(area, slip) / max(dot(area, area), 1e-6);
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
    tie(equation, gasWeight(open, cell, neighbour),
        kickedShares().x * (pastPressure[neighbour] + jumpBetween(cell, neighbour)));
    equation.isVented = equation.isVented || !isInPocket(neighbour);
    equation.gas = max(equation.gas, phaseOf(pastContents[neighbour]));
    return 0;
}

/// Under suction a wall lets go of the water, if a gas can get between them. The water then moves as it does
/// at the surface. `area` points into the wall, which drives `inflow` into the cell.
bool releaseFrom(inout Equation equation, int cell, vec3 area, float inflow, mat2x3 faces, float gas)
{
    float leaving = -dot(area, mix(faces[0], faces[1], greaterThan(area, vec3(0)))) - inflow;
    float size = length(area);
    // Once free, it comes back only when the pressure would drive it into the wall.
    float grip = (pastContents[cell] & kReleased) != 0 ? leaving / (size * params.dt) : 0.0;
    if (size == 0.0 || leaving <= 0.0 || pastPressure[cell] + weightToWall(cell) - gas >= grip)
        return false;
    tie(equation, uint(4 * fullyOpen() * size + 0.5), gas);
    equation.inflow += fullyOpen() * leaving;
    return true;
}

/// The suction that it takes to draw air in between a wall and a liquid that wets it, or that is viscous.
float adhesion()
{
    return 2.0 * (params.tension * (1.0 + params.wetting) +
                  params.diffusion * params.cellSize / (params.dt * params.dt));
}

bool releaseFromWalls(inout Equation equation, ivec3 at, int cell, mat2x3 faces, float gas)
{
    bool isReleased = hasSolids() && cuts[cell].clearance < kMaxClearance &&
                      releaseFrom(equation, cell, solidArea(cell), solidInflow(at, cell), faces, gas);
    if (isNearWall(cell) && (sights[cell].hidden & kFaceNeighbours) != 0 &&
        releaseFrom(equation, cell, wallArea(cell), -dot(wallArea(cell), wallVelocity(at, cell)), faces, gas))
        isReleased = true;
    for (int axis = 0; axis < 3; ++axis) {
        int side = int(at[axis] == GRID.cells[axis] - 1) - int(at[axis] == 0);
        if (side != 0 && kindOfSide(axis, max(side, 0)) == kWallSide &&
            releaseFrom(equation, cell, mat3(side * openVolumeOf(cell) * faceAreasOf(at)[axis])[axis], 0.0,
                        faces, gas))
            isReleased = true;
    }
    return isReleased;
}

#include "../drains/orifice.glsl"

void passOpenSides(inout Equation equation, ivec3 at, mat2x3 faces)
{
    if (isAtInlet(at) && params.solveKind != kWeighingSolve)
        equation.inflow += fullyOpen() * areaInSide(at, 0, 0) * params.inletSpeed;
    for (int axis = 0; axis < 2; ++axis) {
        if (!isAtOpenSide(at, axis))
            continue;
        float open = round(fullyOpen() * areaInSide(at, axis, 1));
        float speed = faceVelocity[planeIndex(axis, cellAfter(cellIndex(at), axis))];
        equation.inflow -= open * faces[1][axis];
        tie(equation, uint(2.0 * open / wayToSide(at, axis) + 0.5),
            kickedShares().x * pressureOutside(at, axis, speed));
        if (open > 0.0 && depthOutside(at, axis) == 0.0) {
            equation.gas = kAir;
            equation.isVented = true;
        }
    }
}

/// With no gas anywhere, sealed water's pressure is known only up to a constant. Any body of water has a
/// corner that is closed on all three high sides, and the weakest tie there keeps its pressure from
/// wandering. In a tank that is full to the lid, a firm one makes the pressure zero in the highest corner.
void anchor(inout Equation equation, ivec3 at, int cell)
{
    ivec3 highest = ivec3(lessThan(params.gravity.xyz, vec3(0))) * (GRID.cells.xyz - 1);
    uvec3 low = equation.row.low;
    uvec3 high = equation.row.high;
    // A cell that is sunken in a flat face has narrow faces too, but they don't narrow further.
    bool isCorner = params.solidCount != 0 && equation.row.air == 0 &&
                    all(lessThan(2 * high, uvec3(fullyOpen()))) && all(lessThanEqual(8 * high, 7 * low));
    if (isCorner)
        tally.hasCorner = 1;
    if (at == highest && kindOfSide(0, 1) != kOpenSide && kindOfSide(1, 1) != kOpenSide &&
        tally.liquidCells == GRID.cells.x * GRID.cells.y * GRID.cells.z)
        tie(equation, 2 * fullyOpen(), 0.0);
    else if (isCorner && low.x + low.y + low.z + high.x + high.y + high.z >= fullyOpen() / 2)
        tie(equation, 1, params.solveKind == kJoltSolve ? 0.0 : pastPressure[cell]);
}

/// The water in a seam gives way to a change of pressure. The grid can't tell how it gets out, and would make
/// it a rigid link between a free body and what that touches.
void softenSeam(inout Equation equation, ivec3 at, int cell)
{
    float room = fullDensity[cell];
    int body = bodyWithSeamIn(at, room);
    if (body < 0)
        return;
    // No real seam is quite tight, so the narrowest leaks to the water round it, and holds no suction.
    float pressure =
        mix(max(headAt(body, vec3(at) + 0.5), 0.0), pastPressure[cell], min(room / kLeastRoom, 1.0));
    tie(equation, uint(4 * fullyOpen() * (0.5 - room)), kickedShares().x * pressure);
}

/// Where the solve starts from.
float firstGuess(int cell)
{
    return params.solveKind == kJoltSolve ? 0.0 : pastPressure[cell] + pressureTrend[cell];
}

void setUpLiquid(ivec3 at, int cell)
{
    Equation equation = Equation(WholeRow(uvec3(0), uvec3(0), 0), 0.0, 0.0, kWater, false);
    mat2x3 faces = forcedVelocities(at, cell);
    vec3 shut;
    uint allShut = 0;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int next = cellAfter(cell, axis);
        uint lowOpen = opennessFrom(cell, cellBefore(cell, axis), cell, axis);
        uint highOpen = opennessFrom(cell, next, next, axis);
        uint low = couple(equation, cell, cellBefore(cell, axis), lowOpen);
        uint high = couple(equation, cell, next, highOpen);
        equation.row.low[axis] = low;
        equation.row.high[axis] = high;
        // Contracted into a fused multiply-add, two equal fluxes would not cancel.
        precise float net = float(lowOpen) * faces[0][axis] - float(highOpen) * faces[1][axis];
        equation.inflow += net;
        uvec2 shutFaces = uvec2(faceOpenness(cell, axis) - lowOpen, faceOpenness(next, axis) - highOpen);
        shut[axis] = float(shutFaces.x) - float(shutFaces.y);
        allShut += shutFaces.x + shutFaces.y;
    }
    if (hasSolids() && params.solveKind != kWeighingSolve)
        equation.inflow += fullyOpen() * solidInflow(at, cell) +
                           (shut != vec3(0) ? dot(shut, slidingVelocity(at, cell, faces)) : 0.0);
    if (isNearWall(cell) && params.solveKind != kWeighingSolve)
        equation.inflow += fullyOpen() * wallInflow(at, cell, faces);

    if (has(kOpenSides))
        passOpenSides(equation, at, faces);

    bool isAtSurface = equation.row.air != 0;
    uint past = pastContents[cell];
    bool isBesideAir = equation.gas == kAir || equation.gas == kVoid;
    float freshness = isBesideAir ? 1.0 : freshnessOf(past);
    uint trapped = isBesideAir ? (equation.isVented ? 0 : kTrapped) : past & kTrapped;

    // Beside a gas, a low density is only the surface (Kugelstadt et al. 2019). At a solid, so it is a cell
    // further on.
    float room = hasSolids() ? fullDensity[cell] : 1.0;
    bool seesGas = isAtSurface || (room < 1.0 && cuts[cell].clearance < kSightReach && freshness > 0.5);
    crowding[cell] = surplusOf(cell, room, seesGas) * volumeOf(at);

    uint gas = freshness > 0.0 && trapped == 0 ? kAir : kVapour;
    bool isReleased =
        params.solveKind <= kRepeatedSolve &&
        releaseFromWalls(equation, at, cell, faces,
                         max(gas == kAir ? -adhesion() : params.vapourPressure, params.vapourPressure));
    if (hasHole(cell) && params.solveKind <= kRepeatedSolve)
        drain(equation, at, cell);
    anchor(equation, at, cell);
    if (has(kFreeBodies) && params.solveKind != kWeighingSolve)
        softenSeam(equation, at, cell);
    // Shut faces give way to a change of pressure, or cells that they cut off would have no solution.
    if (params.solveKind != kWeighingSolve && (past & kSunken) != 0)
        tie(equation, allShut, kickedShares().x * pastPressure[cell]);
    // A cell that a wall has let go of has the gas in it already.
    contents[cell] = contentsOf((isReleased ? gas | kReleased : kWater) | (isAtSurface ? kAtSurface : 0) |
                                    past & (kGap | kSunken) | trapped,
                                freshness);

    convergence[cell] = (equation.inflow / closingSeconds() + equation.known) / kRowUnit;
    closingPressure[cell] = firstGuess(cell);
    rows[cell] = packRow(equation.row);
}

/// The same in a tenth of the work, for a cell that has only whole, open faces to other liquid, as most do.
/// Returns false for any other.
bool setUpOpenWater(ivec3 at, int cell)
{
    bool isOpenWater =
        !hasSolids() && all(greaterThan(at, ivec3(0))) && all(lessThan(at, GRID.cells.xyz - 1));
    float inflow = 0.0;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int next = cellAfter(cell, axis);
        ivec2 faces = ivec2(planeIndex(axis, cell), planeIndex(axis, next));
        vec2 scattered = vec2(faceVelocity[faces.x], faceVelocity[faces.y]);
        bvec2 areLiquid = bvec2(isLiquid(cellBefore(cell, axis)), isLiquid(next));
        isOpenWater = isOpenWater && all(areLiquid) && all(notEqual(scattered, vec2(kNoVelocity)));
        vec2 forced = vec2(withForce(scattered.x, forceOn(faces.x, axis)),
                           withForce(scattered.y, forceOn(faces.y, axis)));
        precise float net = fullyOpen() * forced.x - fullyOpen() * forced.y;
        inflow += net;
    }
    uint past = pastContents[cell];
    float surplus = surplusOf(cell, 1.0, false);
    float guess = firstGuess(cell);
    if (!isOpenWater)
        return false;
    crowding[cell] = surplus;
    contents[cell] = contentsOf(kWater | past & (kGap | kTrapped), freshnessOf(past));
    convergence[cell] = inflow / closingSeconds() / kRowUnit;
    closingPressure[cell] = guess;
    rows[cell] = regularRow();
    return true;
}

uint whatKeepsPage(int cell)
{
    if (isLiquid(cell))
        return rawDensity[cell] == 0.0 ? kHoldsOtherThanAir : 0;
    uint past = pastContents[cell] & (kPhaseBits | kSunken | kTrapped);
    return past == kAir ? 0 : phaseOf(past) == kVapour ? kHoldsVapour : kHoldsOtherThanAir;
}

void main()
{
    if (groupIndex() == 0 && THREAD > 0 && THREAD < kMaxLevels)
        state.listSizes[kLiquidBlocks + THREAD] = 0; // coarsening lists those levels' blocks afresh
    if (groupIndex() == 0 && THREAD == 0)
        state.listSizes[kLinkedCells] = state.listSizes[kEdgeCells] = 0;

    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        mayMeetSolids = hasSolidsNear(nearBlocks[entry]);
        int cell = cellIndex(at);
        spreading[cell] = 0.0;
        if (isLiquid(cell)) {
            if (!setUpOpenWater(at, cell))
                setUpLiquid(at, cell);
            blockHasLiquid[nearBlocks[entry]] = 1;
        } else {
            uint phase = phaseOf(pastContents[cell]);
            rows[cell] = uvec2(0);
            closingPressure[cell] = 0.0;
            contents[cell] = contentsOf(phase | pastContents[cell] & (kSunken | kTrapped),
                                        float(phase == kAir || phase == kVoid));
        }
        uint held = whatKeepsPage(cell);
        if (held != 0 && held > keepsPage[nearBlocks[entry]])
            atomicMax(keepsPage[nearBlocks[entry]], held);
    }
}
