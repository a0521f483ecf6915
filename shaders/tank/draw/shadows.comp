// Finds how much of the sun reaches each point of the floor, through the water and past the solids.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scene.glsl"
#include "water.glsl"

layout(binding = 3, rgba8) uniform writeonly image2D shade;

/// Half the width of a shadow's edge is this share of the tank's height, and grows by this for each cell of
/// depth.
const float kLeastPenumbra = 0.005;
const float kPenumbraSpread = 0.06;
/// In half widths. A thin wall is drawn as thick as the blur, or the light would pass it.
const float kThinWallShade = 1.5;

bool mayShade(vec4 sphere, Ray ray, vec2 span)
{
    const float kReach = 1.0 + kThinWallShade;
    return passesNear(ray, span, sphere, kReach * kLeastPenumbra * GRID.cells.y, kReach * kPenumbraSpread);
}

/// The share of a broad sun that a solid leaves, by how near the ray passes it.
float lightPast(int solid, Ray ray, vec2 span)
{
    float light = 1.0;
    float depth = span.x;
    for (int i = 0; i < 24 && depth < span.y && light > 0.0; ++i) {
        float penumbra = kPenumbraSpread * depth + kLeastPenumbra * GRID.cells.y;
        float apart =
            distanceTo(solid, along(ray, depth)) - (isThin(solid) ? kThinWallShade * penumbra : 0.0);
        light = min(light, smoothstep(-penumbra, penumbra, apart));
        depth += max(apart, penumbra);
    }
    return light;
}

void main()
{
    ivec2 size = stage.fieldSize.ww;
    uint index = groupIndex() * kGroupSize + THREAD;
    if (index >= size.x * size.y)
        return;
    ivec2 texel = ivec2(index % size.x, index / size.x);
    vec2 place = mix(stage.floorArea.xy, stage.floorArea.zw, (vec2(texel) + 0.5) / vec2(size));
    Ray ray = Ray(vec3(place.x, 0.01, place.y), stage.sun.xyz);
    vec2 span = shownSpan(ray);
    float thickness = thicknessAlong(ray, span, 96);
    // Even a thin sheet turns some light away.
    vec3 light = exp(-stage.absorption.rgb * thickness) * (1.0 - 0.3 * min(thickness, 1.0));
    for (int cluster = 0; cluster < stage.clusterCount; ++cluster) {
        ivec2 range = stage.clusters[cluster].range.xy;
        if (span.x < span.y && mayShade(stage.clusters[cluster].bound, ray, span))
            for (int solid = range.x; solid < range.y; ++solid)
                if (mayShade(stage.solids[solid].bound, ray, span))
                    light *= lightPast(solid, ray, span);
    }
    imageStore(shade, texel, vec4(mix(vec3(1), light, stage.sun.w), 1));
}
