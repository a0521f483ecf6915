// Makes the field whose level of one half is the water's surface. Where there is much water it is the
// smoothed density. Where there is little it is the density as a share of the greatest nearby, so that sheets
// and drops still show.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../walls/sights.glsl"
#include "scene.glsl"

BUFFER(3, readonly, float, density);
/// x is the field, and y is zero where no water is within a cell.
layout(binding = 4, rgba16f) uniform writeonly image3D field;

/// A lone particle gives the cell that it is nearest to from 0.016 to 0.125.
const float kLeastPeak = 0.09;

void main()
{
    ivec3 size = stage.fieldSize.xyz;
    uint index = groupIndex() * kGroupSize + THREAD;
    if (index >= size.x * size.y * size.z)
        return;
    ivec3 texel = unflatten(index, size);
    ivec3 middle = min(texel * stage.texelCells.xyz, GRID.cells.xyz - 1);

    // A solid takes the water of the cells round it, so that the surface runs on into it and leaves no gap.
    vec2 sum = vec2(0);
    float peak = 0.0;
    for (uint i = 0; i < 27; ++i) {
        ivec3 offset = unflatten(i, ivec3(3)) - 1;
        int cell = cellIndex(clamp(middle + offset, ivec3(0), GRID.cells.xyz - 1));
        if (!sees(cellIndex(middle), offset))
            continue;
        float share = min(density[cell], 1.0);
        vec3 weights = 2.0 - abs(vec3(offset));
        sum += vec2(share, 1) * (weights.x * weights.y * weights.z * openVolumeOf(cell));
        peak = max(peak, share);
    }
    float smoothed = sum.x / max(sum.y, 1e-6);
    int cell = cellIndex(middle);
    float own = mix(smoothed, min(density[cell], 1.0), min(openVolumeOf(cell), 1.0));
    float sparse = own / max(peak, kLeastPeak);
    float level = mix(sparse, mix(own, smoothed, stage.smoothing), smoothstep(0.55, 0.9, peak));
    imageStore(field, texel, vec4(level, peak, 0, 0));
}
