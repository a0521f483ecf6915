// A block and the two layers of cells around it, in shared memory. With those a group can relax one colour
// and then the other, and needs nothing from other groups.
//
// A thread has three pairs of a red and a black cell, and reads them all before the first barrier. So a group
// waits for memory once, which is most of what a small level costs.
#include "cycle.glsl"

BUFFER(5, readonly, uvec4, rows);

const int kHaloSide = kBlockSide + 4;
/// The padding spreads the cells of a face over the banks.
const ivec3 kHaloStrides = ivec3(1, kHaloSide, kHaloSide* kHaloSide + 4);
shared float halo[kHaloSide * kHaloStrides.z];

/// Two cells that are neighbours along x. Each array has the red one first.
struct Pair
{
    ivec3 place; ///< of the one with the lower x, from the block's origin
    bool startsBlack;
    ivec2 at; ///< in the halo
    /// The rest is of the block at hand.
    int index;     ///< among the level's pairs, or that of some padding if the pair is outside it
    int parent;    ///< its cell on the next level, or any other if the pair is outside
    bool isInside; ///< on the finest level, it is known only of the own pair
    uvec2 rows[2];
};

/// Indices of a thread's pairs: in the block, against it, and further out.
const int kOwn = 0;
const int kNear = 1;
const int kFar = 2;
Pair pairs[3];
/// A constant for the block at hand, which says that all their rows are regularRow().
bool isRegular = false;

/// The thread's pair against a face of the block. Along x it holds a cell of each layer.
ivec3 nearPairOfThread()
{
    bool isHigh = (THREAD & 64) != 0;
    ivec2 within = ivec2(THREAD & 7, THREAD >> 3 & 7);
    if (THREAD < 128)
        return ivec3(isHigh ? kBlockSide : -2, within);
    ivec3 pair = ivec3(2 * (THREAD & 3), isHigh ? kBlockSide : -1, THREAD >> 2 & 7);
    return (THREAD & 32) == 0 ? pair : pair.xzy;
}

const uint kFarPairs = 208;

/// The thread's pair two steps from the block: in the second layer of a face, or along an edge.
ivec3 farPairOfThread()
{
    if (THREAD < 128) {
        ivec3 pair = ivec3(2 * (THREAD & 3), (THREAD & 64) != 0 ? kBlockSide + 1 : -2, THREAD >> 2 & 7);
        return (THREAD & 32) == 0 ? pair : pair.xzy;
    }
    ivec2 sides = ivec2((THREAD & 8) != 0 ? kBlockSide : -1, (THREAD & 4) != 0 ? kBlockSide : -1);
    if (THREAD >= 192)
        return ivec3(2 * (THREAD & 3), sides);
    ivec3 pair = ivec3((THREAD & 16) != 0 ? kBlockSide : -2, sides.x, THREAD & 7);
    return (THREAD & 32) == 0 ? pair : pair.xzy;
}

/// Call it first, and outside any loop.
void seatPairs()
{
    ivec3 places[3] = {pairOfThread(), nearPairOfThread(), farPairOfThread()};
    [[unroll]] for (int i = 0; i < 3; ++i) {
        pairs[i].place = places[i];
        pairs[i].startsBlack = ((places[i].y + places[i].z) & 1) == kBlack;
        ivec3 ways = (places[i] + 2) * kHaloStrides;
        pairs[i].at = ways.x + ways.y + ways.z + (pairs[i].startsBlack ? ivec2(1, 0) : ivec2(0, 1));
    }
}

void loadPair(inout Pair pair, int index)
{
    pair.index = index;
    uvec4 bits = isRegular ? regularRow().xyxy : rows[index];
    pair.rows[kRed] = pair.startsBlack ? bits.zw : bits.xy;
    pair.rows[kBlack] = pair.startsBlack ? bits.xy : bits.zw;
}

void loadCoarsePairs(int level, uint block)
{
    Grid grid = params.levels[level];
    [[unroll]] for (int i = 0; i < 3; ++i) {
        ivec3 first = blockOrigin(grid, block) + pairs[i].place;
        pairs[i].isInside = isInside(grid, first);
        pairs[i].parent = pairs[i].isInside ? wholeIndex(params.levels[level + 1], first >> 1) : 0;
        loadPair(pairs[i], pairs[i].isInside ? wholeIndex(grid, first) >> 1 : 0);
    }
}

bool isEmpty(Pair pair, int colour)
{
    return !isRegular && isEmpty(pair.rows[colour]);
}

/// The weight of a whole, open face.
float regularWeight()
{
    return fullyOpen() / kRowUnit;
}

/// Of a cell that is not empty.
float perDiagonal(Pair pair, int colour)
{
    return 1.0 / (isRegular ? 6.0 * regularWeight() : diagonalOf(pair.rows[colour]));
}

float gainOf(Pair pair, int colour)
{
    return isRegular ? kOverRelaxation * perDiagonal(pair, colour) : gainOf(pair.rows[colour]);
}

ivec3 indicesOfPairs()
{
    return ivec3(pairs[kOwn].index, pairs[kNear].index, pairs[kFar].index);
}

/// `values` as a buffer has them, with the red one first. Outside the liquid a buffer holds what was last
/// there.
vec2 redFirst(Pair pair, vec2 values)
{
    return mix(pair.startsBlack ? values.yx : values, vec2(0),
               bvec2(isEmpty(pair, kRed), isEmpty(pair, kBlack)));
}

/// Every thread must call it. It gives one colour of the three pairs their values.
void fillHalo(int colour, vec3 values)
{
    halo[pairs[kOwn].at[colour]] = values[kOwn];
    halo[pairs[kNear].at[colour]] = values[kNear];
    if (THREAD < kFarPairs)
        halo[pairs[kFar].at[colour]] = values[kFar];
    barrier();
}

/// Whether the near pair's cell of this colour touches the block. Otherwise its neighbours are not all there.
bool nearCellTouches(int colour)
{
    return THREAD >= 128 || (pairs[kNear].startsBlack == (colour == kBlack)) == ((THREAD & 64) != 0);
}

float neighbourSum(Pair pair, int colour)
{
    vec3 low = VALUES_AT(halo, pair.at[colour] - kHaloStrides);
    vec3 high = VALUES_AT(halo, pair.at[colour] + kHaloStrides);
    return isRegular ? regularWeight() * dot(low + high, vec3(1)) : sumOverRow(pair.rows[colour], low, high);
}
