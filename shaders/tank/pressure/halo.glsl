// A block and the two layers of cells around it, in shared memory. With those a group can relax one colour
// and then the other, and needs nothing from other groups.
//
// A thread has three pairs of a red and a black cell, and reads them all before the first barrier. So a group
// waits for memory once, which is most of what a small level costs.
#include "cycle.glsl"

BUFFER(4, readonly, uint, liquidBlocks);
BUFFER(5, readonly, uvec4, rows);

const int kHaloSide = kBlockSide + 4;
const ivec3 kHaloStrides = ivec3(1, kHaloSide, kHaloSide* kHaloSide);
shared float halo[kHaloSide * kHaloSide * kHaloSide];

/// Two cells that are neighbours along x. Each array has the red one first.
struct Pair
{
    ivec3 first; ///< the one with the lower x, in the level
    int index;   ///< among the level's pairs, or that of some padding if the pair is outside it
    bool isInside;
    bool startsBlack;
    ivec2 at; ///< in the halo
    uvec2 rows[2];
};

/// Indices of a thread's pairs: in the block, against it, and further out.
const int kOwn = 0;
const int kNear = 1;
const int kFar = 2;
Pair pairs[3];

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

/// Of a pair in open water, whose faces are all open to liquid.
uvec4 regularRows()
{
    return packRow(WholeRow(uvec3(fullyOpen()), uvec3(fullyOpen()), 0)).xyxy;
}

/// `index` is that of its first cell.
Pair loadPair(Grid grid, ivec3 origin, ivec3 local, int index, bool isRegular)
{
    Pair pair;
    pair.first = origin + local;
    pair.isInside = isRegular || isInside(grid, pair.first);
    pair.index = index >> 1;
    pair.startsBlack = ((local.y + local.z) & 1) == kBlack;
    pair.at = flatten(local + 2, ivec3(kHaloSide)) + (pair.startsBlack ? ivec2(1, 0) : ivec2(0, 1));
    uvec4 bits = isRegular ? regularRows() : rows[pair.index];
    pair.rows[kRed] = pair.startsBlack ? bits.zw : bits.xy;
    pair.rows[kBlack] = pair.startsBlack ? bits.xy : bits.zw;
    return pair;
}

ivec3 placeOfPair(int pair)
{
    return pair == kOwn ? pairOfThread() : pair == kNear ? nearPairOfThread() : farPairOfThread();
}

/// Of a coarse level.
void loadPairs(Grid grid, uint entry)
{
    ivec3 origin = blockOrigin(grid, liquidBlocks[grid.blocks.w + entry]);
    for (int i = 0; i < 3; ++i) {
        ivec3 first = origin + placeOfPair(i);
        pairs[i] = loadPair(grid, origin, placeOfPair(i), isInside(grid, first) ? wholeIndex(grid, first) : 0,
                            false);
    }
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
               bvec2(isEmpty(pair.rows[kRed]), isEmpty(pair.rows[kBlack])));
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
    Row row = unpackRow(pair.rows[colour]);
    return dot(row.low, VALUES_AT(halo, pair.at[colour] - kHaloStrides)) +
           dot(row.high, VALUES_AT(halo, pair.at[colour] + kHaloStrides));
}

int parentOf(Pair pair, int level)
{
    return pair.isInside ? wholeIndex(params.levels[level + 1], pair.first >> 1) : 0;
}
