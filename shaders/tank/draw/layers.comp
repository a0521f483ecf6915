// All that shows the flow, in one picture: the solids, the particles, the slice and the surface. No light is
// bent, so each is seen where it is.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "stage.glsl"

/// What a ray has met so far.
struct Seen
{
    vec3 color;
    float depth; ///< of the nearest thing that can't be seen through
    bool isData; ///< its colour is to be read off a bar
};

#include "colored.glsl"
#include "slice.glsl"
#include "spheres.glsl"

BUFFER(3, readonly, uint, owners);
BUFFER(4, readonly, uvec4, spheres);

/// Light only dims the colour, and little, so that it stays near that of the bar.
vec3 shadeValue(int layer, vec3 place, vec3 normal, Ray ray)
{
    return toLinear(colorOf(layer, valueAt(quantityOn(layer), place))) *
           min(0.5 + 0.3 * abs(dot(normal, ray.direction)) + 0.3 * max(dot(normal, stage.sun.xyz), 0.0), 1.0);
}

Seen seeStage(Ray ray)
{
    Hit hit = traceSolids(ray, shownSpan(ray));
    if (hit.solid < 0)
        return Seen(shadeGround(ray, pixelWidth()), kFar, false);
    vec3 place = along(ray, hit.depth);
    if (isColoredSolid(hit.solid, place))
        return Seen(shadeValue(kOnSolids, place, outerNormal(hit, place), ray), hit.depth, true);
    return Seen(shadeSolid(hit, ray), hit.depth, false);
}

/// A ray is tried on the particles of the four pixels round it, which smooths their edges.
void addParticles(Ray ray, vec2 pixel, inout Seen sight)
{
    uvec4 nearest;
    bool isCovered = false;
    for (int corner = 0; corner < 4; ++corner) {
        int index = pixelIndex(ivec2(floor(pixel - 0.5)) + cornerOf(corner).xy);
        if (owners[index] == kUncovered)
            continue;
        uvec4 sphere = spheres[index];
        vec3 center = uintBitsToFloat(sphere.xyz);
        float own = depthOfSphere(ray, center, radiusAt(center));
        if (own < sight.depth) {
            sight.depth = own;
            nearest = sphere;
            isCovered = true;
        }
    }
    if (!isCovered)
        return;
    vec4 tint = unpackUnorm4x8(nearest.w);
    vec3 normal = normalize(along(ray, sight.depth) - uintBitsToFloat(nearest.xyz));
    // A lamp at the eye keeps every side near the colour of the bar.
    vec3 color = toLinear(tint.rgb);
    sight.color =
        tint.a * (0.75 * lit(color, normal, ray.direction) - 0.5 * color * dot(normal, ray.direction));
    sight.isData = true;
}

void addSurface(Ray ray, inout Seen sight)
{
    vec2 span = surfaceSpan(ray, sight.depth);
    float depth = marchToSurface(ray, span, 1.0);
    if (depth == kFar)
        return;
    vec3 place = along(ray, depth);
    bool isAtGlass = depth <= span.x;
    float opacity = inspection.surfaceOpacity;
    if (quantityOn(kOnSurface) != kShowsNothing) {
        vec3 normal = isAtGlass ? boxNormal(place, inspection.keptLow.xyz, inspection.keptHigh.xyz)
                                : surfaceNormal(place);
        sight.color = mix(sight.color, shadeValue(kOnSurface, place, normal, ray), opacity);
        sight.depth = opacity == 1.0 ? depth : sight.depth;
        return;
    }

    // The water's body tints the stage, but nothing whose colour has a meaning.
    if (!sight.isData)
        sight.color = throughWater(max(sight.color, vec3(0.04, 0.08, 0.14)),
                                   0.6 * thicknessAlong(ray, vec2(depth, span.y), 12), 0.7);
    if (isAtGlass)
        return;
    vec3 normal = surfaceNormal(place);
    float rim = 1.0 - abs(dot(normal, ray.direction));
    // On a light stage it takes more water's colour to stand out.
    vec3 skin = lit(exp(-stage.absorption.rgb * GRID.cells.y * (isStageLight() ? 1.2 : 0.33)), normal,
                    ray.direction) *
                (isStageLight() ? 0.6 : 1.0);
    float cover = 1.0 - pow(1.0 - min(opacity, 0.9999), (0.4 + rim * rim) * (sight.isData ? 0.5 : 1.0));
    sight.color = mix(sight.color, skin, cover);
}

vec3 shadePixel(vec2 pixel, out float depth)
{
    Ray ray = rayThrough(pixel);
    Seen sight = seeStage(ray);
    if (inspection.radius > 0.0)
        addParticles(ray, pixel, sight);
    if (quantityOn(kOnSlice) != kShowsNothing)
        addSlice(ray, sight);
    if (inspection.surfaceOpacity > 0.0)
        addSurface(ray, sight);
    depth = sight.depth;
    return sight.color;
}
