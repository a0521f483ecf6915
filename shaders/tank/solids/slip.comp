// Gives the closed faces that particles sample the flow of the open ones round them, less its part into the
// solid. So water slips along a slope as it does along a wall.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "bodies.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, readonly, uint, released);
BUFFER(6, , vec2, flow);

/// The mean flow of the open faces of one axis round a place, with their velocity as z. False if there are
/// none.
bool findMeanFlow(ivec3 at, vec3 place, int axis, out vec3 mean)
{
    vec4 sum = vec4(0);
    for (uint i = 0; i < 27; ++i) {
        ivec3 other = at + unflatten(i, ivec3(3)) - 1;
        int cell = cellIndex(GRID, other);
        float open = faceOpenness(cell, axis);
        if (open == 0.0)
            continue;
        float scattered = faceVelocity[planeIndex(axis, cell)];
        if (scattered == kNoVelocity)
            continue;
        vec2 face = flow[planeIndex(axis, cell)];
        vec3 apart = vec3(other) + 0.5 - mat3(0.5)[axis] - place;
        float squared = dot(apart, apart);
        sum += vec4(face, face.y + params.flipBlend * scattered, 1) * (open / (squared * squared));
    }
    mean = sum.xyz / max(sum.w, 1e-9);
    return sum.w > 0.0;
}

/// Spray may leave a solid, and so may water that a roof has let go of. Other water is held to it.
bool mayLeave(ivec3 at)
{
    bool isHeld = false;
    for (uint i = 0; i < 27; ++i) {
        int cell = cellIndex(GRID, at + unflatten(i, ivec3(3)) - 1);
        if (!isLiquid(cell))
            continue;
        if (released[cell] != 0)
            return true;
        isHeld = true;
    }
    return !isHeld;
}

vec2 flowOfClosedFace(ivec3 at, int axis)
{
    vec3 place = vec3(at) + 0.5 - mat3(0.5)[axis];
    int body = nearestBody(cellIndex(GRID, at));
    Pose pose = bodies[body].before;
    vec3 normal = toTankDirection(pose, ownNormal(body, toOwnFrame(pose, place)));
    vec3 surface = surfaceVelocity(body, place, normal);
    float cellsPerSpeed = params.dt / params.cellSize;

    vec2 result = vec2(kNoVelocity);
    vec2 outwards = vec2(0); // relative to the surface, as travel and as velocity
    for (int other = 0; other < 3; ++other) {
        vec3 mean;
        if ((other != axis && abs(normal[other] * normal[axis]) < 1e-3) ||
            !findMeanFlow(at, place, other, mean))
            continue;
        outwards += normal[other] * (mean.xz - surface[other] * vec2(cellsPerSpeed, 1));
        result = other == axis ? mean.xy : result;
    }
    return result.x == kNoVelocity || (outwards.y > 0.0 && mayLeave(at)) ? result
                                                                         : result - normal[axis] * outwards;
}

void main()
{
    if (solveIsPending())
        return;
    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        FOR_SHARE_OF(i, kBlockCells)
        {
            ivec3 at = cellOfBlock(blockOrigin(GRID, nearBlocks[entry]), i);
            if (!isInside(GRID, at))
                continue;
            int cell = cellIndex(GRID, at);
            for (int axis = 0; axis < 3; ++axis)
                if (at[axis] > 0 && faceOpenness(cell, axis) == 0 &&
                    faceVelocity[planeIndex(axis, cell)] != kNoVelocity)
                    flow[planeIndex(axis, cell)] = flowOfClosedFace(at, axis);
        }
    }
}
