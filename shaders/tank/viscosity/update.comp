// Steps along the direction of the viscous solve, and tests for convergence.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "solve.glsl"

BUFFER(5, , float, residual);
BUFFER(6, readonly, float, direction);
BUFFER(8, readonly, float, directionImage);
BUFFER(9, , float, solution);

vec2 visit(ivec3 at, int cell, int axis)
{
    int face = planeIndex(axis, cell);
    solution[face] += solve.alpha * direction[face];
    float r = residual[planeIndex(axis, cell)] -= solve.alpha * directionImage[face];
    return vec2(r * r, 0);
}

void main()
{
    vec2 squared;
    if (visitFaces(squared))
        takeResidual(squared.x, solve.iterations + 1);
}
