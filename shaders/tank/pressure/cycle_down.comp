// Smooths one level from zero, and restricts what is left of its residual to the next.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "smooth.glsl"

/// After the sweep, a black cell has no residual, and a red one has what its black neighbours add.
void keepRedResidual(Grid grid, ivec3 origin)
{
    ivec3 local = redCellOfThread();
    int at = haloIndex(local);
    Row row;
    float r;
    halo[at] = loadEquation(grid, origin + local, row, r) ? NEIGHBOUR_SUM(row, halo, at, kHaloStrides) : 0.0;
    barrier();
}

void restrictResidual(ivec3 origin)
{
    ivec3 local = 2 * unflatten(THREAD, ivec3(kBlockSide / 2));
    ivec3 parent = (origin + local) / 2;
    if (THREAD < kBlockCells / 8 && isInside(params.levels[level + 1], parent)) {
        float sum = halo[haloIndex(local)] + halo[haloIndex(local + ivec3(1, 1, 0))] +
                    halo[haloIndex(local + ivec3(1, 0, 1))] + halo[haloIndex(local + ivec3(0, 1, 1))];
        residual[cellIndex(params.levels[level + 1], parent)] = sum * restrictionScale(level + 1);
    }
    barrier();
}

void main()
{
    if (!solveIsPending())
        return;
    Grid grid = params.levels[level];
    FOR_EACH_ENTRY(entry, kLiquidBlocks + level)
    {
        ivec3 origin = listedOrigin(grid, entry);
        startRed(grid, origin, false);
        relaxBlack(grid, origin);
        keepRedResidual(grid, origin);
        restrictResidual(origin);
    }
}
