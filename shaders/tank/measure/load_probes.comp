// Sums the loads that the grid's kicks put on the tank's sides, on each solid, and on the water itself.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../group_sum.glsl"
#include "../open_sides.glsl"
#include "face_loads.glsl"
#include "impulses.glsl"

#include "../solids/areas.glsl"
#include "../solids/near_solids.glsl"

BUFFER(5, readonly, uint, nearness);
BUFFER(6, writeonly, Load, loads);

vec3 pivot;
/// A column for the closing kick, and one for the next opening one.
mat2x3 force;
mat2x3 moment;

void addLoad(vec3 place, vec3 direction, vec2 sizes)
{
    force += outerProduct(direction, sizes);
    moment += outerProduct(cross(place - pivot, direction), sizes);
}

/// The weight of the water over a point of a wall that faces down, in a cell whose centre is dry.
float headUnderRoof(int cell, vec3 area, vec3 toWall)
{
    vec3 up = vec3(params.up.xyz);
    int beneath = cellAbove(cell, -1);
    if (dot(area, up) <= 0.0 || !isLiquid(beneath) || !sees(cell, -params.up.xyz))
        return 0.0;
    return weightAlongUp() * max(min(wayToSurface(beneath, cell) - 1.0, 0.0) - dot(toWall, up), 0.0);
}

/// `area` points into the wall. From the cell's centre to there the pressure is hydrostatic.
void addPressure(ivec3 at, vec3 area, vec3 toWall)
{
    int cell = cellIndex(at);
    addLoad(vec3(at) + 0.5 + toWall, area,
            isLiquid(cell) ? potentials(cell).xy + dot(params.gravity.xyz, toWall) * kickedShares()
                           : gasPressures(cell) + headUnderRoof(cell, area, toWall) * kickedShares());
    if (params.tension != 0.0 &&
        (bearer >= kFirstSolid || kindOfSide((bearer - kFirstSide) / 2, 0) != kMirrorSide))
        addLoad(vec3(at) + 0.5 + toWall, pullOfContactLine(cell, area), kickedShares());
}

/// The grid stops the water at a hole, but the real one goes on as a jet.
void addThrust(ivec3 at)
{
    int cell = cellIndex(at);
    if (bearer == kWaterItself || bearer == holes[cell].normal >> 24)
        addLoad(vec3(at) + 0.5, (bearer == kWaterItself ? -1.0 : 1.0) * holeNormal(cell),
                vec2(outflowOf(cell, closingPressure[cell]) * holes[cell].speed / params.cellSize));
}

/// The grid blurs a solid that is thinner than a cell, such as the toe of a beach, and so leaves some of the
/// side under it open. This is the share of a cell's open area in a side that its nearest obstacle covers.
float coveredShare(ivec3 at, int axis, int high)
{
    int cell = cellIndex(at);
    if (!hasSolids() || cuts[cell].clearance > 1.5 || bodies[nearestBody(cell)].level.w != 0.0)
        return 0.0;
    vec3 inwards = mat3(1 - 2 * high)[axis];
    vec2 open = vec2(0); // over the covered part, and over all
    [[dont_unroll]] for (int i = 0; i < 16; ++i) {
        vec2 offset = vec2(i % 4, i / 4) * 0.5 - 0.75;
        vec3 place = vec3(at) + 0.5 + mat3(offset.x)[(axis + 1) % 3] + mat3(offset.y)[(axis + 2) % 3];
        place[axis] = high * params.size[axis];
        bool isCovered = distanceTo(nearestBody(cell), clampToTank(place)) < 0.0;
        [[dont_unroll]] for (float height = 0.0625; height < 1.0; height += 0.125)
            if (distanceTo(nearestBody(cell), clampToTank(place + height * inwards)) > 0.0)
                open += vec2(isCovered, 1) * (1.0 - abs(offset.x)) * (1.0 - abs(offset.y)) * (1.0 - height);
    }
    return open.y > 0.0 ? open.x / open.y : 1.0;
}

void addPressureOnSide(ivec3 at, int axis, int high)
{
    if (at[axis] != high * (GRID.cells[axis] - 1))
        return;
    float area = areaInSide(at, axis, high);
    float covered = area > 0.0 && kindOfSide(axis, high) == kWallSide ? coveredShare(at, axis, high) : 0.0;
    vec3 outwards = mat3(2 * high - 1)[axis];
    addPressure(at, area * (bearer >= kFirstSolid ? covered : 1.0 - covered) * outwards,
                (high == 0 ? 0.5 : spansOf(at)[axis] - 0.5) * outwards);
}

void addPressures(ivec3 at)
{
    int cell = cellIndex(at);
    int body = bearer - kFirstSolid;
    [[dont_unroll]] for (int side = 0; side < 6; ++side)
        if (body >= 0 ? nearestBody(cell) == body : bearer == kFirstSide + side)
            addPressureOnSide(at, side / 2, side % 2);
    if (body < 0)
        return;
    vec3 area = areaOf(body, at);
    vec3 centre = vec3(at) + 0.5;
    if (area != vec3(0) && phaseOf(contents[cell]) != kNothing)
        addPressure(at, area, isThin(body) ? vec3(0) : -normalAt(body, centre) * distanceTo(body, centre));
    // The pressures at the centres hold the water that the faces stand for. A thin wall holds the rest.
    if (isThin(body) && isLiquid(cell))
        addLoad(middleOfSlabs(at), slabsOf(body, at) * params.gravity.xyz, kickedShares());
}

#include "seam_loads.glsl"

bool mayLoad(ivec3 origin)
{
    if (bearer >= kFirstSolid)
        return distanceTo(bearer - kFirstSolid, vec3(origin) + 0.5 * kBlockSide) < kBlockSide + kMaxClearance;
    if (bearer == kWaterItself)
        return true;
    int axis = (bearer - kFirstSide) / 2;
    return (bearer - kFirstSide) % 2 == 0 ? origin[axis] == 0
                                          : origin[axis] + kBlockSide + kMaxClearance > GRID.cells[axis];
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
        if (nearness[block] == kFarBlock || !mayLoad(origin))
            continue;
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(origin, i);
            if (has(kFreeBodies) && bearer != kWaterItself && isInside(GRID, at))
                addSeams(block, at);
            if (bearer != kWaterItself && isInside(GRID, at))
                addPressures(at);
            if (isInside(GRID, at) && hasHole(cellIndex(at)))
                addThrust(at);
            for (int axis = 0; axis < 3 && holdsFaces(at); ++axis)
                addFace(at, axis);
        }
    }
    Load load = Load(sumsOverGroup(force), sumsOverGroup(moment));
    if (THREAD == 0)
        loads[groupIndex()] = load;
}
