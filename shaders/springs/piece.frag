// A piece of an image, which takes on some of the ramp's colour as it leaves home.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../texture.glsl"
#include "fragment.glsl"

layout(binding = 3) uniform sampler2D art;

void main()
{
    vec4 piece = sampleAt(art, texel.xy, texel.zw);
    result = mix(piece, vec4(color.rgb, 1) * piece.a, 0.45 * color.a * color.a) * coverage();
}
