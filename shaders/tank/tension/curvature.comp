// Gives the cells on both sides of the surface its curvature, in the second plane. That is the flux of the
// surface's normal out of the cell. Through a wall, the contact angle gives the flux.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "smoothed.glsl"

#include "cohesion.glsl"

BUFFER(8, , float, faceAcceleration);

/// Of a ball one cell in radius.
const float kMostCurvature = 2.0;

float depthOfCell(int cell)
{
    return uintBitsToFloat(smoothed[planeIndex(2, cell)]);
}

/// A closed face mirrors the cell.
vec3 slopeAt(int cell)
{
    vec3 slope;
    float own = depthOfCell(cell);
    for (int axis = 0; axis < 3; ++axis) {
        vec2 shares = sharesAlong(cell, axis);
        vec2 rises =
            vec2(own - depthOfCell(cellBefore(cell, axis)), depthOfCell(cellAfter(cell, axis)) - own);
        slope[axis] = dot(shares, rises) / max(2.0 * max(shares.x, shares.y), 1e-6);
    }
    return slope;
}

/// Towards the nearest wall, if the smoothing reaches it.
vec3 wayToWall(ivec3 at)
{
    int cell = cellIndex(at);
    vec3 centre = vec3(at) + 0.5;
    vec3 apart = mix(vec3(kMaxClearance), min(centre, params.size - centre), areNearerSidesWalls(centre));
    float least = min(apart.x, min(apart.y, apart.z));
    if (isNearWall(cell) && sights[cell].apart < min(least, cuts[cell].clearance))
        return -awayFromWall(cell);
    if (hasSolids() && cuts[cell].clearance < least)
        return -normalAt(nearestBody(cell), centre);
    int axis = apart.y == least ? 1 : apart.x == least ? 0 : 2;
    return least < kMaxClearance ? mat3(sign(2.0 * centre[axis] - params.size[axis]))[axis] : vec3(0);
}

/// With as y how well the normals of its faces agree. In the middle of a sheet or a small drop they don't.
vec2 curvatureAt(ivec3 at)
{
    int cell = cellIndex(at);
    vec3 own = slopeAt(cell);
    float flux = 0.0;
    vec4 normals = vec4(0);
    vec3 openArea = vec3(0);
    [[dont_unroll]] for (int side = 0; side < 6; ++side) {
        int axis = side / 2;
        float share = sharesAlong(cell, axis)[side % 2];
        if (share == 0.0)
            continue;
        int other = neighbourOf(cell, side);
        float outwards = side % 2 * 2 - 1;
        vec3 normal = 0.5 * (own + slopeAt(other));
        normal[axis] = outwards * (depthOfCell(other) - depthOfCell(cell));
        normal /= max(length(normal), 1e-6);
        flux += share * outwards * normal[axis];
        openArea[axis] += share * outwards;
        normals += share * vec4(normal, 1);
    }
    float wall = kMostWall * unpackSnorm2x16(smoothed[planeIndex(0, cell)]).y;
    // A film that lies along a wall doesn't meet it, and its normal goes on into the wall.
    vec3 normal = normals.xyz / max(length(normals.xyz), 1e-6);
    float film = smoothstep(0.85, 0.98, dot(normal, wayToWall(at)));
    return vec2((film * dot(openArea, normal) - flux) / roomOf(at) - (1.0 - film) * wall,
                length(normals.xyz) / max(normals.w, 1e-6));
}

bool isAcrossSurface(int cell, int side)
{
    return sharesAlong(cell, side / 2)[side % 2] > 0.0 && isLiquid(neighbourOf(cell, side)) != isLiquid(cell);
}

/// A liquid cell whose own is in doubt takes after the air beside it. It is 0 only away from the surface.
float curvatureOfSurface(ivec3 at)
{
    int cell = cellIndex(at);
    uint sides = 0;
    for (int side = 0; side < 6; ++side)
        sides |= uint(isAcrossSurface(cell, side)) << side;
    if (sides == 0)
        return 0.0;
    float own = 0.0;
    float trust = 0.0;
    vec2 around = vec2(0);
    [[dont_unroll]] for (int side = -1; side < 6 && trust < 1.0; ++side) {
        if (side >= 0 && (sides >> side & 1) == 0)
            continue;
        vec2 found = curvatureAt(side < 0 ? at : at + neighbourOffset(side));
        if (side < 0) {
            own = found.x;
            trust = isLiquid(cell) ? smoothstep(0.75, 0.9, found.y) : 1.0;
        } else {
            around += vec2(found.x, 1);
        }
    }
    float curvature = clamp(mix(around.x / max(around.y, 1.0), own, trust), -kMostCurvature, kMostCurvature);
    return curvature == 0.0 ? 1e-20 : curvature;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(at);
        smoothed[planeIndex(1, cell)] = floatBitsToUint(curvatureOfSurface(at));
        for (int axis = 0; axis < 3 && !isLiquid(cell); ++axis)
            faceAcceleration[planeIndex(axis, cell)] += cohesionAt(at, axis);
    }
}
