// The water as a clear liquid. A ray is marched to its surface, where part is reflected by Fresnel's law. The
// rest is bent, and absorbed by Beer's law on its way to the far side, a solid or the floor.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "stage.glsl"
#include "water.glsl"

const float kLevel = 0.5;

/// Drops and sheets are about a cell across, where one sample would show the grid's facets. Four round them
/// off.
vec2 roundedField(vec3 place)
{
    vec2 field = fieldAt(place);
    float sparse = field.x < 0.15 ? 0.0 : 1.0 - smoothstep(0.4, 0.7, field.y);
    if (sparse == 0.0)
        return field;
    const vec2 k = vec2(0.24, -0.24);
    float mean = 0.25 * (fieldAt(place + k.xyy).x + fieldAt(place + k.yxy).x + fieldAt(place + k.yyx).x +
                         fieldAt(place + k.xxx).x);
    return vec2(mix(field.x, mean, sparse), field.y);
}

/// A picture that is traced at a lower resolution has no time for that.
vec2 surfaceField(vec3 place)
{
    return stage.antialiases != 0 ? roundedField(place) : fieldAt(place);
}

/// The first depth within a span at which the ray enters the water, or with `sense` -1 leaves it; else kFar.
float marchToSurface(Ray ray, vec2 span, float sense)
{
    float before = span.x;
    float last = -1.0;
    for (float depth = span.x; before < span.y;) {
        vec2 field = surfaceField(along(ray, depth));
        float past = sense * (field.x - kLevel);
        if (past > 0.0 && depth == span.x)
            return depth; // exactly, as that tells water at the glass from a surface
        if (past > 0.0) {
            float guess = mix(before, depth, last / (last - past));
            float there = sense * (surfaceField(along(ray, guess)).x - kLevel);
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

vec3 throughWater(vec3 behind, float cells, float light)
{
    return mix(light * stage.haze.rgb, behind,
               exp(-stage.absorption.rgb * cells) * exp(-stage.haze.w * cells));
}

/// Schlick's approximation. `cosine` is of the angle in the air.
float reflectedShare(float cosine)
{
    float head = pow((stage.refraction - 1.0) / (stage.refraction + 1.0) + 1e-6, 2.0);
    return stage.refraction > 1.0 ? mix(head, 1.0, pow(1.0 - clamp(cosine, 0.0, 0.9999), 5.0)) : 0.0;
}

/// What a ray that has just entered the water sees. It is bent once more where it leaves; water beyond only
/// tints it.
vec3 shadeRefracted(Ray ray, float light)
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
    // A lamp behind the tank, which only water shows. A jet before a dark ground would be black without it.
    if (depth == kFar)
        behind = max(behind, vec3(0.07, 0.15, 0.26) * (light * stage.reflection));
    return throughWater(behind, cells, light);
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
    float light = 0.75 + 0.7 * max(dot(normal, stage.sun.xyz), 0.0);
    vec3 color = shadeRefracted(Ray(place, refract(ray.direction, normal, 1.0 / stage.refraction)), light);
    // Thin water over a dark ground would hardly show. Its rim, where light is trapped, glows in the water's
    // colour.
    vec2 under = fieldAt(place - 1.5 * normal);
    float thin = depth > span.x ? 1.0 - smoothstep(0.2, 0.8, under.x * under.y) : 0.0;
    float rim = 1.0 + dot(normal, ray.direction);
    color += thin * light * (0.5 * stage.haze.rgb + 2.5 * rim * rim * (stage.haze.rgb + 0.5 * stage.haze.b));
    float sunlight = pow(max(dot(mirrored, stage.sun.xyz), 0.0), 90.0);
    float share = reflectedShare(-dot(normal, ray.direction));
    return mix(color, stage.reflection * (skyColor(mirrored) + 40.0 * sunlight), min(share, 0.7));
}
