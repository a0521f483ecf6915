// Rules the floor into squares, which give the eye a scale.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) in vec2 squares;
layout(location = 0) out vec4 result;

void main()
{
    vec2 pixels = abs(fract(squares - 0.5) - 0.5) / fwidth(squares);
    float line = 1.0 - min(min(pixels.x, pixels.y) / draw.viewport.z, 1.0);
    result = vec4(mix(draw.floorColor.rgb, draw.lineColor.rgb, 0.2 * line), 1);
}
