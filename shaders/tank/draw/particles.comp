// The particles as lit spheres. A ray is tried on those of the four pixels round it, which smooths their
// edges.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "stage.glsl"

#include "spheres.glsl"

BUFFER(3, readonly, uint, owners);
BUFFER(4, readonly, uvec4, spheres);

vec3 shadePixel(vec2 pixel, out float depth)
{
    Ray ray = rayThrough(pixel);
    vec3 behind = shadeStage(ray, depth);
    uvec4 nearest;
    bool isCovered = false;
    for (int corner = 0; corner < 4; ++corner) {
        int index = pixelIndex(ivec2(floor(pixel - 0.5)) + cornerOf(corner).xy);
        if (owners[index] == kUncovered)
            continue;
        uvec4 sphere = spheres[index];
        vec3 center = uintBitsToFloat(sphere.xyz);
        float own = depthOfSphere(ray, center, radiusAt(center));
        if (own < depth) {
            depth = own;
            nearest = sphere;
            isCovered = true;
        }
    }
    if (!isCovered)
        return behind;
    vec4 tint = unpackUnorm4x8(nearest.w);
    vec3 normal = normalize(along(ray, depth) - uintBitsToFloat(nearest.xyz));
    // A lamp at the eye keeps every side near the colour of the bar.
    vec3 color = toLinear(tint.rgb);
    return tint.a * (0.75 * lit(color, normal, ray.direction) - 0.5 * color * dot(normal, ray.direction));
}
