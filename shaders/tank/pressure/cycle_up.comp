// Adds the coarser level's correction to one level, and smooths it. On the finest it also takes r·z.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "dot.glsl"
#include "smooth.glsl"

/// Stores a cell's result, and returns its term of r·z.
float finishCell(Grid grid, ivec3 origin, ivec3 local, int colour)
{
    Row row;
    float r;
    bool liquid = loadEquation(grid, origin + local, row, r);
    float z = !liquid ? 0.0 : colour == kRed ? relaxed(row, r, local) : halo[haloIndex(local)];
    if (isInside(grid, origin + local))
        preconditioned[cellIndex(grid, origin + local)] = z;
    return liquid ? r * z : 0.0;
}

void main()
{
    if (!solveIsPending())
        return;
    Grid grid = params.levels[level];
    FOR_EACH_ENTRY(entry, kLiquidBlocks + level)
    {
        ivec3 origin = listedOrigin(grid, entry);
        startRed(grid, origin, true);
        relaxBlack(grid, origin);
        ivec3 red = redCellOfThread();
        float term =
            finishCell(grid, origin, red, kRed) + finishCell(grid, origin, red ^ ivec3(1, 0, 0), kBlack);
        if (level == 0)
            addToDot(entry, vec2(term, 0));
        else
            barrier();
    }

    vec2 product;
    if (level == 0 && finishDot(product))
        takeResidualDotZ(product.x);
}
