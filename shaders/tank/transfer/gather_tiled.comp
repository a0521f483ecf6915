// The tuned gather: a group copies the flow around one tile into shared memory, where its particles sample
// it.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PARTICLES_ACCESS readonly
#include "../common.glsl"
#include "gather.glsl"
#include "patch.glsl"

/// Eight threads read at once, each with its own parity.
shared vec4 patchMotions[3][kPatchCells];

vec4 motionAt(int axis, ivec3 cell)
{
    vec4 motion = patchMotions[axis][indexByCubes(cell - patchOrigin, 8)];
    return ON_CPU ? vec4(motion.xyz, motion.x == 0.0) : motion;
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
    for (int axis = 0; axis < 3; ++axis)
        patchMotions[axis][indexByCubes(placeInPatch(i), 8)] = motionOf(axis, flows[axis], rates[axis]);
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
        if (THREAD < kPatchCells)
            loadPatch(THREAD);
        barrier();
        for (; i < range.y; i += kGroupSize) {
            uvec4 position = nextPosition;
            Triple velocity = nextVelocity;
            nextPosition = positions[min(i + kGroupSize, range.y - 1)];
            nextVelocity = velocities[min(i + kGroupSize, range.y - 1)];
            topSpeed = max(topSpeed, gatherParticle(i, position, velocity));
        }
        barrier();
    }
    finishGather(topSpeed);
}
