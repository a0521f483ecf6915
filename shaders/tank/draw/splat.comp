// Finds the nearest particle in each pixel. Atomics have 32 bits, so one round finds the least depth and a
// second finds whose it is. In each, a thread draws a small particle and lists a large one for a whole group.
// All four run this one kernel, so that a depth comes out with the same bits each time.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"
#include "spheres.glsl"
#include "water.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, , uint, nearestDepths); // a float's bits, which order as the depths do
BUFFER(5, , uint, owners);
BUFFER(6, , uint, largeCount);
BUFFER(7, , uint, largeParticles);

struct SplatRound
{
    int findsOwners;
    int drawsLarge;
};
layout(std140, binding = 8) uniform RoundBlock
{
    SplatRound splatRound;
};

const int kMostPixelsForThread = 400;
const int kGroupSide = 16;

/// Whether there is nothing but water for a good way towards the eye. The walls and the clip plane end it.
bool isBuried(vec3 center, Ray fromEye)
{
    vec3 way = -fromEye.direction * inspection.hiddenDepth;
    vec3 end = center + way;
    if (end != clamp(end, inspection.keptLow.xyz, inspection.keptHigh.xyz) ||
        distance(center, fromEye.start) < 2.0 * inspection.hiddenDepth)
        return false;
    float steps = min(ceil(inspection.hiddenDepth), 16.0);
    for (float i = steps; i > 0.0; --i)
        if (any(lessThan(fieldAt(center + way * (i / steps)), vec2(0.8))))
            return false;
    return true;
}

/// The first and the last pixel of a box round a particle. False if it can't be seen.
bool findPixels(vec3 center, float radius, out ivec2 first, out ivec2 last)
{
    vec4 seen = stage.pixelFromCell * vec4(center, 1);
    float fan = length(stage.rayDirection[1].xyz);
    if (center != clamp(center, inspection.keptLow.xyz, inspection.keptHigh.xyz) ||
        (fan > 0.0 && seen.w < 3.0 * radius))
        return false;
    // One that the slice cuts would break through it.
    if (quantityOn(kOnSlice) != kShowsNothing &&
        abs(center[inspection.sliceAxis] - inspection.sliceAt) < radius)
        return false;
    vec2 middle = seen.xy / seen.w;
    // Perspective stretches a sphere that is near or off the axis.
    vec2 slope = fan * abs(middle - 0.5 * vec2(stage.size.xy));
    vec2 reach = radius * sqrt(1.0 + slope * slope) / (pixelWidthAt(center) - fan * radius);
    first = ivec2(clamp(ceil(middle - reach - 0.5), vec2(0), vec2(stage.size.xy)));
    last = ivec2(clamp(floor(middle + reach - 0.5), vec2(-1), vec2(stage.size.xy - 1)));
    return all(lessThanEqual(first, last)) && !isBuried(center, rayThrough(middle));
}

/// A tie goes to the lower id, so the order of the particles doesn't matter.
void claim(int pixel, uint particle)
{
    uint expected = kUncovered;
    for (;;) {
        uint owner = atomicCompSwap(owners[pixel], expected, particle);
        if (owner == expected || positions[owner].id <= positions[particle].id)
            return;
        expected = owner;
    }
}

/// False if the list is full.
bool leaveToGroup(uint particle)
{
    uint entry = atomicAdd(largeCount[0], 1);
    if (entry < largeParticles.length())
        largeParticles[entry] = particle;
    return entry < largeParticles.length();
}

void splat(uint particle, bool asGroup)
{
    vec3 center = placeOf(positions[particle]);
    float radius = radiusAt(center);
    ivec2 first, last;
    if (positions[particle].id == kDeadId || !findPixels(center, radius, first, last))
        return;
    ivec2 sides = last - first + 1;
    if (!asGroup && sides.x * sides.y > kMostPixelsForThread && leaveToGroup(particle))
        return;

    int stride = asGroup ? kGroupSide : 1;
    first += asGroup ? ivec2(THREAD % kGroupSide, THREAD / kGroupSide) : ivec2(0);
    for (int y = first.y; y <= last.y; y += stride) {
        for (int x = first.x; x <= last.x; x += stride) {
            float depth = depthOfSphere(rayThrough(vec2(x, y) + 0.5), center, radius);
            int pixel = x + y * stage.size.x;
            if (depth == kFar || floatBitsToUint(depth) > nearestDepths[pixel])
                continue;
            if (splatRound.findsOwners != 0)
                claim(pixel, particle);
            else
                atomicMin(nearestDepths[pixel], floatBitsToUint(depth));
        }
    }
}

void main()
{
    bool asGroup = splatRound.drawsLarge != 0;
    uint count = asGroup ? min(largeCount[0], uint(largeParticles.length())) : state.particleCount;
    uint stride = groupCount() * (asGroup ? 1 : kGroupSize);
    for (uint i = asGroup ? groupIndex() : groupIndex() * kGroupSize + THREAD; i < count; i += stride)
        splat(asGroup ? largeParticles[i] : i, asGroup);
}
