// Gives the faces in solids that particles sample the flow of the open ones round them, less its part into the
// solid. So water slips along a slope as it does along a wall.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "../surface/contents.glsl"
#include "../transfer/flow.glsl"
#include "bodies.glsl"

BUFFER(3, readonly, uint, nearBlocks);

/// A face that is less open than this has far more particles round it than it lets water through, and its own
/// pressure difference is mostly rounding. It takes the flow round it, the more the narrower it is.
#define kNarrow params.tune2.y

/// The mean flow of the open faces of one axis round a place, and their mean offset from it. False if there are
/// none.
bool findMeanFlow(ivec3 at, vec3 place, int axis, out vec4 mean, out vec3 offset)
{
    mean = vec4(0);
    vec4 offsets = vec4(0);
    for (uint i = 0; i < 27; ++i) {
        ivec3 other = at + unflatten(i, ivec3(3)) - 1;
        int cell = cellIndex(GRID, other);
        float open = faceOpenness(cell, axis) / float(kFullyOpen) - kNarrow;
        if (open <= 0.0 || faceVelocity[planeIndex(axis, cell)] == kNoVelocity)
            continue;
        vec3 apart = faceMiddle(other, axis) - place;
        float weight = open / (dot(apart, apart) * dot(apart, apart));
        mean += weight * flowOf(planeIndex(axis, cell));
        offsets += weight * vec4(apart, 1);
    }
    mean /= max(offsets.w, 1e-9);
    offset = offsets.xyz / max(offsets.w, 1e-9);
    return offsets.w > 0.0;
}

/// A solid holds the liquid that lies on this point of its surface, unless it has let go. Water that merely passes
/// an edge is not held by the side round the corner.
bool isHeld(vec3 surface, vec3 normal)
{
    bool isWet = false;
    for (float height = 0.1; height < 1.0; height += 0.5) {
        int cell = cellIndex(GRID, ivec3(clampToTank(surface + height * normal)));
        if (isLiquid(cell) && (contents[cell] & kReleased) != 0)
            return false;
        isWet = isWet || isLiquid(cell);
    }
    return isWet;
}

vec4 flowInSolid(ivec3 at, int axis, vec4 own)
{
    vec3 place = faceMiddle(at, axis);
    int body = nearestBody(cellIndex(GRID, at));
    vec3 normal = normalAt(body, place);
    vec3 wall = surfaceVelocity(body, place, normal);

    vec4 along = own;
    vec4 outwards = vec4(0); // relative to the surface
    float height = 0.0;      // of the faces that it is taken from, above this one
    float ownOutwards = 0.0;
    for (int other = 0; other < 3; ++other) {
        if (other != axis && abs(normal[other] * normal[axis]) < 1e-3)
            continue;
        vec4 mean;
        vec3 offset;
        if (!findMeanFlow(at, place, other, mean, offset)) {
            if (other != axis)
                continue;
            mean = own;
        }
        float kicked = other == axis ? own[kVelocity] - own[kKick] + mean[kKick] : mean[kVelocity];
        ownOutwards += normal[other] * (kicked - wall[other]);
        outwards += normal[other] * (mean - vec4(wall[other], 0, 0, 0));
        height += normal[other] * normal[other] * dot(offset, normal);
        along = other == axis ? mean : along;
    }

    vec4 flow = along;
    float apart = distanceTo(body, place);
    float travel = along[kVelocity] + along[kDrift];
    if (isHeld(place - apart * normal, normal)) {
        flow[kKick] -= normal[axis] * ownOutwards * (params.tune.z > 1.0 ? pow(abs(normal[axis]), params.tune.z) : params.tune.z);
    }
    flow[kVelocity] = own[kVelocity] - own[kKick] + flow[kKick];
    flow[kDrift] = travel - flow[kVelocity];
    return flow;
}

void main()
{
    if (solveIsPending())
        return;
    FOR_EACH_NEAR_CELL(at)
    for (int axis = 0; axis < 3 && isInside(GRID, at); ++axis) {
        int cell = cellIndex(GRID, at);
        int face = planeIndex(axis, cell);
        float trust = max((faceOpenness(cell, axis) / float(kFullyOpen) - params.tune2.w) / (kNarrow - params.tune2.w), 0.0);
        if (at[axis] == 0 || trust >= 1.0 || faceVelocity[face] == kNoVelocity)
            continue;
        vec4 flow = mix(flowInSolid(at, axis, flowOf(face)), flowOf(face), trust);
        faceVelocity[face] = flow[kVelocity];
        faceKick[face] = flow[kKick];
        faceAcceleration[face] = flow[kAcceleration];
        faceDrift[face] = flow[kDrift];
    }
}
