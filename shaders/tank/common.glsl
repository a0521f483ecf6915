// What every kernel of the tank has: its parameters, its counters, and ways to walk the particles and the
// grid.
#extension GL_EXT_control_flow_attributes : require
#include "../kernel.glsl"
#include "layout.h"

// A kernel that runs as a single group takes as many threads as the device makes use of.
#if defined(SINGLE_GROUP)
layout(local_size_x_id = 0) in;
#elif defined(NARROW_SINGLE_GROUP)
layout(local_size_x_id = 3) in;
#elif defined(GROUP_SIZE)
layout(local_size_x = GROUP_SIZE) in;
#else
layout(local_size_x = kGroupSize) in;
#endif

layout(std140, binding = 0) uniform ParamsBlock
{
    Params params;
};
layout(std430, binding = 1) buffer StateBlock
{
    State state;
};
layout(std430, binding = 2) buffer TallyBlock
{
    Tally tally;
};

#define THREAD gl_LocalInvocationIndex
#define GRID params.levels[0]

/// QRhi has no indirect dispatch. So the CPU guesses a list's size, and the groups stride over what is there.
#define FOR_EACH_ENTRY(entry, list)                                                                          \
    for (uint entry = groupIndex(), entries = state.listSizes[list]; entry < entries; entry += groupCount())

/// Shares `count` items among all threads.
#define FOR_EACH_ITEM(i, count)                                                                              \
    for (uint i = groupIndex() * gl_WorkGroupSize.x + THREAD, items = count; i < items;                      \
         i += groupCount() * gl_WorkGroupSize.x)

#define FOR_EACH_PARTICLE(i) FOR_EACH_ITEM(i, state.particleCount)

/// Gives a thread its share of the cells of the blocks near water, as `at`. Some lie outside the tank. A
/// group takes a part of a block at a time, so that a small tank keeps more of a large device busy.
#define FOR_EACH_NEAR_CELL(at)                                                                               \
    for (uint item = groupIndex() * gl_WorkGroupSize.x, entry = item / kBlockCells,                          \
              entries = state.listSizes[kNearBlocks];                                                        \
         entry < entries; item += groupCount() * gl_WorkGroupSize.x, entry = item / kBlockCells)             \
        for (ivec3 at = cellOfBlock(blockOrigin(GRID, nearBlocks[entry]), item % kBlockCells + THREAD),      \
                   once = ivec3(0);                                                                          \
             once.x == 0; ++once.x)

/// Gives a group its share of all blocks, in an order that never changes.
#define FOR_EACH_BLOCK(block)                                                                                \
    for (uint block = groupIndex(); block < GRID.blocks.x * GRID.blocks.y * GRID.blocks.z;                   \
         block += groupCount())

/// Shares `count` items among the threads of a group.
#define FOR_SHARE_OF(i, count) for (uint i = THREAD; i < uint(count); i += gl_WorkGroupSize.x)

/// The same for a constant `count`, without a loop, so that a thread can ask for all its items before it
/// waits for any. `turn` counts those. Where they run out, the last stands in.
#define TURNS_FOR(count) ((count + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x)
#define FOR_EACH_TURN(turn, i, count)                                                                        \
    [[unroll]] for (uint turn = 0, i = min(THREAD, count - 1); turn < TURNS_FOR(count);                      \
                    ++turn, i = min(i + gl_WorkGroupSize.x, count - 1))

// QRhi can't specialize the renderer's kernels.
#ifdef DRAWS
#define FEATURES params.features
#else
layout(constant_id = 1) const uint FEATURES = 0;
/// It may change how a result is reached, but not a bit of that.
layout(constant_id = 2) const bool kIsOnCpu = false;
#endif

bool has(uint features)
{
    return (FEATURES & features) != 0;
}

uint fullyOpen()
{
    return fullyOpenWith(FEATURES);
}

vec3 sharesOf(uint faces)
{
    return unpackUnorm4x8(faces).xyz * (255.0 / fullyOpen());
}

uint packShares(vec3 shares)
{
    return packUnorm4x8(vec4(shares * (fullyOpen() / 255.0), 0));
}

#include "gate.glsl"
#include "grid.glsl"
#include "sides.glsl"

vec3 placeOf(Position position)
{
    return vec3(position.x, position.y, position.z);
}

/// A hot kernel takes a Position as four words, which it reads and writes at once.
vec3 placeOf(uvec4 position)
{
    return uintBitsToFloat(position.xyz);
}

uvec4 wordsOf(vec3 place, uint id)
{
    return uvec4(floatBitsToUint(place), id);
}

vec3 vectorOf(Triple triple)
{
    return vec3(triple.x, triple.y, triple.z);
}

Triple tripleOf(vec3 vector)
{
    return Triple(vector.x, vector.y, vector.z);
}

ivec3 tileOf(vec3 place)
{
    return clamp(ivec3(place) >> 2, ivec3(0), params.tiles.xyz - 1);
}

/// What the tank turns about, and its moment is taken about.
vec3 tankPivot()
{
    return params.size * vec3(0.5, 0, 0.5);
}

/// The volume correction moves a particle by at most this many cells along an axis in a substep.
const float kMostDrift = 1.0;

/// Gravity along the axis that is nearest to upright.
float weightAlongUp()
{
    return -dot(params.gravity.xyz, vec3(params.up.xyz));
}

/// The rate of the shortest wave, in 1/s. What fades with time is measured by it, so that a model and
/// the harbour that it stands for behave alike.
float waveRate()
{
    return 2.0 * sqrt((length(params.gravity.xyz) + 0.25 * params.tension) / params.cellSize);
}
