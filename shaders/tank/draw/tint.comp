// Gives each pixel the centre and the colour of its particle, and finds how much light reaches it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"
#include "spheres.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, Triple, presentVelocities);
BUFFER(5, readonly, uint, nearestDepths);
BUFFER(6, readonly, uint, owners);
BUFFER(7, readonly, SeedCell, seedCells);
BUFFER(8, writeonly, uvec4, spheres);

/// Ids were given in the order of the seeding's cells.
vec3 startOf(uint id)
{
    int low = 0;
    for (int high = seedCells.length(); high - low > 1;) {
        int middle = (low + high) / 2;
        if (seedCells[middle].firstId <= id)
            low = middle;
        else
            high = middle;
    }
    return (vec3(unflatten(seedCells[low].cell, GRID.cells.xyz)) + 0.5) * params.cellSize;
}

vec3 particleColor(uint particle)
{
    Position position = positions[particle];
    int quantity = quantityOn(kOnParticles);
    if (quantity < kShowsPressure)
        return colorOf(kOnParticles, partOf(vectorOf(presentVelocities[particle]), quantity - kShowsSpeed));
    if (quantity < kShowsStart)
        return colorOf(kOnParticles, valueAt(quantity, placeOf(position)));
    return position.id < inspection.seededCount
               ? colorOf(kOnParticles, startOf(position.id)[quantity - kShowsStart])
               : vec3(0.7);
}

/// How deep a pixel lies between pairs of opposite neighbours, from 0 to 1. Pairs leave a slope unshaded.
float hollowness(ivec2 pixel, vec3 center)
{
    const int kPairs = 10;
    const float kGoldenAngle = 2.39996;
    float depth = uintBitsToFloat(nearestDepths[pixelIndex(pixel)]);
    float width = pixelWidthAt(center);
    float reach = radiusAt(center);
    float sum = 0.0;
    for (int i = 0; i < kPairs; ++i, reach *= 1.36) {
        ivec2 offset = ivec2(round(reach / width * vec2(cos(kGoldenAngle * i), sin(kGoldenAngle * i))));
        uvec2 bits =
            uvec2(nearestDepths[pixelIndex(pixel + offset)], nearestDepths[pixelIndex(pixel - offset)]);
        vec2 rise = (depth - uintBitsToFloat(min(bits, floatBitsToUint(kFar)))) / reach;
        // What floats far in front casts no halo.
        sum += clamp(0.5 * (rise.x + rise.y), 0.0, 1.0) * (1.0 - smoothstep(4.0, 10.0, max(rise.x, rise.y)));
    }
    return min(2.2 * sum / kPairs, 1.0);
}

void main()
{
    uint index = groupIndex() * kGroupSize + THREAD;
    if (index >= stage.size.x * stage.size.y || owners[index] == kUncovered)
        return;
    vec3 center = placeOf(positions[owners[index]]);
    float light =
        1.0 - inspection.occlusion * hollowness(ivec2(index % stage.size.x, index / stage.size.x), center);
    spheres[index] = uvec4(floatBitsToUint(center), packUnorm4x8(vec4(particleColor(owners[index]), light)));
}
