// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128 // as fast as 256 on an H100, and a fifth faster on software Vulkan
#include "../common.glsl"
#include "patch.glsl"
#include "scatter.glsl"

/// The weights along each axis and at the centres, and then the momenta.
const int kMomenta = kCentres + 1;
shared int patchSums[(kMomenta + 3) * kPatchCells];

/// A plane is kept by cubes of 2×2×2 cells, so that each pattern of odd and even has its own banks.
int indexOfSum(int plane, ivec3 inPatch)
{
    const int kCubes = kPatchSide / 2;
    ivec3 terms = (inPatch >> 1) * 8 * ivec3(1, kCubes, kCubes * kCubes) + (inPatch & 1) * ivec3(1, 2, 4);
    return plane * kPatchCells + terms.x + terms.y + terms.z;
}

/// Negative once a weight has overflowed. Its real use is that each addition returns something. Before any
/// other, NVIDIA's driver looks for threads with the same address, which takes longer than adding.
int overflow = 0;

void addToSums(int axis, ivec3 cell, ivec2 amounts)
{
    int weight = atomicAdd(patchSums[indexOfSum(axis, cell - patchOrigin)], amounts.x);
    if (axis != kCentres)
        weight &= atomicAdd(patchSums[indexOfSum(kMomenta + axis, cell - patchOrigin)], amounts.y);
    overflow |= weight;
}

void handOver(uint i)
{
    int cell = cellOfPatch(i);
    ivec3 inPatch = unflatten(i, ivec3(kPatchSide));
    for (int axis = 0; axis <= kCentres; ++axis)
        addToGrid(axis, cell,
                  ivec2(patchSums[indexOfSum(axis, inPatch)],
                        axis == kCentres ? 0 : patchSums[indexOfSum(kMomenta + axis, inPatch)]));
}

void main()
{
    perSpeed = 1.0 / speedScale();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        FOR_SHARE_OF(i, kPatchCells)
        for (int plane = 0; plane < kMomenta + 3; ++plane)
            patchSums[plane * kPatchCells + i] = 0;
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
