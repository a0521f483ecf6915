// A corner of a solid's triangle.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "solid.h"

layout(std430, binding = 1) readonly buffer CoordinateBlock
{
    float coordinates[];
};
layout(std430, binding = 2) readonly buffer CornerBlock
{
    uint corners[];
};
layout(std430, binding = 3) readonly buffer InstanceBlock
{
    SolidInstance instances[];
};

layout(location = 0) flat out vec3 color;
layout(location = 1) out vec3 seen;
layout(location = 2) out vec3 outwards;

void main()
{
    SolidInstance solid = instances[gl_InstanceIndex];
    uint first = 3u * corners[gl_VertexIndex];
    vec3 own = vec3(coordinates[first], coordinates[first + 1u], coordinates[first + 2u]);
    vec4 place = viewOf((solid.cellFromOwn * vec4(own, 1)).xyz);
    gl_Position = draw.clipFromView * place;
    color = solid.color.rgb;
    seen = place.xyz;
    outwards = mat3(draw.viewFromCell) * mat3(solid.cellFromOwn) * (own * solid.curved.xyz);
}
