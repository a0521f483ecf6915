// Sums the water's load on each free body, and fits the level of still water to the pressure on it.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SUMS 23
#include "../common.glsl"
#include "../measure/face_loads.glsl"
#include "body_sums.glsl"

#include "areas.glsl"

BUFFER(5, readonly, uint, nearness);

/// A seam that leaves less room than this round it is too tight for those cells to stand for it.
const float kLeastSay = 0.5;

/// Indices of the sums.
const int kClosing = 0;
const int kOpening = 6;
const int kExcess = 12; ///< of the pressure over that of the still water
const int kSlope = 13;  ///< of that, as the level sinks
const int kWet = 14;
const int kBeside = 15;
const int kSay = 16; ///< of the cells at the sides
const int kHidden = 17;

void addForce(Six direction, vec2 sizes)
{
    addTerms(kClosing, direction * sizes.x);
    addTerms(kOpening, direction * sizes.y);
}

/// Only friction spins a round shape.
void addLoad(vec3 place, vec3 direction, vec2 sizes)
{
    int body = bearer - kFirstSolid;
    sizes *= FLOATER.resolved;
    addForce(params.forces.wallFriction > 0.0
                 ? Six(direction, cross(place - bodies[body].pivot.xyz, direction))
                 : pressingAt(body, place, direction),
             sizes);
}

/// One step of Newton's method. The dry cells just over the level make it a careful one.
void fitLevel(int body, ivec3 at, float say, float pressure)
{
    const float kCarefulCells = 3.0;
    bool isWet = isLiquid(cellIndex(at));
    float head = headAt(body, vec3(at) + 0.5);
    float gravity = length(params.gravity.xyz);
    terms[kExcess] += say * (pressure - (isWet          ? head
                                         : isThin(body) ? max(head, 0.0)
                                                        : stillPressure(body, at)));
    if (isWet || head > (params.solveKind == kWeighingSolve ? 0.0 : -kCarefulCells * gravity))
        terms[kSlope] += say * gravity;
    terms[kSay] += isAtSide(at) ? say : 0.0;
}

void addCell(int body, ivec3 at)
{
    int cell = cellIndex(at);
    vec3 area = areaOf(body, at);
    if (isThin(body) && isNearWall(cell))
        addForce(weightOfSlabs(body, FLOATER.lift, at), kickedShares());
    if (area == vec3(0))
        return;
    vec2 pressures = isLiquid(cell) ? potentials(cell).xy : gasPressures(cell);
    addForce(jacobianAt(PATCH.floater, at),
             pressures - pressureInLift(body, FLOATER.lift, at) * kickedShares());
    if (params.tension != 0.0)
        addForce(pressingAt(body, vec3(at) + 0.5, pullOfContactLine(cell, area)),
                 FLOATER.resolved * kickedShares());
    if (!isWithinWall(at))
        addTerms(kHidden, -pressingAt(body, vec3(at) + 0.5, area));
    terms[kWet] += isLiquid(cell) ? length(area) : 0.0;
    terms[kBeside] += float(isBesideSolid(body, at));
    fitLevel(body, at, length(area) * sayOfCell(body, at),
             params.solveKind == kWeighingSolve ? pressures.x : pressures.y);
}

void main()
{
    if (groupIndex() >= params.patchCount)
        return;
    startTerms();
    bearer = kFirstSolid + FLOATER.solid;
    [[dont_unroll]] for (int i = 0; i < 2; ++i) {
        ivec3 at = pairInPatch() + ivec3(i, 0, 0);
        int cell = cellIndex(at);
        if (!holdsFaces(at) || (cuts[cell].clearance >= kMaxClearance && !isThin(FLOATER.solid)))
            continue;
        if (isInside(GRID, at))
            addCell(FLOATER.solid, at);
        [[dont_unroll]] for (int axis = 0; axis < 3 && nearness[PATCH.block] == kNearBlock; ++axis)
            addFace(at, axis);
    }
    if (!finishBodySums() || THREAD >= 6)
        return;
    RESPONSE.closing[THREAD] = bodySums[kClosing + THREAD] + shearOnBody(THREAD);
    RESPONSE.opening[THREAD] = bodySums[kOpening + THREAD] + shearOnBody(THREAD);
    RESPONSE.hidden[THREAD] =
        bodySums[kSay] > 0.0 ? bodySums[kHidden + THREAD] / max(bodySums[kSay], kLeastSay) : 0.0;
    if (THREAD != 0)
        return;
    RESPONSE.rise = bodySums[kSlope] > 0.0 ? bodySums[kExcess] / bodySums[kSlope] : 0.0;
    RESPONSE.wetArea = bodySums[kWet];
    RESPONSE.isBesideSolid = uint(bodySums[kBeside] > 0.0);
    RESPONSE.isJolt = uint(params.solveKind == kJoltSolve);
}
