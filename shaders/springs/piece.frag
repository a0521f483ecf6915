// A piece of an image, which takes on some of the ramp's colour as it leaves home.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tile.glsl"

layout(binding = 3) uniform sampler2D art;

layout(location = 0) in vec2 at;
layout(location = 1) in vec2 texel;
layout(location = 2) flat in vec3 box;
layout(location = 3) flat in vec4 color;
layout(location = 0) out vec4 result;

void main()
{
    vec4 piece = textureLod(art, texel, 0);
    result = mix(piece, vec4(color.rgb, 1) * piece.a, 0.45 * color.a * color.a) * coverage(at, box);
}
