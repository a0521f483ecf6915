// The next direction p = z + βp of the viscous solve, its image q = Az + βq, and the step length.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "solids.glsl"
#include "solve.glsl"
#include "stress.glsl"

BUFFER(5, readonly, float, preconditioned);
BUFFER(6, , float, direction);
BUFFER(8, , float, directionImage);

float entryAt(int axis, int cell)
{
    return preconditioned[planeIndex(axis, cell)];
}

vec2 visit(ivec3 at, int cell, int axis)
{
    int face = planeIndex(axis, cell);
    vec2 next = vec2(1, stressRows[planeIndex(axis, cell)].w) * entryAt(axis, cell);
    next.y += stressOn(axis, cell);
    if (has(kFreeBodies) && stressFaces[face].solid >= 0)
        next.y -= stressFaces[face].solidDrag * yieldOf(stressFaces[face].solid, at, axis);
    if (solve.beta != 0.0)
        next += solve.beta * vec2(direction[face], directionImage[face]);
    direction[face] = next.x;
    directionImage[face] = next.y;
    return vec2(next.x * next.y, 0);
}

void main()
{
    vec2 curvature;
    if (visitFaces(curvature))
        takeCurvature(curvature.x);
}
