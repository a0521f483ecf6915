// Sets up the rows of the viscous solve.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"
#include "faces.glsl"

#include "drags.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, readonly, float, fullDensity);
BUFFER(6, writeonly, float, stressChange);

float scatteredVelocity(int face)
{
    return faceVelocity[face];
}

/// A cell's share of water, that times its eddies' viscosity, and 1, each times its room.
vec3 weighed(int cell)
{
    return (fullDensity[cell] + 1e-6) * vec3(wetness[cell].x * vec2(1, wetness[cell].y), 1);
}

/// Of the strain between a face and the one before it along an axis. It counts only if all the faces that it
/// is taken from are solved for, and no thin wall parts them.
float linkOf(int cell, int axis, int along)
{
    int other = cellBefore(cell, along);
    if (!isSolvedFor(axis, cell) || !isSolvedFor(axis, other))
        return 0.0;
    if (along == axis)
        return 2.0 * wetness[other].x * (params.diffusion + wetness[other].y);
    int beside = cellBefore(cell, axis);
    if (!isSolvedFor(along, cell) || !isSolvedFor(along, beside) || !seesAlong(cell, along, -1) ||
        !seesAlong(beside, along, -1) || !seesAlong(cell, axis, -1) || !seesAlong(other, axis, -1))
        return 0.0;
    precise vec3 sum =
        (weighed(cell) + weighed(cellBefore(other, axis))) + (weighed(other) + weighed(beside));
    return (params.diffusion * sum.x + sum.y) / sum.z;
}

void setUpFace(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int face = planeIndex(axis, cell);
    vec4 row = vec4(0);
    float diagonal = 0.0;
    if (isSolvedFor(axis, cell)) {
        float links[6];
        [[dont_unroll]] for (int side = 0; side < 6; ++side) {
            links[side] = linkOf(cellWithFace(cell, side), axis, side / 2);
            diagonal += links[side];
        }
        Site site = siteOf(at, axis);
        int solid;
        vec2 drags = vec2(dragOfSides(site), dragOfSolids(site, links, solid));
        stressFaces[face].sideDrag = drags.x;
        stressFaces[face].solidDrag = drags.y;
        stressFaces[face].solid = drags.y > 0.0 ? solid : -1;
        row = vec4(links[0], links[2], links[4], stressFaces[face].mass + drags.x + drags.y);
    }
    stressRows[planeIndex(axis, cell)] = row;
    gains[planeIndex(axis, cell)] = row.w > 0.0 ? kJacobiShare / (row.w + diagonal) : 0.0;
    stressChange[face] = 0.0;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    [[dont_unroll]] for (int axis = 0; axis < 3 && isInside(GRID, at); ++axis)
        setUpFace(at, axis);
}
