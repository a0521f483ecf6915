// Measures what thin walls add to the weights of the cells and faces, or take from them. A group takes the
// space between eight centres at a time, and each thread looks round from one point of it as a particle
// would.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SIGHTS_ACCESS
#include "../common.glsl"
#include "../solids/cut_box.glsl"
#include "view.glsl"

/// Of a lattice in which each point has its own coordinate along every axis.
const uvec3 kGenerator = uvec3(1, 55, 69);
const float kPointUnit = 65536.0;

shared int sums[8][2 * kFoldWords];

void add(int corner, int index, float weight)
{
    int whole = int(roundEven(weight * kPointUnit));
    if (whole != 0)
        atomicAdd(sums[corner][index], whole);
}

bool isInThickSolid(vec3 place)
{
    if (cuts[cellIndex(cellHolding(place))].clearance < 1.0)
        for (int body = 0; body < params.solidCount; ++body)
            if (!isThin(body) && distanceTo(body, place) < 0.0)
                return true;
    return false;
}

/// In the tip of a wedge between a wall and the tank's side, a point sees none of the centres round it. The
/// pressure there is that of the nearest cell that it does see.
void addToWedge(View view, int axis)
{
    const int kFurthest = 3;
    vec3 unmirrored = vec3(view.first) + 0.5 + view.fraction;
    unmirrored[axis] = 0.0;
    if (unmirrored != clamp(unmirrored, vec3(0), vec3(GRID.cells.xyz)))
        return; // its image counts
    [[dont_unroll]] for (int i = 0; i < 4 * kFurthest; ++i) {
        ivec3 at =
            clampToGrid(cellHolding(view.place) + (i / 4 + 1) * neighbourOffset((2 * axis + 2 + i % 4) % 6));
        if (isBlocked(view.place, eyeOf(at), kAtEnd))
            continue;
        at[axis] = view.first[axis] + 1;
        int index = kFaceFolds + axis;
        if (isCutAllRound(at))
            atomicAdd(sights[cellIndex(at)].folds[index / 2],
                      int(kFoldUnit) / kGroupSize << 16 * (index % 2));
        return;
    }
}

bool mayHoldRim(View view)
{
    bool isSmooth = true;
    for (int corner = 0; corner < 8; ++corner)
        isSmooth = isSmooth && isWallSmooth(cellIndex(cornerAt(view, corner)));
    return !isSmooth;
}

/// Those of the crossed rows whose ends are joined by way of a free line along the axis through the point.
vec4 rowsOverRim(View view, int axis, vec4 isCrossed)
{
    mat2x3 ends = mat2x3(view.place, view.place);
    ends[0][axis] = view.first[axis] + 0.5 + kEyeOffset[axis];
    ends[1][axis] = ends[0][axis] + 1.0;
    vec4 open = isBlocked(ends[0], ends[1], kAtEnd) ? vec4(0) : isCrossed;
    [[dont_unroll]] for (int i = 0; i < 8; ++i)
        if (open[i / 2] != 0.0 &&
            isBlocked(ends[i % 2], eyeOf(cornerAt(view, cornerOfRow(axis, i / 2) | i % 2 << axis)), kAtEnd))
            open[i / 2] = 0.0;
    return open;
}

/// The point's cross-section goes to the rows of which it sees both ends. A face that a wall crosses starts
/// from nothing, and is open only so far as the way round a rim is.
void addToFaces(View view, int axis, float weights[8])
{
    // A face on the tank's side has the wall where it meets that side.
    bool isOnSide = view.first[axis] < 0 || view.first[axis] == GRID.cells[axis] - 1;
    if (isOnSide) {
        view.place[axis] = view.first[axis] < 0 ? kWallGap : params.size[axis] - kWallGap;
        if (abs(awayFromWall(cellIndex(cellHolding(view.place)))[axis]) > 0.01) {
            view.seen = kAllSeen;
            lookAround(view, kAtEnd);
            if (view.seen == 0)
                addToWedge(view, axis);
        }
    }
    vec4 plain;
    vec4 open;
    vec4 isCrossed;
    for (int row = 0; row < 4; ++row) {
        int low = cornerOfRow(axis, row);
        vec3 tents = tentsOf(view, low);
        plain[row] = tents[(axis + 1) % 3] * tents[(axis + 2) % 3];
        isCrossed[row] =
            float(!seesAlong(cellIndex(cornerAt(view, low)), axis, view.first[axis] < 0 ? -1 : 1));
        open[row] =
            float(isSeen(view, low) && isSeen(view, low | 1 << axis) && !(isOnSide && isCrossed[row] != 0.0));
    }
    if (!isOnSide && isCrossed != vec4(0) && mayHoldRim(view))
        open = max(open, rowsOverRim(view, axis, isCrossed));
    vec4 folded =
        plain * open / max(dot(plain, open), 1e-12) - (1.0 - isCrossed) * plain / dot(plain, vec4(1));
    for (int row = 0; row < 4; ++row)
        add(cornerOfRow(axis, row) | 1 << axis, kFaceFolds + axis, folded[row]);
    for (int corner = 0; corner < 8 && open == vec4(0); ++corner)
        add(corner, kSlabs + axis, weights[corner]);
}

void addPoint(ivec3 first)
{
    vec3 fraction = (vec3(kGenerator * THREAD % kGroupSize) + 0.5) / kGroupSize;
    View view = View(mirroredIntoTank(vec3(first) + 0.5 + fraction), first, fraction, kAllSeen);
    if (isInThickSolid(view.place))
        return;
    lookAround(view, kAtEnd);
    float weights[8] = centreWeights(view);
    for (int corner = 0; corner < 8 && view.seen != kAllSeen; ++corner) {
        float height = dot(fraction - vec3(cornerOf(corner)), vec3(params.up.xyz));
        add(corner, kLayerFolds + int(4.0 * height + 4.0), weights[corner] - cornerWeight(fraction, corner));
    }
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
        addToFaces(view, axis, weights);
}

void main()
{
    const int kRows = kBlockSide * kBlockSide;
    if (groupIndex() >= params.cutBlocks.w * kRows)
        return;
    ivec3 row = cellOfBlock(cutBlockOrigin(groupIndex() / kRows), groupIndex() % kRows * kBlockSide);
    [[dont_unroll]] for (ivec3 last = row; last.x < row.x + kBlockSide; ++last.x) {
        if (!holdsFaces(last) || !isParted(last - 1))
            continue;
        int corner = int(THREAD) / kFoldWords;
        int word = int(THREAD) % kFoldWords;
        if (corner < 8)
            sums[corner][2 * word] = sums[corner][2 * word + 1] = 0;
        barrier();
        addPoint(last - 1);
        barrier();
        ivec3 at = last - 1 + cornerOf(corner);
        if (corner < 8 && isCutAllRound(at)) {
            ivec2 halves = ivec2(roundEven(vec2(sums[corner][2 * word], sums[corner][2 * word + 1]) *
                                           (kFoldUnit / kPointUnit / kGroupSize)));
            atomicAdd(sights[cellIndex(at)].folds[word], halves.x + halves.y * 65536);
        }
    }
}
