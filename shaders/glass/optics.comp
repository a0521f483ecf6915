// Lays the glass over the backdrop, a tile to a group. Cards that are built for compute run this arithmetic
// many times slower in a fragment shader.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../kernel.glsl"
#include "../texture.glsl"
#include "params.glsl"

layout(local_size_x = kTileSide, local_size_y = kTileSide) in;

BUFFER(1, readonly, vec4, blobs);
BUFFER(2, readonly, FarSums, farSums);
BUFFER(3, readonly, int, nearCounts);
BUFFER(4, readonly, int, nearBlobs);
layout(binding = 5) uniform sampler2D backdrop;
layout(binding = 6, rgba8) uniform writeonly image2D picture;

#include "optics.glsl"

vec2 timesSymmetric(vec3 matrix, vec2 v)
{
    return matrix.xy * v.x + matrix.yz * v.y;
}

Sums farSumsAt(FarSums far, vec2 fromMiddle)
{
    vec2 bend = timesSymmetric(far.curvature.xyz, fromMiddle);
    return Sums(far.field.z + dot(far.field.xy + 0.5 * bend, fromMiddle), far.field.xy + bend,
                far.pull.xy + timesSymmetric(far.pullSlope.xyz, fromMiddle),
                far.pullSlope.w + dot(far.pull.zw, fromMiddle));
}

/// How much of a pixel the picture's rounded corners cut off.
float cutOff(vec2 center)
{
    float radius = glass.mount.w;
    vec2 past = max(radius - min(center, vec2(glass.size) - center), 0.0);
    return clamp(length(past) - max(radius - 0.5, 0.0), 0.0, 1.0);
}

void main()
{
    int index = int(groupIndex());
    if (index >= glass.tiles.x * glass.tiles.y)
        return;
    ivec2 tile = ivec2(index % glass.tiles.x, index / glass.tiles.x);
    ivec2 pixel = tile * kTileSide + ivec2(gl_LocalInvocationID.xy);
    vec2 center = vec2(pixel) + 0.5;
    vec3 color = texelFetch(backdrop, min(pixel, glass.size - 1), 0).rgb;

    int count = nearCounts[index];
    if (count != kClearTile) {
        vec2 place = center * glass.pixel;
        bool listed = count <= kMaxNear;
        Sums sums = Sums(0.0, vec2(0), vec2(0), 0.0);
        if (listed)
            sums = farSumsAt(farSums[index], place - middleOf(tile));
        for (int i = 0; i < (listed ? count : glass.blobCount); ++i)
            addBlob(sums, blobs[listed ? nearBlobs[index * kMaxNear + i] : i], place);
        vec4 seen = optics(sums, center / vec2(glass.size));
        color = mix(color, seen.rgb, seen.a);
    }
    if (all(lessThan(pixel, glass.size)))
        imageStore(picture, pixel, vec4(mix(color, glass.mount.rgb, cutOff(center)), 1));
}
