// The picture's rectangle in the target, as two triangles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "params.glsl"

layout(location = 0) out vec2 uv;

void main()
{
    const vec2 kCorners[6] = {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1)};
    uv = kCorners[gl_VertexIndex];
    // In Vulkan, y runs down the target as it does down the picture.
    gl_Position = vec4(2.0 * (glass.origin + uv * glass.size) / glass.target - 1.0, 0, 1);
}
