// The floor of the tank, as two triangles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) out vec2 squares;

void main()
{
    const vec2 kCorners[6] = {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1)};
    vec2 place = kCorners[gl_VertexIndex] * draw.grid.cells.xz;
    squares = place / draw.viewport.w;
    gl_Position = draw.clipFromView * viewOf(vec3(place.x, -draw.radius * 0.01, place.y));
}
