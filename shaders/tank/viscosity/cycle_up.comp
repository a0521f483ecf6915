// Adds the next level's correction to a level, and smooths it. The finest also takes r·z.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "cycle.glsl"
#include "solve.glsl"

vec2 visit(ivec3 at, int cell, int axis)
{
    int row = planeIndex(axis, cell);
    vec2 both = guessAndRest(level, at, axis, level < params.stressLevels);
    preconditioned[row] = both.x + gains[row] * both.y;
    return vec2(residual[row] * preconditioned[row], 0);
}

void main()
{
    if (level == 0) {
        vec2 product;
        if (visitFaces(product))
            takeResidualDotZ(product.x);
        return;
    }
    ivec3 at;
    if (findCoarseCell(at)) [[dont_unroll]]
        for (int axis = 0; axis < 3; ++axis)
            if (gains[rowAt(level, at, axis)] > 0.0)
                visit(at, wholeIndex(params.levels[level], at), axis);
}
