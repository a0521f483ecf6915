// Lights a solid from whichever side is seen, so that open and inside-out meshes look right too.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) flat in vec3 color;
layout(location = 1) in vec3 seen;
layout(location = 2) in vec3 outwards;
layout(location = 0) out vec4 result;

void main()
{
    vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
    normal = faceforward(normal, seen, normal);
    // A facet that stands in for a round surface takes that surface's normal. A cylinder's ends don't.
    if (dot(normal, outwards) > 0.9 * length(outwards))
        normal = normalize(outwards);
    float diffuse = 0.5 + 0.5 * dot(normal, kLight);
    float glint = pow(max(dot(normal, normalize(kLight + vec3(0, 0, 1))), 0.0), 40.0);
    result = vec4(color * (0.3 + 0.8 * diffuse) + 0.1 * glint, 1);
}
