// Gives a level what a Jacobi step leaves of the finer one's residual.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "cycle.glsl"

void main()
{
    ivec3 at;
    if (!findCoarseCell(at))
        return;
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        int row = rowAt(level, at, axis);
        float sum = 0.0;
        [[dont_unroll]] for (int corner = 0; corner < 8 && gains[row] > 0.0; ++corner) {
            ivec3 child = 2 * at + cornerOf(corner);
            if (isInside(params.levels[level - 1], child) && gains[rowAt(level - 1, child, axis)] > 0.0)
                sum += guessAndRest(level - 1, child, axis, false).y;
        }
        residual[row] = sum;
    }
}
