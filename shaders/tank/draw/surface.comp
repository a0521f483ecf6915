// The water as a clear liquid. A ray is marched to its surface, where part is reflected by Fresnel's law. The
// rest is bent, and absorbed by Beer's law on its way to the far side, a solid or the floor.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "stage.glsl"
#include "water.glsl"

const float kLevel = 0.5;

/// The first depth within a span at which the ray enters the water, or with `sense` -1 leaves it; else kFar.
float marchToSurface(Ray ray, vec2 span, float sense)
{
    float before = span.x;
    float last = -1.0;
    for (float depth = span.x; before < span.y;) {
        vec2 field = fieldAt(along(ray, depth));
        float past = sense * (field.x - kLevel);
        if (past > 0.0) {
            float guess = mix(before, depth, last / (last - past));
            float there = sense * (fieldAt(along(ray, guess)).x - kLevel);
            return there > 0.0 ? mix(before, guess, last / (last - there))
                               : mix(guess, depth, there / (there - past));
        }
        before = depth;
        last = past - 1e-6;
        bool isClear = sense > 0.0 ? field.y < 0.002 : field.x > 0.9;
        depth = min(depth + (isClear ? 1.4 : 0.45), span.y);
    }
    return kFar;
}

/// Out of the water. Differences over a whole cell are continuous, where the field's own slope is not.
vec3 surfaceNormal(vec3 place)
{
    vec3 slope;
    for (int axis = 0; axis < 3; ++axis) {
        vec3 nudge = mat3(0.6)[axis] * vec3(stage.texelCells.xyz);
        slope[axis] = fieldAt(place - nudge).x - fieldAt(place + nudge).x;
    }
    return normalize(slope + vec3(0, 1e-6, 0));
}

vec3 throughWater(vec3 behind, float cells)
{
    return mix(stage.haze.rgb, behind, exp(-stage.absorption.rgb * cells) * exp(-stage.haze.w * cells));
}

/// Schlick's approximation. `cosine` is of the angle in the air.
float reflectedShare(float cosine)
{
    float head = pow((stage.refraction - 1.0) / (stage.refraction + 1.0) + 1e-6, 2.0);
    return stage.refraction > 1.0 ? mix(head, 1.0, pow(1.0 - clamp(cosine, 0.0, 0.9999), 5.0)) : 0.0;
}

/// What a ray that has just entered the water sees. It is bent once more where it leaves; water beyond only
/// tints it.
vec3 shadeRefracted(Ray ray)
{
    vec2 span = vec2(0, max(shownSpan(ray).y, 0.0));
    float leaves = marchToSurface(ray, vec2(min(0.3, span.y), span.y), -1.0);
    float inside = min(leaves, span.y);
    float solid = traceSolids(ray, vec2(0, inside)).depth;
    float cells = min(solid, inside);
    vec3 exit = along(ray, inside);
    if (solid == kFar && exit.y > 1e-2) {
        vec3 normal = leaves < kFar ? surfaceNormal(exit) : shownNormal(exit);
        vec3 bent = refract(ray.direction, -normal, stage.refraction);
        // Where it can't get out, it is mirrored back in.
        ray = Ray(exit, bent == vec3(0)                    ? reflect(ray.direction, normal)
                        : dot(normal, ray.direction) > 0.0 ? bent
                                                           : ray.direction);
    }
    float depth;
    vec3 behind = shadeStage(ray, depth);
    if (solid == kFar && exit.y > 1e-2) {
        cells += thicknessAlong(ray, vec2(0.5, min(shownSpan(ray).y, depth)), 12);
        behind += depth == kFar && ray.direction.y > 0.0 ? 0.25 * smoothstep(0.0, 0.6, ray.direction.y) *
                                                               stage.reflection * skyColor(ray.direction)
                                                         : vec3(0);
    }
    return throughWater(behind, cells);
}

vec3 shadePixel(vec2 pixel, out float depth)
{
    Ray ray = rayThrough(pixel);
    vec2 span = shownSpan(ray);
    Hit solid = traceSolids(ray, span);
    depth = marchToSurface(ray, vec2(span.x, min(span.y, solid.depth)), 1.0);
    if (depth == kFar) {
        depth = solid.depth;
        return solid.solid >= 0 ? shadeSolid(solid, ray) : shadeGround(ray, pixelWidth());
    }

    vec3 place = along(ray, depth);
    vec3 normal = depth > span.x ? surfaceNormal(place) : shownNormal(place);
    normal = normalize(normal -
                       ray.direction * max(dot(normal, ray.direction) + 0.1, 0.0)); // it must face the eye
    vec3 mirrored = reflect(ray.direction, normal);
    vec3 color = shadeRefracted(Ray(place, refract(ray.direction, normal, 1.0 / stage.refraction)));
    float sunlight = pow(max(dot(mirrored, stage.sun.xyz), 0.0), 160.0);
    float share = reflectedShare(-dot(normal, ray.direction));
    return mix(color, stage.reflection * (skyColor(mirrored) + 50.0 * sunlight), min(share, 0.7));
}
