// A thread follows the present velocity from a seed, upstream or downstream, by the midpoint rule.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"
#include "scene.glsl"
#include "streamlines.glsl"

const float kLongestSubstep = 0.5;
const float kMostSubsteps = 8.0;
/// Water this much slower than the top of the speed's scale has no direction to speak of.
const float kStillShare = 0.02;

/// In a box they follow Roberts's sequence, which covers it evenly for any count.
vec3 seedOf(uint line)
{
    vec3 share = fract(0.5 + float(line) * vec3(0.8191725, 0.6710436, 0.5497005));
    if (streamlines.isRake != 0)
        share = vec3((line + 0.5) / streamlines.seedCount);
    return mix(streamlines.seedLow.xyz, streamlines.seedHigh.xyz, share);
}

/// Zero where the water is still.
vec3 headingAt(vec3 place)
{
    vec3 velocity = velocityAt(place) * streamlines.freedom.xyz;
    float speed = length(velocity);
    return speed > kStillShare * inspection.topSpeed ? velocity / speed : vec3(0);
}

void main()
{
    uint index = groupIndex() * kGroupSize + THREAD;
    uint line = index / 2;
    if (line >= streamlines.seedCount)
        return;
    int sense = int(index % 2) * 2 - 1;
    float substeps = min(ceil(streamlines.stride / kLongestSubstep), kMostSubsteps);
    float reach = sense * streamlines.stride / substeps;
    int quantity = quantityOn(kOnStreamlines);

    vec3 place = seedOf(line);
    bool goesOn = true;
    for (int step = 0; step <= kStreamlineSteps; ++step) {
        goesOn = goesOn && isWet(place);
        float share = goesOn ? 0.0 : -1.0;
        if (goesOn && quantity != kShowsNothing)
            share = shareOfScale(kOnStreamlines, valueAt(quantity, place));
        if (step > 0 || sense > 0) // both threads start at the seed
            linePoints[line * kStreamlinePoints + kStreamlineSteps + sense * step] = vec4(place, share);
        for (float i = 0.0; i < substeps && goesOn; ++i) {
            vec3 first = headingAt(place);
            vec3 middle = headingAt(place + 0.5 * reach * first);
            goesOn = dot(first, middle) > 0.0;
            place += reach * middle;
        }
    }
}
