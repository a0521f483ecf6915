// The product of the operator of the stress with a vector.
#include "faces.glsl"

/// The kernel says which vector, at a face that is solved for.
float entryAt(int axis, int cell);

/// The momentum that the stress takes from a face in a substep.
float stressOn(int axis, int cell)
{
    float own = entryAt(axis, cell);
    float sum = 0.0;
    for (int side = 0; side < 6; ++side) {
        int along = side / 2;
        int edge = cellWithFace(cell, side);
        float link = stressRows[planeIndex(axis, edge)][along];
        if (link == 0.0)
            continue;
        float turning = along == axis ? 0.0 : entryAt(along, edge) - entryAt(along, cellBefore(edge, axis));
        sum += link * (own - entryAt(axis, neighbourOf(cell, side)) + (side % 2 == 0 ? turning : -turning));
    }
    return sum;
}
