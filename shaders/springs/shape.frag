// A square, a dot or a line: each is a rounded box.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

void main()
{
    result = vec4(color.rgb, 1) * coverage();
}
