// Finds the bodies of water, and their sizes. It is dispatched once for each stage.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "pools.glsl"

layout(std140, binding = 3) uniform StageBlock
{
    int stage;
};
BUFFER(4, readonly, uint, nearBlocks);

/// Most cells are of one pool, which a group counts by itself first.
shared uint rootOfGroup;
shared uint sizeInGroup;

/// The runs along x within a block start out joined, which leaves few steps to the roots.
void label(ivec3 at, int cell)
{
    int first = cell;
    for (; at.x % kBlockSide != 0 && faceOpenness(first, 0) != 0 && isWet(cellBefore(first, 0)); --at.x)
        first = cellBefore(first, 0);
    parents[cell] = first;
    poolSizes[cell] = 0;
}

void count(int cell)
{
    uint root = rootOf(cell);
    uint owner = atomicCompSwap(rootOfGroup, ~0u, root);
    if (owner == ~0u || owner == root)
        atomicAdd(sizeInGroup, 1);
    else
        atomicAdd(poolSizes[root], 1);
}

void main()
{
    if (THREAD == 0) {
        rootOfGroup = ~0u;
        sizeInGroup = 0;
    }
    barrier();
    FOR_EACH_NEAR_CELL(at)
    {
        int cell = cellIndex(at);
        if (!isInside(GRID, at) || !isWet(cell))
            continue;
        if (stage == kLabelStage)
            label(at, cell);
        for (int axis = int(at.x % kBlockSide != 0); axis < 3 && stage == kJoinStage; ++axis)
            if (faceOpenness(cell, axis) != 0 && isWet(cellBefore(cell, axis)))
                join(cell, cellBefore(cell, axis));
        if (stage == kSumStage)
            count(cell);
    }
    barrier();
    if (THREAD == 0 && sizeInGroup != 0)
        atomicAdd(poolSizes[rootOfGroup], sizeInGroup);
}
