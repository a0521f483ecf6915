// Gives the cells on both sides of the surface the jump in pressure that its curvature makes. That is the
// flux of the surface's normal out of the cell. Through a wall, the contact angle gives the flux.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "smoothed.glsl"

BUFFER(7, writeonly, float, tension);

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

/// With as y how well the normals of its faces agree. In the middle of a sheet or a small drop they don't.
vec2 curvatureAt(ivec3 at)
{
    int cell = cellIndex(GRID, at);
    vec3 own = slopeAt(cell);
    float flux = 0.0;
    vec4 normals = vec4(0);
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
        normals += share * vec4(normal, 1);
    }
    float wall = kMostWall * unpackUnorm2x16(smoothed[cell]).y;
    return vec2(-flux / roomOf(at) - params.wetting * wall, length(normals.xyz) / max(normals.w, 1e-6));
}

bool isAcrossSurface(int cell, int side)
{
    return sharesAlong(cell, side / 2)[side % 2] > 0.0 && isLiquid(neighbourOf(cell, side)) != isLiquid(cell);
}

/// A liquid cell whose own is in doubt takes after the air beside it.
float curvatureOfSurface(ivec3 at)
{
    int cell = cellIndex(GRID, at);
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
    return clamp(mix(around.x / max(around.y, 1.0), own, trust), -kMostCurvature, kMostCurvature);
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    if (isInside(GRID, at))
        tension[cellIndex(GRID, at)] = params.tension * curvatureOfSurface(at);
}
