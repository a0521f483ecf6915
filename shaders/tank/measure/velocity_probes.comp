// A thread interpolates the velocity at one probe. It is zero out of the water.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"

#include "probe_view.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, writeonly, vec4, readings);

float velocityAt(View view, int axis)
{
    FaceStencil stencil = facesOf(view, axis);
    vec2 sum = vec2(0);
    for (int i = 0; i < 8; ++i) {
        float velocity = faceVelocity[planeIndex(axis, cellIndex(faceAt(stencil, axis, i)))];
        sum += velocity == kNoVelocity ? vec2(0) : weightAt(stencil, i) * vec2(velocity, 1);
    }
    return sum.y > 0.25 ? sum.x / sum.y : 0.0;
}

/// Faces have a velocity well beyond the surface. That of a film lies where half of its own density is left.
bool isInWater(View view)
{
    float densest = 0.0;
    [[dont_unroll]] for (int i = 0; i < 8 * 7; ++i) {
        int cell = cellIndex(cornerAt(view, i / 7));
        int side = i % 7;
        if (isSeen(view, i / 7) && (side == 6 || faceOpenness(cellWithFace(cell, side), side / 2) != 0))
            densest = max(densest, density[side == 6 ? cell : neighbourOf(cell, side)]);
    }
    return wetnessOf(view) > 0.5 * min(densest, 1.0);
}

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i >= probes.length() || probes[i].w != kVelocityProbe)
        return;
    View view = probeViewOf(probes[i].xyz);
    readings[i] =
        isInWater(view) ? vec4(velocityAt(view, 0), velocityAt(view, 1), velocityAt(view, 2), 0) : vec4(0);
}
