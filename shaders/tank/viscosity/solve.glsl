// What the steps of the viscous solve share. Each defines what it does at a face, and gets sums of that.
#define DOTS_ALL_BLOCKS
#define TOLERANCE 1e-4
#define MOST_ITERATIONS kMostStressIterations
#include "../solve/scalars.glsl"
#include "faces.glsl"

BUFFER(7, readonly, uint, nearness);

/// The kernel's work at a face that is solved for. It returns its terms.
vec2 visit(ivec3 at, int cell, int axis);

/// Every thread must call it. It is true for the one that gets the sums.
bool visitFaces(out vec2 sums)
{
    sums = vec2(0);
    FOR_EACH_BLOCK(block)
    FOR_SHARE_OF(i, nearness[block] == kNearBlock ? kBlockCells : 0)
    {
        ivec3 at = cellOfBlock(blockOrigin(GRID, block), i);
        int cell = cellIndex(at);
        [[dont_unroll]] for (int axis = 0; axis < 3 && isInside(GRID, at); ++axis)
            if (gains[planeIndex(axis, cell)] > 0.0)
                sums += visit(at, cell, axis);
    }
    return finishDot(sums);
}
