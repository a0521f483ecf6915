// A square, a dot or a line: each is a rounded box.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tile.glsl"

layout(location = 0) in vec2 at;
layout(location = 1) in vec2 texel;
layout(location = 2) flat in vec3 box;
layout(location = 3) flat in vec4 color;
layout(location = 0) out vec4 result;

void main()
{
    result = vec4(color.rgb, 1) * coverage(at, box);
}
