// How the free bodies yield to the preconditioned residual, for its product with the matrix.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "follow.glsl"

BUFFER(4, readonly, float, preconditioned);

float slipAt(ivec3 at, int cell, int axis)
{
    return preconditioned[planeIndex(axis, cell)];
}

void main()
{
    followFaces(0.0);
}
