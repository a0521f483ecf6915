// W Kᵀz, for the product of the matrix with the preconditioned residual.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "accelerate.glsl"

BUFFER(4, readonly, float, blackPreconditioned);

float pressureOf(int cell)
{
    return blackPreconditioned[cell >> 1];
}

void main()
{
    accelerate(0.0);
}
