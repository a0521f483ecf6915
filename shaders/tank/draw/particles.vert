// A particle as a point sprite, coloured by its speed and shaded by the shape of the water around it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(std430, binding = 1) readonly buffer PositionBlock
{
    Position positions[];
};
layout(std430, binding = 2) readonly buffer VelocityBlock
{
    vec4 velocities[];
};
layout(std430, binding = 3) readonly buffer DensityBlock
{
    float density[];
};

layout(location = 0) flat out vec3 color;
layout(location = 1) flat out vec3 surfaceNormal;

float densityAt(ivec3 cell)
{
    return density[cellIndex(draw.grid, clamp(cell, ivec3(-1), draw.grid.cells.xyz))];
}

bool isHidden(vec3 place)
{
    vec3 stride = normalize(draw.eye.xyz - place) * draw.hiddenDepth / 3.0;
    for (int i = 1; i <= 3; ++i)
        if (densityAt(ivec3(floor(place + i * stride))) < 0.8)
            return false;
    return true;
}

/// The direction out of the water, whose length says how sharp the surface is, and the density.
vec4 surroundings(vec3 place)
{
    ivec3 first = ivec3(floor(place - 0.5));
    vec3 fraction = place - 0.5 - vec3(first);
    vec4 sum = vec4(0);
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        vec3 w = mix(1.0 - fraction, fraction, vec3(side));
        sum += min(densityAt(first + side), 1.0) * vec4(vec3(1 - 2 * side) * w.yxx * w.zzy, w.x * w.y * w.z);
    }
    return sum;
}

vec3 rampColor(float share)
{
    float at = clamp(share, 0.0, 1.0) * (kRampColors - 1);
    int below = min(int(at), kRampColors - 2);
    return mix(draw.ramp[below].rgb, draw.ramp[below + 1].rgb, at - below);
}

void main()
{
    Position position = positions[gl_VertexIndex];
    vec3 place = vec3(position.x, position.y, position.z);
    if (position.id == kDeadId || isHidden(place)) {
        gl_Position = vec4(0, 0, -2, 1);
        gl_PointSize = 1.0;
        return;
    }
    gl_Position = draw.clipFromView * viewOf(place);
    gl_PointSize = max(draw.radius * abs(draw.clipFromView[1][1]) * draw.viewport.y / gl_Position.w, 1.5);

    vec4 around = surroundings(place);
    float exposure = 1.0 - 0.4 * smoothstep(0.7, 1.0, around.w);
    color = rampColor(length(velocities[gl_VertexIndex].xyz) / draw.speedRange) * exposure;
    surfaceNormal = mat3(draw.viewFromCell) * around.xyz;
}
