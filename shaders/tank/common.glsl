// What every kernel of the tank has: its parameters, its counters, and ways to walk the grid.
#extension GL_EXT_control_flow_attributes : require
#include "../kernel.glsl"
#include "layout.h"

// A kernel that runs as a single group takes as many threads as the device makes use of.
#if defined(SINGLE_GROUP)
layout(local_size_x_id = 0) in;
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
    for (uint entry = groupIndex(); entry < state.listSizes[list]; entry += groupCount())

#define FOR_EACH_PARTICLE(i)                                                                                 \
    for (uint i = groupIndex() * kGroupSize + THREAD; i < state.particleCount; i += groupCount() * kGroupSize)

/// Gives a thread its share of the cells of the blocks near water, as `at`. Some lie outside the tank.
#define FOR_EACH_NEAR_CELL(at)                                                                               \
    FOR_EACH_ENTRY(entry, kNearBlocks)                                                                       \
    [[dont_unroll]] for (ivec3 origin = blockOrigin(GRID, nearBlocks[entry]),                                \
                         at = cellOfBlock(origin, THREAD);                                                   \
                         at.z < origin.z + kBlockSide; at.z += kGroupSize / (kBlockSide * kBlockSide))

/// Shares `count` items among the threads of a group.
#define FOR_SHARE_OF(i, count) for (uint i = THREAD; i < uint(count); i += gl_WorkGroupSize.x)

const int kBlockCells = kBlockSide * kBlockSide * kBlockSide;

/// The rest of a substep is recorded before the CPU knows that the solve had enough iterations. If it had
/// not, those kernels do nothing, and are recorded again after more.
bool solveIsPending()
{
    return state.solve.pending != 0;
}

ivec3 blockOrigin(Grid grid, uint block)
{
    return unflatten(block, grid.blocks.xyz) * kBlockSide;
}

ivec3 cellOfBlock(ivec3 origin, uint i)
{
    return origin + unflatten(i, ivec3(kBlockSide));
}

/// The first of the thread's two cells in a block, which are neighbours along x.
ivec3 pairOfThread()
{
    return ivec3(2 * (THREAD & 3), THREAD >> 2 & 7, THREAD >> 5);
}

bool isInside(Grid grid, ivec3 cell)
{
    return all(lessThan(uvec3(cell), uvec3(grid.cells.xyz)));
}

/// Whether the cell, or the padding there, holds a face of the tank.
bool holdsFaces(ivec3 cell)
{
    return all(lessThanEqual(uvec3(cell), uvec3(GRID.cells.xyz)));
}

/// A tank of up to four cells across z is a slice of a wide flow, and its two broad sides are mirrors.
bool isBroadSide(int axis)
{
    return axis == 2 && GRID.cells.z <= 4;
}

/// Fields with a value for each face, or several for each cell, are planes one after another.
int planeIndex(int plane, int cell)
{
    return plane * GRID.strides.w + cell;
}

vec3 placeOf(Position position)
{
    return vec3(position.x, position.y, position.z);
}

vec3 vectorOf(Triple triple)
{
    return vec3(triple.x, triple.y, triple.z);
}

Triple tripleOf(vec3 vector)
{
    return Triple(vector.x, vector.y, vector.z);
}

ivec3 tileOf(Position position)
{
    return clamp(ivec3(placeOf(position)) / kTileSide, ivec3(0), params.tiles.xyz - 1);
}

vec3 clampToTank(vec3 place)
{
    return clamp(place, vec3(kWallGap), vec3(GRID.cells.xyz) - kWallGap);
}

/// Stands for the cell centres, where an axis stands for its faces.
const int kCentres = 3;

/// The eight faces or centres around a place: the first of them, and how far the place is towards the last.
/// Clamping folds what would fall beyond a wall back in, as a mirror would. So water slips freely along the
/// walls, and a full cell beside one is as dense as any other.
void findStencil(vec3 place, int axis, out ivec3 first, out vec3 fraction)
{
    precise vec3 at = clamp(place - 0.5, vec3(0), vec3(GRID.cells.xyz - 1));
    at = mix(at, place, equal(ivec3(0, 1, 2), ivec3(axis)));
    first = ivec3(at);
    precise vec3 rest = at - vec3(first);
    fraction = rest;
}

/// Where the low face of a cell along an axis has its middle.
vec3 faceMiddle(ivec3 cell, int axis)
{
    return vec3(cell) + 0.5 - mat3(0.5)[axis];
}

/// The rate of the shortest gravity wave, in 1/s. What fades with time is measured by it, so that a model and
/// the harbour that it stands for behave alike.
float waveRate()
{
    return 2.0 * sqrt(length(params.gravity.xyz) / params.cellSize);
}

/// To the cell across one of the six sides: the low and the high one of each axis in turn.
ivec3 neighbourOffset(int side)
{
    return ivec3(equal(ivec3(0, 1, 2), ivec3(side / 2))) * (side % 2 * 2 - 1);
}

/// The index of that cell.
int neighbourOf(int cell, int side)
{
    return cell + (side % 2 * 2 - 1) * GRID.strides[side / 2];
}

ivec3 cornerOf(int corner)
{
    return ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
}

float cornerWeight(vec3 fraction, int corner)
{
    precise vec3 along = mix(1.0 - fraction, fraction, bvec3(cornerOf(corner)));
    precise float weight = along.x * along.y * along.z;
    return weight;
}
