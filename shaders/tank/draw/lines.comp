// Draws the tank's edges, the axes, the probes and any moorings over the picture. One group does them in
// turn, as they cross.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scene.glsl"

BUFFER(3, readonly, StageLine, lines);
BUFFER(4, readonly, float, depths);
layout(binding = 5, rgba8) uniform coherent image2D picture;

void paint(StageLine line, ivec2 pixel)
{
    vec2 run = line.to.xy - line.from.xy;
    vec2 offset = vec2(pixel) + 0.5 - line.from.xy;
    float share = clamp(dot(offset, run) / max(dot(run, run), 1e-6), 0.0, 1.0);
    float cover = clamp(0.5 * line.color.w + 0.5 - length(offset - share * run), 0.0, 1.0);
    if (cover == 0.0 || any(greaterThanEqual(uvec2(pixel), uvec2(stage.size.zw))))
        return;
    // What lies behind water or a solid shows faintly.
    vec2 weights = vec2(1.0 - share, share) / vec2(line.from.w, line.to.w);
    ivec2 traced = pixel * stage.size.xy / stage.size.zw;
    float depth = dot(weights, vec2(line.from.z, line.to.z)) / (weights.x + weights.y);
    float ahead = dot(rayThrough(vec2(traced) + 0.5).direction,
                      normalize(cross(stage.rayDirection[1].xyz + stage.rayStart[1].xyz,
                                      stage.rayDirection[2].xyz + stage.rayStart[2].xyz)));
    cover *= depth > 1.005 * depths[traced.x + traced.y * stage.size.x] * ahead + 0.5 ? line.cover.y
                                                                                      : line.cover.x;
    imageStore(picture, pixel, vec4(mix(imageLoad(picture, pixel).rgb, line.color.rgb, cover), 1));
}

void main()
{
    for (int i = 0; i < stage.lineCount; ++i) {
        StageLine line = lines[i];
        vec2 run = line.to.xy - line.from.xy;
        int axis = abs(run.x) >= abs(run.y) ? 0 : 1;
        int reach = int(0.71 * line.color.w + 1.5);
        int first = int(clamp(min(line.from[axis], line.to[axis]) - reach, 0.0, stage.size[2 + axis]));
        int end = int(clamp(max(line.from[axis], line.to[axis]) + reach, 0.0, stage.size[2 + axis]));
        FOR_SHARE_OF(step, end - first)
        {
            ivec2 pixel = ivec2(first + step);
            float share =
                clamp((pixel[axis] + 0.5 - line.from[axis]) / (run[axis] == 0.0 ? 1.0 : run[axis]), 0.0, 1.0);
            int middle = int(floor(line.from[1 - axis] + share * run[1 - axis]));
            for (pixel[1 - axis] = middle - reach; pixel[1 - axis] <= middle + reach; ++pixel[1 - axis])
                paint(line, pixel);
        }
        memoryBarrierImage();
        barrier();
    }
}
