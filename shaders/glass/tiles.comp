// Lists the blobs that are near each tile, and sums the others once for all of its pixels. They can't just be
// dropped: the field falls off so slowly that far blobs together move every edge.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../kernel.glsl"
#include "params.glsl"

layout(local_size_x = kTilesPerGroup) in;

BUFFER(1, readonly, vec4, blobs);
BUFFER(2, writeonly, FarSums, farSums);
BUFFER(3, writeonly, int, nearCounts);
BUFFER(4, writeonly, int, nearBlobs);

/// The most that a far blob's series may miss its field by, as a share of the threshold.
const float kSeriesError = 5e-5;

void main()
{
    int index = int(groupIndex() * kTilesPerGroup + gl_LocalInvocationIndex);
    if (index >= glass.tiles.x * glass.tiles.y)
        return;
    vec2 middle = middleOf(ivec2(index % glass.tiles.x, index / glass.tiles.x));
    // It takes in a pixel more than the tile, for the antialiased edge.
    float reach = length(glass.pixel) * (0.5 * kTileSide + 0.5);
    // The first term that the series leaves out is 4 r² reach³ / distance⁵.
    float errorScale = 4.0 * reach * reach * reach / (kSeriesError * glass.threshold);

    FarSums far = FarSums(vec4(0), vec4(0), vec4(0), vec4(0));
    int count = 0;
    float mostField = 0.0;
    for (int i = 0; i < glass.blobCount; ++i) {
        vec4 blob = blobs[i];
        vec2 to = blob.xy - middle;
        float squared = dot(to, to);
        float apart = sqrt(squared);
        float gap = max(apart - reach, 0.0);
        mostField += blob.z / (gap * gap + glass.softening);
        if (apart < 3.0 * reach || squared * squared * apart < errorScale * blob.z) {
            if (count < kMaxNear)
                nearBlobs[index * kMaxNear + count] = i;
            ++count;
            continue;
        }
        const vec3 kIdentity = vec3(1, 0, 1);
        vec3 outer = to.xxy * to.xyy;
        float thinning = 1.0 / (squared + glass.softening);
        float field = blob.z * thinning;
        far.field.xyz += field * vec3(2.0 * thinning * to, 1);
        far.curvature.xyz += field * thinning * (8.0 * thinning * outer - 2.0 * kIdentity);
        float fading = 1.0 / (squared + blob.z);
        float weight = blob.z * fading * blob.z * fading;
        far.pull += weight * vec4(to, 4.0 * fading * to);
        far.pullSlope += weight * vec4(4.0 * fading * outer - kIdentity, 1);
    }
    farSums[index] = far;
    nearCounts[index] = glass.exact != 0 ? kMaxNear + 1 : mostField < glass.threshold ? kClearTile : count;
}
