// Stretches what was traced at a lower resolution over the picture.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scene.glsl"

layout(binding = 3) uniform sampler2D small;
layout(binding = 4, rgba8) uniform writeonly image2D picture;

void main()
{
    vec2 size = vec2(stage.size.xy);
    // A group does a row, which saves a division for each pixel.
    FOR_SHARE_OF(x, stage.size.z)
    if (groupIndex() < stage.size.w)
        imageStore(picture, ivec2(x, groupIndex()),
                   sampleAt(small, (vec2(x, groupIndex()) + 0.5) * size / vec2(stage.size.zw), size));
}
