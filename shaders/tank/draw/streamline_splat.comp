// A thread marks the pixels under one piece of a streamline. The least mark wins, whatever their order.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"
#include "streamlines.glsl"

void main()
{
    uint index = groupIndex() * kGroupSize + THREAD;
    uint step = index % kStreamlinePoints;
    if (index >= streamlines.seedCount * kStreamlinePoints || step + 1 == kStreamlinePoints)
        return;
    vec4 from = linePoints[index];
    vec4 to = linePoints[index + 1];
    vec4 seenFrom = stage.pixelFromCell * vec4(from.xyz, 1);
    vec4 seenTo = stage.pixelFromCell * vec4(to.xyz, 1);
    if (min(from.w, to.w) < 0.0 || min(seenFrom.w, seenTo.w) < 0.1 ||
        from.xyz != clamp(from.xyz, stage.low.xyz, stage.high.xyz))
        return;

    vec2 start = seenFrom.xy / seenFrom.w;
    vec2 run = seenTo.xy / seenTo.w - start;
    float radius = streamlines.radius * mix(0.35, 1.0, float(step) / kStreamlinePoints);
    // It walks along the piece's longer side in the picture, and across it.
    bool isSteep = abs(run.y) > abs(run.x);
    ivec2 size = isSteep ? stage.size.yx : stage.size.xy;
    start = isSteep ? start.yx : start;
    run = isSteep ? run.yx : run;
    if (abs(run.x) < 1e-4)
        return;
    float slope = run.y / run.x;
    float stretch = sqrt(1.0 + slope * slope);
    int reach = int((radius + 0.5) * stretch + 1.0);
    ivec2 columns =
        ivec2(clamp(ceil(start.x + vec2(min(run.x, 0.0), max(run.x, 0.0)) - 0.5), 0.0, float(size.x)));
    for (int x = columns.x; x < columns.y; ++x) {
        float share = (x + 0.5 - start.x) / run.x;
        float middle = start.y + share * run.y;
        vec4 point = mix(from, to, share);
        int row = int(clamp(middle, -1e6, 1e6));
        for (int y = max(row - reach, 0); y <= min(row + reach, size.y - 1); ++y) {
            float cover = min(radius + 0.5 - abs(y + 0.5 - middle) / stretch, min(2.0 * radius, 1.0));
            if (cover < 0.02)
                continue;
            ivec2 pixel = isSteep ? ivec2(y, x) : ivec2(x, y);
            Ray ray = rayThrough(vec2(pixel) + 0.5);
            vec2 span = depthsOfTank(ray);
            float depth = (dot(point.xyz - ray.start, ray.direction) - span.x) / (span.y - span.x);
            // Of lines in one plane, the one that covers more is to win.
            uint level = uint(clamp(depth + 0.004 * (1.0 - cover), 0.0, 1.0) * 65534.0);
            atomicMin(lineMarks[pixel.x + pixel.y * stage.size.x],
                      level << 16 | uint(point.w * 255.0 + 0.5) << 8 | uint(cover * 255.0));
        }
    }
}
