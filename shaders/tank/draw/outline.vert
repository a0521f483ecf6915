// Each of the tank's twelve edges as a thin strip that faces the camera.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) noperspective out float pixelsAcross;

/// The end `from` of an edge, drawn back along it if it lies behind the camera.
vec4 visibleEnd(vec4 from, vec4 to)
{
    return from.z >= 0.0 || to.z <= 0.0 ? from : mix(from, to, from.z / (from.z - to.z));
}

void main()
{
    int axis = gl_InstanceIndex / 4;
    vec3 start = vec3(0);
    start[(axis + 1) % 3] = gl_InstanceIndex & 1;
    start[(axis + 2) % 3] = (gl_InstanceIndex >> 1) & 1;
    vec3 end = start;
    end[axis] = 1.0;
    vec4 a = draw.clipFromView * viewOf(start * draw.grid.cells.xyz);
    vec4 b = draw.clipFromView * viewOf(end * draw.grid.cells.xyz);
    vec4 ends[2] = {visibleEnd(a, b), visibleEnd(b, a)};

    const ivec2 kCorners[6] = {ivec2(0, -1), ivec2(1, -1), ivec2(0, 1),
                               ivec2(0, 1),  ivec2(1, -1), ivec2(1, 1)};
    ivec2 corner = kCorners[gl_VertexIndex];
    vec2 along = normalize((ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * draw.viewport.xy + 1e-9);
    pixelsAcross = corner.y * (0.6 * draw.viewport.z + 1.0);
    gl_Position = ends[corner.x];
    gl_Position.xy += vec2(-along.y, along.x) * pixelsAcross * 2.0 / draw.viewport.xy * gl_Position.w;
}
