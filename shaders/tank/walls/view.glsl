// The cells and the faces that a place beside a thin wall exchanges with: those on its own side (Hu et al.
// 2018). They take the weights of the others, so no mass and no momentum is lost.
#ifndef VIEW_GLSL
#define VIEW_GLSL
#include "sights.glsl"
#include "triangles.glsl"

/// The eight centres round a place. Beyond the tank's sides they stand for their mirror images.
struct View
{
    vec3 place;
    ivec3 first;
    vec3 fraction;
    uint seen; ///< a bit for each corner
};

const uint kAllSeen = 255;

ivec3 cornerAt(View view, int corner)
{
    return clampToGrid(view.first + cornerOf(corner));
}

bool isSeen(View view, int corner)
{
    return (view.seen >> corner & 1) != 0;
}

View openView(vec3 place)
{
    precise vec3 first = floor(place - 0.5);
    precise vec3 fraction = place - 0.5 - first;
    return View(place, ivec3(first), fraction, kAllSeen);
}

/// Whether a wall passes between the corners, or between them and the tank's side. Only the tip of one
/// can get between them without hiding one from another, and that is taken for nothing.
bool isParted(ivec3 first)
{
    bool isParted = false;
    for (int corner = 0; corner < 8; ++corner) {
        int cell = cellIndex(clampToGrid(first + cornerOf(corner)));
        // The bits of the lowest eight cells round one, moved to these eight.
        uint others = 0x361bu << flatten(1 - cornerOf(corner), ivec3(3));
        isParted = isParted || (sights[cell].hidden & others) != 0;
    }
    return isParted;
}

/// As eight calls of isBlocked(), in one search.
uint cornersBehind(int body, View view, bvec2 when)
{
    vec3 from = toOwnFrame(body, when.x, view.place);
    vec3 eyes[8];
    mat2x3 box = mat2x3(from, from);
    for (int corner = 0; corner < 8; ++corner) {
        eyes[corner] = toOwnFrame(body, when.y, eyeOf(view.first + cornerOf(corner)));
        box = mat2x3(min(box[0], eyes[corner]), max(box[1], eyes[corner]));
    }
    Search search = searchOf(body, box[0], box[1]);
    uint behind = 0;
    mat3 corners;
    vec3 normal;
    while (findNext(search, corners, normal)) {
        float start = heightOver(corners, normal, from);
        for (int corner = 0; corner < 8; ++corner) {
            float end = heightOver(corners, normal, eyes[corner]);
            if (start < 0.0 != end < 0.0 &&
                isOnTriangle(corners, normal, mix(from, eyes[corner], start / (start - end)), 0.0))
                behind |= 1u << corner;
        }
    }
    return behind;
}

void lookAround(inout View view, bvec2 when)
{
    for (int body = isParted(view.first) ? 0 : params.solidCount; body < params.solidCount; ++body)
        if (isThin(body) && mayBeWithin(body, view.place, 2.0 + kEyeReach + params.solidTravel))
            view.seen &= ~cornersBehind(body, view, when);
}

/// Valid in any tank. Returns whether a wall folds any of the place's weights.
bool findView(vec3 place, bvec2 when, out View view)
{
    view = openView(place);
    if (!isNearWall(cellIndex(cellHolding(place))))
        return false;
    lookAround(view, when);
    uint hidden = 0;
    for (int corner = 0; corner < 8; ++corner)
        hidden |= sights[cellIndex(cornerAt(view, corner))].hidden;
    return (hidden & kFaceNeighbours) != 0 || view.seen != kAllSeen;
}

/// Never quite zero, as a corner may be the only one that is seen.
vec3 tentsOf(View view, int corner)
{
    precise vec3 tents = max(mix(1.0 - view.fraction, view.fraction, bvec3(cornerOf(corner))), 1e-6);
    return tents;
}

/// They add up to 1, unless the place lies in a nook from which it sees no centre. Where a wall is nearly
/// square to an axis, a hidden centre's weight goes to the next along it, so that each column keeps its own
/// water. What is left over goes to all in proportion.
float[8] centreWeights(View view)
{
    precise float weights[8];
    for (int corner = 0; corner < 8; ++corner) {
        vec3 tents = tentsOf(view, corner);
        weights[corner] = tents.x * tents.y * tents.z;
    }
    precise float total = 0.0;
    for (int corner = 0; corner < 8 && view.seen != kAllSeen; ++corner) {
        vec3 away = abs(unpackSnorm4x8(sights[cellIndex(cornerAt(view, corner))].away).xyz);
        for (int axis = 0; axis < 3; ++axis)
            if (isSeen(view, corner) && !isSeen(view, corner ^ 1 << axis))
                weights[corner] += weights[corner ^ 1 << axis] * smoothstep(0.8, 0.87, away[axis]);
    }
    for (int corner = 0; corner < 8; ++corner) {
        weights[corner] *= float(isSeen(view, corner));
        total += weights[corner];
    }
    for (int corner = 0; corner < 8; ++corner)
        weights[corner] /= max(total, 1e-30);
    return weights;
}

/// The first corner of one of the four rows along an axis.
int cornerOfRow(int axis, int row)
{
    return (row & 1) << (axis + 1) % 3 | (row >> 1) << (axis + 2) % 3;
}

/// Two faces along an axis from each row, by the cell that holds the first.
struct FaceStencil
{
    ivec3 firsts[4];
    vec2 weights[4]; ///< they add up to 1, or are all zero
};

FaceStencil facesOf(View view, int axis)
{
    float along = evenedOut(view.place)[axis];
    int nearSide = int(view.fraction[axis] >= 0.5 && view.first[axis] < GRID.cells[axis] - 1);
    FaceStencil stencil;
    precise float total = 0.0;
    for (int row = 0; row < 4; ++row) {
        int low = cornerOfRow(axis, row);
        int near = low | nearSide << axis;
        int own = isSeen(view, near) ? near : near ^ 1 << axis;
        ivec3 at = cornerAt(view, own);
        int cell = cellIndex(at);
        vec2 open = vec2(seesAlong(cell, axis, -1), seesAlong(cell, axis, 1));
        for (int end = 0; end < 2; ++end) // under a rim, a crossed face is partly open
            if (open[end] == 0.0)
                open[end] = min(sharesOf(sights[cellAlong(cell, axis, end)].faces)[axis], 1.0);
        precise float share = clamp(along - at[axis], 1e-4, 1.0 - 1e-4);
        precise vec2 pair = open * vec2(1.0 - share, share);
        vec3 tents = tentsOf(view, low);
        tents[axis] = dot(vec2(tents[axis], tentsOf(view, low | 1 << axis)[axis]),
                          vec2(isSeen(view, low), isSeen(view, low | 1 << axis)));
        pair *= tents.x * tents.y * tents.z / max(pair.x + pair.y, 1e-30);
        stencil.firsts[row] = at;
        stencil.weights[row] = pair;
        total += pair.x + pair.y;
    }
    for (int row = 0; row < 4; ++row)
        stencil.weights[row] /= max(total, 1e-30);
    return stencil;
}

/// The cell that holds one of the stencil's eight faces.
ivec3 faceAt(FaceStencil stencil, int axis, int i)
{
    return stencil.firsts[i / 2] + ivec3(equal(ivec3(0, 1, 2), ivec3(axis))) * (i % 2);
}

float weightAt(FaceStencil stencil, int i)
{
    return stencil.weights[i / 2][i % 2];
}

/// Where the velocity that the stencil gives really is, from the place.
vec3 offsetOf(FaceStencil stencil, int axis, vec3 place)
{
    precise vec3 offset = vec3(0);
    for (int i = 0; i < 8; ++i)
        offset += weightAt(stencil, i) * (faceMiddle(faceAt(stencil, axis, i), axis) - place);
    return offset;
}
#endif
