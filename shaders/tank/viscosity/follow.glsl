// How each free body yields to the drag of the faces round it, and the shear that it then bears.
#define SUMS 6
#include "../bodies/body_sums.glsl"
#include "solids.glsl"

/// The kernel says how fast a face slips over its body, if that doesn't yield.
float slipAt(ivec3 at, int cell, int axis);

/// `known` is 1 to add the impulse that is known, or 0.
void followFaces(float known)
{
    if (groupIndex() >= params.patchCount)
        return;
    startTerms();
    [[dont_unroll]] for (int i = 0; i < 6; ++i) {
        ivec3 at = pairInPatch() + ivec3(i / 3, 0, 0);
        int cell = cellIndex(at);
        int face = planeIndex(i % 3, cell);
        if (isInside(GRID, at) && stressFaces[face].solid == FLOATER.solid)
            addTerms(0, leverOf(FLOATER.solid, at, i % 3) *
                            (stressFaces[face].solidDrag * slipAt(at, cell, i % 3)));
    }
    if (!finishBodySums() || THREAD >= 6)
        return;
    float impulse = bodySums[THREAD];
    [[dont_unroll]] for (int row = 0; row < 6; ++row) {
        float yield = 0.0;
        for (int i = 0; i < 6; ++i)
            yield += RESPONSE.mobility[6 * row + i] * (known * RESPONSE.force[i] + bodySums[i]);
        impulse -= RESPONSE.wetted[6 * THREAD + row] * yield;
        if (row == THREAD)
            RESPONSE.acceleration[row] = yield;
    }
    RESPONSE.shear[THREAD] = impulse / params.dt;
}
