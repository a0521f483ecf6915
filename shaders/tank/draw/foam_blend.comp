// Lays the flecks over the traced picture: first those behind water, in its colour, then those in the open.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scene.glsl"

#include "foam.glsl"

layout(binding = 29, rgba8) uniform image2D traced;

const vec3 kSunlitFoam = vec3(0.97, 0.98, 1.0);
const vec3 kShadedFoam = vec3(0.52, 0.64, 0.74);
const vec3 kBacklitFoam = vec3(0.07, 0.24, 0.46);

float coverAt(int plane, ivec2 pixel)
{
    return float(covers[coverIndex(plane, clamp(pixel, ivec2(0), stage.size.xy - 1))]) / kCoverUnit;
}

/// Foam with more of it above lies in shade, which gives a thick mass its form.
float shadeAt(ivec2 pixel, float cover)
{
    float above = 0.0;
    for (int i = 1; i <= 4; ++i)
        above += 0.25 * coverAt(kOpenCover, pixel - ivec2(i, 2 * i) * max(stage.size.y / 500, 1));
    return smoothstep(-0.3, 0.9, (above - cover) / (above + cover + 1.0)) * smoothstep(0.0, 1.5, above);
}

/// White shows on nothing pale. There foam is darker than its ground, as a cloud is against a bright sky, and
/// only a thick mass of it turns white again.
vec3 withShadow(vec3 ground, float cover)
{
    float pale = smoothstep(0.25, 0.6, dot(ground, vec3(0.21, 0.72, 0.07)));
    return mix(ground, kBacklitFoam, 0.9 * pale * (1.0 - exp(-5.0 * cover)));
}

void main()
{
    ivec3 at = unflatten(groupIndex() * kGroupSize + THREAD, ivec3(stage.size.xy, 1));
    ivec2 pixel = at.xy;
    float open = coverAt(kOpenCover, pixel);
    float sunk = coverAt(kSunkCover, pixel);
    if (at.z != 0 || open + sunk == 0.0)
        return;

    vec3 color = pow(imageLoad(traced, pixel).rgb, vec3(2.2));
    if (isStageLight())
        color = withShadow(color, open + 0.3 * sunk);
    if (sunk > 0.0) {
        float passed = max(1.0 - coverAt(kDimmedCover, pixel) / sunk, 1e-3);
        float cells = -log(passed) / dimmingRate();
        vec3 tinted =
            mix(stage.haze.rgb, 0.85 * kSunlitFoam, exp(-(stage.absorption.rgb + stage.haze.w) * cells));
        color = mix(color, tinted, 1.0 - exp(-sunk * passed));
    }
    // The square fades lone flecks, which would look like confetti, and spares a crowd.
    float hidden = 1.0 - exp(-open * (open + 0.1) / (open + 0.4));
    color = mix(color, mix(kSunlitFoam, kShadedFoam, shadeAt(pixel, open)), hidden);
    imageStore(traced, pixel, vec4(pow(color, vec3(1.0 / 2.2)), 1));
}
