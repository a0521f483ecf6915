// Makes the matrices of the levels below the first small one that the water needs, in one workgroup.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SINGLE_GROUP
#include "../common.glsl"
#include "rows.glsl"

BUFFER(3, coherent, uvec2, rows);

#include "coarsen.glsl"

shared int lastLevel;

void main()
{
    if (THREAD == 0)
        lastLevel = params.firstSmallLevel;
    barrier();
    for (int level = params.firstSmallLevel + 1; level < params.levelCount && lastLevel >= level - 1;
         ++level) {
        ivec3 cells = params.levels[level].cells.xyz;
        FOR_SHARE_OF(i, cells.x * cells.y * cells.z)
        {
            bool isLoose;
            coarsenCell(level, unflatten(i, cells), isLoose);
            if (isLoose)
                lastLevel = level;
        }
        memoryBarrierBuffer();
        barrier();
    }
    if (THREAD == 0)
        state.lastLevel = lastLevel;
}
