// Joins the sets of air cells from block to block.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 192
#include "../common.glsl"
#include "sets.glsl"

void main()
{
    if (tally.airSetCount == 0) // all air is the atmosphere already
        return;
    int axis = int(THREAD) / (kBlockSide * kBlockSide);
    ivec3 along = ivec3(mat3(1)[(axis + 1) % 3]);
    ivec3 across = ivec3(mat3(1)[axis]);
    ivec2 within = ivec2(THREAD, THREAD / kBlockSide) % kBlockSide;
    FOR_EACH_BLOCK(block)
    {
        ivec3 at = blockOrigin(GRID, block) + within.x * along + within.y * ivec3(mat3(1)[(axis + 2) % 3]);
        if (!isInside(GRID, at) || at[axis] == 0 || faceOpenness(cellIndex(at), axis) == 0)
            continue;
        uvec2 sets = uvec2(parentOf(at), parentOf(at - across));
        if (sets.x == kNoAir || sets.y == kNoAir || sets.x == sets.y)
            continue;
        // Most faces join what the one before them does.
        if (within.x == 0 || faceOpenness(cellIndex(at - along), axis) == 0 ||
            sets != uvec2(parentOf(at - along), parentOf(at - along - across)))
            join(sets.x, sets.y);
    }
}
