// Fades an edge's strip at its sides, which antialiases it without multisampling.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) noperspective in float pixelsAcross;
layout(location = 0) out vec4 result;

void main()
{
    result = vec4(draw.lineColor.rgb, 1) * clamp(0.6 * draw.viewport.z + 0.5 - abs(pixelsAcross), 0.0, 1.0);
}
