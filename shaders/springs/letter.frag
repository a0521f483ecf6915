// A white letter, in the ramp's colour.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../texture.glsl"
#include "fragment.glsl"

layout(binding = 3) uniform sampler2D art;

void main()
{
    result = vec4(color.rgb, 1) * sampleAt(art, texel.xy, texel.zw) * coverage();
}
