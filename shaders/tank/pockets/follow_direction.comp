// The pockets' entries of the preconditioned residual, for its product with the matrix.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "follow.glsl"

BUFFER(6, readonly, float, blackPreconditioned);
BUFFER(7, readonly, float, residual);

float pressureOf(int cell)
{
    return params.eliminatesRed != 0 ? blackPreconditioned[cell >> 1] : residual[cell];
}

void main()
{
    followWater(0.0, sqrt(max(solve.residualSquared, 1e-30)));
}
