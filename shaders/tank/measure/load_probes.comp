// Sums the loads that the grid's kicks put on the tank's sides, on each solid, and on the water itself.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../drains/holes.glsl"
#include "../group_sum.glsl"
#include "../pressure/gradient.glsl"
#include "../solids/bodies.glsl"
#include "../transfer/flow.glsl"
#include "impulses.glsl"

#include "../pressure/local_forces.glsl"

BUFFER(4, readonly, float, faceMass);
BUFFER(5, readonly, uint, nearness);
BUFFER(6, writeonly, Load, loads);

int bearer;
vec3 pivot;
/// A column for the closing kick, and one for the next opening one.
mat2x3 force;
mat2x3 moment;

float scatteredVelocity(int face)
{
    return faceVelocity[face] == kNoVelocity ? kNoVelocity : faceVelocity[face] - faceKick[face];
}

void addLoad(vec3 place, vec3 direction, vec2 sizes)
{
    force += outerProduct(direction, sizes);
    moment += outerProduct(cross(place - pivot, direction), sizes);
}

/// `area` points into the wall. From the cell's centre to there the pressure is hydrostatic.
void addPressure(ivec3 at, vec3 area, vec3 toWall)
{
    int cell = cellIndex(GRID, at);
    addLoad(vec3(at) + 0.5 + toWall, area,
            isLiquid(cell) ? potentials(cell).xy + dot(params.gravity.xyz, toWall) * kickedShares()
                           : gasPressure(cell) * kickedShares());
}

/// The pressures at the centres hold the water that the faces stand for. A thin wall holds the rest.
void addThinWall(ivec3 at, int body)
{
    int cell = cellIndex(GRID, at);
    vec3 own = vec3(equal(ivec3(wallAlong(cell, 0), wallAlong(cell, 1), wallAlong(cell, 2)), ivec3(body)));
    addPressure(at, own * foldedAreas(cell)[0], vec3(0));
    if (isLiquid(cell))
        addLoad(vec3(at) + 0.5 - 0.5 * sights[cell].apart * awayFromWall(cell),
                own * foldsFrom(cell, kSlabs) * volumeOf(at) * params.gravity.xyz, kickedShares());
}

/// The grid stops the water at a hole, but the real one goes on as a jet.
void addThrust(ivec3 at)
{
    int cell = cellIndex(GRID, at);
    if (bearer == kWaterItself || bearer == holes[cell].normal >> 24)
        addLoad(vec3(at) + 0.5, (bearer == kWaterItself ? -1.0 : 1.0) * holeNormal(cell),
                vec2(outflowOf(cell, closingPressure[cell]) * holes[cell].speed / params.cellSize));
}

void addPressures(ivec3 at)
{
    int cell = cellIndex(GRID, at);
    if (bearer >= kFirstSolid) {
        int body = bearer - kFirstSolid;
        if (isThin(body)) {
            if (isNearWall(cell) && phaseOf(contents[cell]) != kNothing)
                addThinWall(at, body);
            return;
        }
        vec3 other = unpackSnorm4x8(cuts[cell].other).xyz * faceAreasOf(at);
        vec3 folded = isNearWall(cell) ? foldedAreas(cell)[1] : vec3(0);
        vec3 area = nearestBody(cell) == body        ? solidArea(cell) + folded - other
                    : cuts[cell].other >> 24 == body ? other
                                                     : vec3(0);
        if (area != vec3(0) && phaseOf(contents[cell]) != kNothing)
            addPressure(at, area, normalize(area) * distanceTo(body, vec3(at) + 0.5));
        return;
    }
    int high = int(bearer == kHighSides);
    for (int axis = 0; axis < 3; ++axis) {
        if (at[axis] != high * (GRID.cells[axis] - 1))
            continue;
        int face = cellAlong(cell, axis, high);
        float wetted = has(kThinWalls) ? sharesOf(sights[face].faces)[axis]
                       : hasSolids()   ? sharesOf(cuts[face].faces)[axis]
                                       : sharesOf(packShares(faceAreasOf(at)))[axis];
        vec3 outwards = mat3(2 * high - 1)[axis];
        addPressure(at, wetted * outwards, (high == 0 ? 0.5 : spansOf(at)[axis] - 0.5) * outwards);
    }
}

/// The force on the particles round a face, less what the cells' pressure and `outside` account for. Near a
/// wall it is the wall's: that stops the half cell of water in front of it, and water that is denser than the
/// grid takes it for.
vec2 unmatchedForce(int cell, int axis, vec2 kicks, vec2 outside)
{
    float mass = faceMass[planeIndex(axis, cell)];
    vec3 gradient;
    if (findGradient(cell, axis, gradient)) {
        float span = wetSpan(cell, axis);
        vec2 matched = min(span, 1.0 + kLeastDepth) * outside - span * gradient.xy;
        return mass * kicks - matched * faceOpenness(cell, axis) / fullyOpen();
    }
    return mass * (findGradientAround(cell, axis, gradient) ? kicks : kicks - outside);
}

/// The thin body that is nearer to a face than any thick one, or -1. `away` is the axis itself if the next
/// face along it is closed.
int wallAtFace(int cell, int axis, inout float clearance, out vec3 away)
{
    int before = cellBefore(cell, axis);
    bool isLast = !seesAlong(cell, axis, 1) || !seesAlong(before, axis, -1);
    cell = seesAlong(before, axis, -1) ? cell : before;
    if (!isNearWall(cell) || (sights[cell].apart >= clearance && !isLast))
        return -1;
    clearance = sights[cell].apart;
    away = isLast ? mat3(1)[axis] : awayFromWall(cell);
    return isLast ? wallAlong(cell, axis) : nearestWall(cell);
}

void addFace(ivec3 at, int axis)
{
    int cell = cellIndex(GRID, at);
    int face = planeIndex(axis, cell);
    vec3 place = faceMiddle(at, axis);
    float clearance = hasSolids() ? cuts[cell].clearance : kMaxClearance;
    int solid = clearance < kMaxClearance ? nearestBody(cell) : -1;
    vec3 away;
    int wall = has(kThinWalls) ? wallAtFace(cell, axis, clearance, away) : -1;
    solid = wall >= 0 ? wall : solid;
    int side = 2 * at[axis] < GRID.cells[axis] ? kLowSides : kHighSides;
    if (faceVelocity[face] == kNoVelocity ||
        (bearer >= kFirstSolid ? kFirstSolid + solid != bearer : bearer != kWaterItself && bearer != side))
        return;

    vec2 local = params.hasForces != 0 ? localForces(at, axis) : vec2(0);
    vec2 kicks = vec2(2.0 * faceKick[face] / params.dt, faceAcceleration[face]);
    vec2 outside = (params.gravity[axis] + local.y) * kickedShares();
    vec2 friction = local.x * kickedShares();
    if (bearer == kWaterItself) {
        addLoad(place, mat3(1)[axis], faceMass[face] * (kicks - outside));
        return;
    }
    if (clearance < 1.0 == bearer >= kFirstSolid)
        addLoad(place, mat3(1)[axis], -faceMass[face] * friction);

    // The rest goes to the nearer of a solid and the side that the face looks at, as far as it is square to
    // them.
    float toSide = min(at[axis], GRID.cells[axis] - at[axis]);
    vec3 normal = vec3(0);
    if (wall >= 0 ? toSide > 0.0 && toSide + 0.5 > clearance
                  : solid >= 0 && toSide > max(distanceTo(solid, place), 0.0))
        normal = wall >= 0 ? away : normalAt(solid, place);
    vec3 borne = bearer >= kFirstSolid
                     ? normal[axis] * normal
                     : mat3(toSide < kMaxClearance ? 1.0 - normal[axis] * normal[axis] : 0.0)[axis];
    if (borne != vec3(0))
        addLoad(place, borne, -unmatchedForce(cell, axis, kicks, outside + friction));
}

bool mayLoad(ivec3 origin)
{
    if (bearer >= kFirstSolid)
        return distanceTo(bearer - kFirstSolid, vec3(origin) + 0.5 * kBlockSide) < kBlockSide + kMaxClearance;
    return bearer == kWaterItself || any(equal(origin, ivec3(0))) ||
           any(greaterThan(origin + kBlockSide + kMaxClearance, GRID.cells.xyz));
}

/// Every thread must call it. Only thread 0 gets the sums.
vec4[2] sumsOverGroup(mat2x3 terms)
{
    vec4 sums[2] = {vec4(0), vec4(0)};
    for (int axis = 0; axis < 3; ++axis) {
        vec2 sum = sumOverGroup(transpose(terms)[axis]);
        sums[0][axis] = sum.x;
        sums[1][axis] = sum.y;
        barrier();
    }
    return sums;
}

void main()
{
    int blocks = GRID.blocks.x * GRID.blocks.y * GRID.blocks.z;
    int groups = min(blocks, kLoadGroups);
    bearer = int(groupIndex()) / groups;
    if (bearer >= kFirstSolid + params.solidCount)
        return;
    pivot = bearer < kFirstSolid ? tankPivot() : bodies[bearer - kFirstSolid].pivot.xyz;
    force = moment = mat2x3(0);
    // The blocks go in a fixed order, which the list of near ones lacks.
    for (uint block = groupIndex() % groups; block < blocks; block += groups) {
        ivec3 origin = blockOrigin(GRID, block);
        if (nearness[block] != kNearBlock || !mayLoad(origin))
            continue;
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(origin, i);
            if (bearer != kWaterItself && isInside(GRID, at))
                addPressures(at);
            if (isInside(GRID, at) && hasHole(cellIndex(GRID, at)))
                addThrust(at);
            for (int axis = 0; axis < 3 && holdsFaces(at); ++axis)
                addFace(at, axis);
        }
    }
    Load load = Load(sumsOverGroup(force), sumsOverGroup(moment));
    if (THREAD == 0)
        loads[groupIndex()] = load;
}
