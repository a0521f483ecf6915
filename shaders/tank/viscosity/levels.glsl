// The preconditioner of the viscous solve: a V-cycle of aggregation multigrid on each component by itself,
// with one Jacobi step on the way down and one on the way up.
#include "faces.glsl"

layout(std140, binding = 4) uniform LevelBlock
{
    int level;
};

/// The thread's cell of a coarse level. False if it has none.
bool findCoarseCell(out ivec3 at)
{
    ivec3 cells = params.levels[level].cells.xyz;
    uint index = groupIndex() * kGroupSize + THREAD;
    at = unflatten(index, cells);
    return index < cells.x * cells.y * cells.z;
}

int rowAt(int ofLevel, ivec3 at, int axis)
{
    return planeIndex(axis, indexOnLevel(ofLevel, at));
}

/// On one of a face's six sides.
float linkAt(int ofLevel, ivec3 at, int axis, int side)
{
    at[side / 2] += side % 2;
    return isInside(params.levels[ofLevel], at) ? stressRows[rowAt(ofLevel, at, axis)][side / 2] : 0.0;
}
