// The tuned gather: a group copies the flow around one tile into shared memory, where its particles sample
// it.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128
#define PARTICLES_ACCESS readonly
#include "../common.glsl"
#include "gather.glsl"
#include "patch.glsl"

/// Reading it is most of the time, and vectors would be padded by a third.
shared float patchMotion[3][3 * kPatchCells];

vec3 flowAt(int axis, ivec3 cell)
{
    int face = indexInPatch(axis, cell);
    return vec3(patchMotion[0][face], patchMotion[1][face], patchMotion[2][face]);
}

/// A thread asks for all its faces before it waits for any.
void loadPatch(uint i)
{
    int cell = cellOfPatch(i);
    vec4 flows[3];
    vec3 rates;
    for (int axis = 0; axis < 3; ++axis) {
        flows[axis] = flowOf(planeIndex(axis, cell));
        rates[axis] = smoothingOf(cell, axis);
    }
    for (int axis = 0; axis < 3; ++axis) {
        vec3 motion = motionOf(flows[axis], rates[axis]);
        for (int part = 0; part < 3; ++part)
            patchMotion[part][axis * kPatchCells + i] = motion[part];
    }
}

void main()
{
    uint topSpeed = 0;
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        uint i = range.x + THREAD;
        // Each particle is read a round ahead, so that a thread seldom waits for memory.
        uvec4 nextPosition = positions[min(i, range.y - 1)];
        Triple nextVelocity = velocities[min(i, range.y - 1)];
        FOR_SHARE_OF(k, kPatchCells)
        loadPatch(k);
        barrier();
        for (; i < range.y; i += GROUP_SIZE) {
            uvec4 position = nextPosition;
            Triple velocity = nextVelocity;
            if (i + GROUP_SIZE < range.y) {
                nextPosition = positions[i + GROUP_SIZE];
                nextVelocity = velocities[i + GROUP_SIZE];
            }
            topSpeed = max(topSpeed, gatherParticle(i, position, velocity));
        }
        barrier();
    }
    finishGather(topSpeed);
}
