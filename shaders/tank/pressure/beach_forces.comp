// As local_forces.comp, where there is no other such force than that of the beaches. It needs a fifth of the
// registers.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "beaches.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, writeonly, float, faceAcceleration);

void main()
{
    FOR_EACH_NEAR_CELL(at)
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        int face = planeIndex(axis, cellIndex(at));
        float scattered = faceVelocity[face];
        float change = scattered * keptOnBeach(axis, faceMiddle(at, axis)) - scattered;
        faceAcceleration[face] = scattered == kNoVelocity ? 0.0 : change / params.dt;
    }
}
