// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128 // as fast as 256 on an H100, and a fifth faster on software Vulkan
#include "../common.glsl"
#include "patch.glsl"
#include "scatter.glsl"

shared int momenta[3 * kPatchCells];

/// The tile's lattice of half cells, with a point more on each side. A tank that can't use it keeps the
/// weights of the faces and of the centres here.
const int kHalvesSide = 2 * kTileSide + 3;
const int kHalvesPoints = kHalvesSide * kHalvesSide * kHalvesSide;
shared int weights[kHalvesPoints];

int indexInHalves(ivec3 point)
{
    return flatten(point - 2 * patchOrigin - 1, ivec3(kHalvesSide));
}

void addToHalves(ivec3 point, int weight)
{
    atomicAdd(weights[indexInHalves(point)], weight);
}

void addToSums(int axis, ivec3 cell, ivec2 amounts)
{
    if (!weighsByHalves())
        atomicAdd(weights[indexInPatch(axis, cell)], amounts.x);
    if (axis != kCentres)
        atomicAdd(momenta[indexInPatch(axis, cell)], amounts.y);
}

/// Once along each axis, this leaves the weight of a face or of a centre at the point where that lies.
void widenAlong(int axis)
{
    const ivec3 kStrides = ivec3(1, kHalvesSide, kHalvesSide * kHalvesSide);
    if (THREAD < kStrides.z) {
        uint at = THREAD % kHalvesSide * kStrides[axis == 0 ? 1 : 0] +
                  THREAD / kHalvesSide * kStrides[axis == 2 ? 1 : 2];
        ivec3 line = ivec3(0);
        [[unroll]] for (int i = 0; i < kHalvesSide; ++i, at += kStrides[axis]) {
            line = ivec3(line.yz, i + 2 < kHalvesSide ? weights[at + kStrides[axis]] : 0);
            weights[at] = line.x + 2 * line.y + line.z;
        }
    }
    barrier();
}

void handOver(uint i)
{
    ivec3 at = patchOrigin + unflatten(i, ivec3(kPatchSide));
    int cell = cellOfPatch(i);
    [[unroll]] for (int axis = 0; axis <= kCentres; ++axis) {
        ivec3 isFace = ivec3(equal(ivec3(0, 1, 2), ivec3(axis)));
        if (axis != kCentres && at[axis] == patchOrigin[axis])
            continue;
        int weight = weights[weighsByHalves() ? indexInHalves(2 * at + 1 - isFace) : axis * kPatchCells + i];
        // The far sides mirror it too.
        ivec3 mirrored = min(at, GRID.cells.xyz - 1 + isFace);
        addToGrid(axis, mirrored == at ? cell : cellIndex(max(mirrored, 0)),
                  ivec2(weight, axis == kCentres ? 0 : momenta[axis * kPatchCells + i]));
    }
}

void main()
{
    perSpeed = 1.0 / speedScale();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        FOR_SHARE_OF(i, kHalvesPoints)
        weights[i] = 0;
        FOR_SHARE_OF(i, 3 * kPatchCells)
        momenta[i] = 0;
        barrier();

        for (uint i = range.x + THREAD; i < range.y; i += GROUP_SIZE)
            scatterParticle(arrange(i));
        barrier();
        [[unroll]] for (int axis = 0; axis < 3 && weighsByHalves(); ++axis)
            widenAlong(axis);

        FOR_SHARE_OF(i, kPatchCells)
        handOver(i);
        barrier();
    }
}
