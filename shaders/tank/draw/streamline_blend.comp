// Lays the streamlines over the traced picture, where nothing hides them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"
#include "streamlines.glsl"

layout(binding = 29, rgba8) uniform image2D traced;
BUFFER(30, readonly, float, depths);

void main()
{
    uint index = groupIndex() * kGroupSize + THREAD;
    if (index >= stage.size.x * stage.size.y || lineMarks[index] == kUncovered)
        return;
    ivec2 pixel = ivec2(index % stage.size.x, index / stage.size.x);
    vec4 mark = unpackUnorm4x8(lineMarks[index]);
    vec2 span = depthsOfTank(rayThrough(vec2(pixel) + 0.5));
    // The slack keeps a line that lies on the slice in front of it.
    float depth = mix(span.x, span.y, float(lineMarks[index] >> 16) / 65534.0 - 0.012);
    if (depth > depths[index])
        return;
    vec3 under = imageLoad(traced, pixel).rgb;
    vec3 color = quantityOn(kOnStreamlines) == kShowsNothing ? inkOn(toLinear(under))
                                                             : rampColor(kOnStreamlines, mark.y);
    imageStore(traced, pixel, vec4(mix(under, color, mark.x), 1));
}
