// Makes the rows of one level from the finer one. The merged faces are twice as far apart.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "levels.glsl"

void main()
{
    ivec3 at;
    if (!findCoarseCell(at))
        return;
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        vec4 row = vec4(0);
        float high = 0.0;
        [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
            ivec3 child = 2 * at + cornerOf(corner);
            if (!isInside(params.levels[level - 1], child) || gains[rowAt(level - 1, child, axis)] == 0.0)
                continue;
            row += stressRows[rowAt(level - 1, child, axis)] * vec4(0.5 * vec3(1 - cornerOf(corner)), 1);
            for (int along = 0; along < 3; ++along)
                high +=
                    cornerOf(corner)[along] == 1 ? 0.5 * linkAt(level - 1, child, axis, 2 * along + 1) : 0.0;
        }
        stressRows[rowAt(level, at, axis)] = row;
        gains[rowAt(level, at, axis)] = row.w > 0.0 ? kJacobiShare / (dot(row, vec4(1)) + high) : 0.0;
    }
}
