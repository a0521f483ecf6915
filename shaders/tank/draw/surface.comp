// The water as a clear liquid. A ray is marched to its surface, where part is reflected by Fresnel's law. The
// rest is bent, and absorbed by Beer's law on its way to the far side, a solid or the floor.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "stage.glsl"

#include "cords.glsl"
#include "march.glsl"

Hit traceStage(Ray ray, vec2 span)
{
    Hit hit = traceSolids(ray, span);
    traceCords(ray, span, stage.cordColor.w * pixelWidth(), hit);
    return hit;
}

vec3 shadeStage(Hit hit, Ray ray)
{
    return hit.solid >= 0 ? shadeSolid(hit, ray) : shadeGround(ray, pixelWidth());
}

/// Schlick's approximation. `cosine` is of the angle in the air.
float reflectedShare(float cosine)
{
    float head = pow((stage.refraction - 1.0) / (stage.refraction + 1.0) + 1e-6, 2.0);
    return stage.refraction > 1.0 ? mix(head, 1.0, pow(1.0 - clamp(cosine, 0.0, 0.9999), 5.0)) : 0.0;
}

/// The water's own, at full brightness. The haze has its cube.
vec3 lampColor()
{
    vec3 color = pow(stage.haze.rgb + 1e-9, vec3(1.0 / 3.0));
    return color / max(color.r, max(color.g, color.b));
}

/// What a ray that has just entered the water sees. It is bent once more where it leaves; water beyond only
/// tints it.
vec3 shadeRefracted(Ray ray, float light)
{
    vec2 span = vec2(0, max(shownSpan(ray).y, 0.0));
    float leaves = marchToSurface(ray, vec2(min(0.3, span.y), span.y), -1.0);
    float inside = min(leaves, span.y);
    // The march finds the dry side of a thin wall only to within a step.
    Hit hit = traceStage(ray, vec2(0, min(inside + (has(kThinWalls) ? 1.4 : 0.0), span.y)));
    float solid = hit.depth;
    float cells = min(solid, inside);
    vec3 exit = along(ray, inside);
    if (solid == kFar && exit.y > 1e-2) {
        vec3 normal = leaves < kFar ? surfaceNormal(exit) : shownNormal(exit);
        vec3 bent = refract(ray.direction, -normal, stage.refraction);
        // Where it can't get out, it is mirrored back in.
        ray = Ray(exit, bent == vec3(0)                    ? reflect(ray.direction, normal)
                        : dot(normal, ray.direction) > 0.0 ? bent
                                                           : ray.direction);
        hit = traceStage(ray, shownSpan(ray));
    }
    float depth = hit.depth;
    vec3 behind = shadeStage(hit, ray);
    if (solid == kFar && exit.y > 1e-2) {
        cells += thicknessAlong(ray, vec2(0.5, min(shownSpan(ray).y, depth)), 12);
        behind += depth == kFar && ray.direction.y > 0.0 ? 0.25 * smoothstep(0.0, 0.6, ray.direction.y) *
                                                               stage.reflection * skyColor(ray.direction)
                                                         : vec3(0);
    }
    // A lamp behind the tank, which only water shows. A jet before a dark ground would be black without it.
    if (depth == kFar)
        behind = max(behind, 0.26 * lampColor() * (light * stage.reflection));
    return throughWater(behind, cells, light);
}

vec3 shadePixel(vec2 pixel, out float depth)
{
    Ray ray = rayThrough(pixel);
    vec2 span = shownSpan(ray);
    Hit solid = traceStage(ray, span);
    depth = marchToSurface(ray, vec2(span.x, min(span.y, solid.depth)), 1.0);
    if (depth == kFar) {
        depth = solid.depth;
        return shadeStage(solid, ray);
    }

    vec3 place = along(ray, depth);
    vec3 normal = depth > span.x ? surfaceNormal(place) : shownNormal(place);
    normal = normalize(normal -
                       ray.direction * max(dot(normal, ray.direction) + 0.1, 0.0)); // it must face the eye
    vec3 mirrored = reflect(ray.direction, normal);
    float light = 0.75 + 0.7 * max(dot(normal, stage.sun.xyz), 0.0);
    vec2 under = fieldAt(place - 1.5 * normal);
    vec3 color = shadeRefracted(Ray(place, refract(ray.direction, normal, 1.0 / stage.refraction)), light);
    // Thin water over a dark ground would hardly show. Its rim, where light is trapped, glows in the water's
    // colour. Over a light ground that would hide it, and the rim is dark instead.
    float thin = depth > span.x ? 1.0 - smoothstep(0.2, 0.8, under.x * under.y) : 0.0;
    float rim = 1.0 + dot(normal, ray.direction);
    if (isStageLight())
        color = mix(color, 2.5 * stage.haze.rgb, thin * min(0.3 + 1.5 * rim * rim, 0.85));
    else
        color +=
            thin * light * (0.5 * stage.haze.rgb + 2.5 * rim * rim * (stage.haze.rgb + 0.5 * stage.haze.b));
    float sunlight = pow(max(dot(mirrored, stage.sun.xyz), 0.0), 90.0);
    float share = reflectedShare(-dot(normal, ray.direction));
    return mix(color, stage.reflection * (skyColor(mirrored) + 40.0 * sunlight), min(share, 0.7));
}
