// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128
#include "../common.glsl"
#include "scatter.glsl"

#include "patch.glsl"

/// The weights along each axis and at the centres, and then the momenta.
const int kMomenta = kCentres + 1;
const int kSumsInPatch = (kMomenta + 3) * kPatchCells;
shared int patchSums[kSumsInPatch];

/// Negative once a weight has overflowed. Its real use is that each addition returns something. Before any
/// other, NVIDIA's driver looks for threads with the same address, which takes longer than adding.
int overflow = 0;

void addToSums(int axis, Corner corner, ivec2 amounts)
{
    int index = indexByCubes(corner, patchOrigin);
    int weight = atomicAdd(patchSums[axis * kPatchCells + index], amounts.x);
    if (axis != kCentres)
        weight &= atomicAdd(patchSums[(kMomenta + axis) * kPatchCells + index], amounts.y);
    overflow |= weight;
}

void handOver(uint i)
{
    int cell = cellOfPatch(i);
    int index = indexByCubes(cornerInPatch(i), ivec3(-1));
    [[unroll]] for (int axis = 0; axis <= kCentres; ++axis)
        addToGrid(axis, cell,
                  ivec2(patchSums[axis * kPatchCells + index],
                        axis == kCentres ? 0 : patchSums[(kMomenta + axis) * kPatchCells + index]));
}

void main()
{
    perSpeed = 1.0 / speedScale();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        uint i = range.x + THREAD;
        // Each particle is read a round ahead, and its place in the order two.
        Particle next = movedParticle(order[min(i, range.y - 1)]);
        uint nextSource = order[min(i + GROUP_SIZE, range.y - 1)];
        FOR_EACH_TURN(turn, sum, kSumsInPatch)
        patchSums[sum] = 0;
        barrier();

        [[dont_unroll]] for (; i < range.y; i += GROUP_SIZE) {
            Particle particle = next;
            if (i + GROUP_SIZE < range.y) {
                next = movedParticle(nextSource);
                nextSource = order[min(i + 2 * GROUP_SIZE, range.y - 1)];
            }
            putParticle(i, particle);
            scatterParticle(particle);
        }
        barrier();

        [[dont_unroll]] FOR_SHARE_OF(i, kPatchCells) handOver(i);
        barrier();
    }
    if (overflow < 0)
        tally.overflowed = 1;
}
