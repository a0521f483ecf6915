// The tuned gather: a group copies the flow around one tile into shared memory, where its particles sample
// it.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PARTICLES_ACCESS readonly
#include "../common.glsl"
#include "gather.glsl"
#include "patch.glsl"

shared vec4 patchMotion[3][kPatchCells];
shared float patchSmoothing[kPatchCells];

vec4 motionAt(int axis, Corner corner)
{
    vec4 motion = patchMotion[axis][indexByCubes(corner, patchOrigin)];
    return kIsOnCpu ? vec4(motion.xyz, floatBitsToInt(motion.x) < 0) : motion; // a CPU reads word by word
}

/// Every thread must call it. No particle reaches the first faces along their own axis, so any cell may stand
/// before those.
void loadPatch()
{
    const uvec3 kStrides = uvec3(1, kPatchSide, kPatchSide * kPatchSide);
    uint i = min(THREAD, kPatchCells - 1); // the driver would move the reads into a branch, after the barrier
    int cell = cellOfPatch(i);
    mat3x4 flows;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        flows[axis] = flowOf(planeIndex(axis, cell));
    float rate = patchSmoothing[i] = smoothing[cell];
    barrier();
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        patchMotion[axis][indexByCubes(cornerInPatch(i), ivec3(-1))] =
            motionOf(axis, flows[axis], max(rate, patchSmoothing[max(i, kStrides[axis]) - kStrides[axis]]));
    barrier();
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
        loadPatch();
        for (; i < range.y; i += kGroupSize) {
            uvec4 position = nextPosition;
            Triple velocity = nextVelocity;
            if (i + kGroupSize < range.y) {
                nextPosition = positions[i + kGroupSize];
                nextVelocity = velocities[i + kGroupSize];
            }
            topSpeed = max(topSpeed, gatherParticle(i, position, velocity));
        }
    }
    finishGather(topSpeed);
}
