// Adds each fleck that the eye can see to the pixels under it, as a soft disc.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../foam/pool.glsl"
#include "scene.glsl"

#include "foam.glsl"
#include "water.glsl"

/// In pixels. A smaller fleck is drawn fainter instead, and a larger one would cost too much.
const float kLeastRadius = 1.3;
const float kMostRadius = 6.0;
/// The optical depth through the middle of a fleck of each kind.
const float kPeakCovers[3] = {0.15, 0.2, 0.07};

void addCover(int plane, ivec2 pixel, float cover)
{
    uint amount = uint(cover * kCoverUnit + 0.5);
    if (amount != 0)
        atomicAdd(covers[coverIndex(plane, pixel)], amount);
}

void splat(Fleck fleck)
{
    vec4 seen = stage.pixelFromCell * vec4(fleck.place, 1);
    vec2 middle = seen.xy / seen.w;
    if (seen.w <= 0.0 || clamp(fleck.place, stage.low.xyz, stage.high.xyz) != fleck.place ||
        clamp(middle, vec2(-kMostRadius), vec2(stage.size.xy) + kMostRadius) != middle)
        return;
    Ray ray = rayThrough(middle);
    float depth = dot(fleck.place - ray.start, ray.direction);
    float enters = shownSpan(ray).x;
    if (traceSolids(ray, vec2(enters, depth)).solid >= 0)
        return;

    // Foam lies in the surface's own blur, which must not dim it.
    uint kind = fleck.traits & 0xffu;
    float water = thicknessAlong(ray, vec2(enters, depth - (kind == kBubbleFleck ? 0.0 : 1.5)), 10);
    float sunk = kind == kBubbleFleck ? 1.0 : smoothstep(0.5, 2.5, water);
    float dimming = 1.0 - exp(-dimmingRate() * water);

    float pixelCells = length(stage.rayStart[1].xyz) + length(stage.rayDirection[1].xyz) * depth;
    float size = unpackUnorm4x8(fleck.traits).y;
    float wanted = fleckLook.x * (0.7 + 0.8 * size * size) / pixelCells;
    float radius = clamp(wanted, kLeastRadius, kMostRadius);
    float peak = fleckLook.y * kPeakCovers[kind] * smoothstep(0.0, 0.3, fleck.life) *
                 min(wanted * wanted / (radius * radius), 1.0);
    ivec2 low = max(ivec2(ceil(middle - radius - 0.5)), 0);
    ivec2 high = min(ivec2(floor(middle + radius - 0.5)), stage.size.xy - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            vec2 offset = (vec2(x, y) + 0.5 - middle) / radius;
            float bell = max(1.0 - dot(offset, offset), 0.0);
            float cover = peak * bell * bell;
            addCover(kOpenCover, ivec2(x, y), cover * (1.0 - sunk));
            addCover(kSunkCover, ivec2(x, y), cover * sunk);
            addCover(kDimmedCover, ivec2(x, y), cover * sunk * dimming);
        }
    }
}

void main()
{
    FOR_EACH_FLECK(i)
    if (flecks[i].life > 0.0)
        splat(flecks[i]);
}
