// Lights a point sprite as a ball. Its normal leans towards the water's own, so that waves read as shapes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) flat in vec3 color;
layout(location = 1) flat in vec3 surfaceNormal;
layout(location = 0) out vec4 result;

void main()
{
    vec2 at = (gl_PointCoord - 0.5) * vec2(2, -2);
    float heightSquared = 1.0 - dot(at, at);
    if (heightSquared < 0.0)
        discard;
    vec3 normal = normalize(vec3(at, sqrt(heightSquared)) + 1.2 * surfaceNormal);
    float diffuse = 0.5 + 0.5 * dot(normal, kLight);
    float glint = max(dot(normal, normalize(kLight + vec3(0, 0, 1))), 0.0);
    glint *= glint;
    glint *= glint;
    glint *= glint;
    result = vec4(color * (0.35 + 0.8 * diffuse) + 0.16 * glint * glint * glint, 1);
}
