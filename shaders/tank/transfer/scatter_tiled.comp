// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128 // as fast as 256 on an H100, and a fifth faster on software Vulkan
#include "../common.glsl"
#include "patch.glsl"
#include "scatter.glsl"

/// For each cube, the weights along each axis and at the centres.
shared int patchWeights[(kCentres + 1) * kPatchCells];
shared int patchMomenta[(kCentres + 1) * kPatchCells];

int indexInPatch(int axis, ivec3 inPatch)
{
    return indexByCubes(inPatch, 32) + 8 * axis;
}

/// Negative once a sum has overflowed. The real use of it is that the additions return something: NVIDIA's
/// driver follows any other by a search for threads with the same address, which doubles the kernel's length.
int overflow = 0;

void addToSums(int axis, ivec3 cell, ivec2 amounts)
{
    int index = indexInPatch(axis, cell - patchOrigin);
    int weight = atomicAdd(patchWeights[index], amounts.x);
    overflow |= weight & (ON_CPU && axis == kCentres ? 0 : atomicAdd(patchMomenta[index], amounts.y));
}

void handOver(uint i)
{
    int cell = cellOfPatch(i);
    for (int axis = 0; axis <= kCentres; ++axis) {
        int index = indexInPatch(axis, placeInPatch(i));
        addToGrid(axis, cell, ivec2(patchWeights[index], patchMomenta[index]));
    }
}

void main()
{
    perSpeed = 1.0 / speedScale();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        FOR_SHARE_OF(i, patchWeights.length())
        patchWeights[i] = patchMomenta[i] = 0;
        barrier();

        for (uint i = range.x + THREAD; i < range.y; i += GROUP_SIZE)
            scatterParticle(arrange(i));
        barrier();

        FOR_SHARE_OF(i, kPatchCells)
        handOver(i);
        barrier();
    }
    if (overflow < 0)
        tally.overflowed = 1;
}
