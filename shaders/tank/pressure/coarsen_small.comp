// Makes the matrices of the levels below the first small one, in one workgroup.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SINGLE_GROUP
#include "../common.glsl"
#include "rows.glsl"

BUFFER(3, coherent, uvec2, rows);

#include "coarsen.glsl"

void main()
{
    for (int level = params.firstSmallLevel + 1; level < params.levelCount; ++level) {
        ivec3 cells = params.levels[level].cells.xyz;
        FOR_SHARE_OF(i, cells.x * cells.y * cells.z)
        coarsenCell(level, unflatten(i, cells));
        memoryBarrierBuffer();
        barrier();
    }
}
