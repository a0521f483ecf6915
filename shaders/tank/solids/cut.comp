// Makes the fields that describe the walls and the solids: how open each face is (Batty, Bertails and Bridson
// 2007), and the density of a full cell.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "bodies.glsl"

BUFFER(3, writeonly, uint, openness);
BUFFER(4, writeonly, float, fullDensity);
BUFFER(5, writeonly, Cut, cuts);

/// No sample lies further from a cell's centre.
const float kSampleReach = 1.6;

/// The bodies that reach this thread's cell, a byte each.
uint nearBodies;
int nearCount;

float nearDistance(vec3 place)
{
    float least = kMaxClearance;
    for (int i = 0; i < nearCount; ++i)
        least = min(least, distanceTo(int(bitfieldExtract(nearBodies, 8 * i, 8)), place));
    return least;
}

/// The share of a triangle where a linear function, given at its corners, is positive.
float positiveShare(vec3 corners)
{
    float low = min(corners.x, min(corners.y, corners.z));
    float high = max(corners.x, max(corners.y, corners.z));
    float middle = clamp(corners.x + corners.y + corners.z - low - high, low, high);
    if (high <= 0.0 || low > 0.0)
        return float(low > 0.0);
    return middle <= 0.0 ? high * high / ((high - low) * (high - middle))
                         : 1.0 - low * low / ((middle - low) * (high - low));
}

/// From eight triangles round the face's middle.
float faceShare(ivec3 cell, int axis)
{
    // A face that lies in a solid's surface is closed, whatever the rounding. No particle finds a narrow
    // slit.
    const float kSkin = 1e-3;
    const float kLeastShare = 0.08;
    vec3 u = mat3(0.5)[(axis + 1) % 3];
    vec3 v = mat3(0.5)[(axis + 2) % 3];
    vec3 middle = vec3(cell) + u + v;
    vec3 corners = vec3(nearDistance(middle), 0, nearDistance(middle + u));
    float share = 0.0;
    for (int i = 1; i <= 8; ++i) {
        vec2 side = round(1.2 * vec2(cos(i * radians(45.0)), sin(i * radians(45.0))));
        corners.yz = vec2(corners.z, nearDistance(middle + side.x * u + side.y * v));
        share += positiveShare(corners - kSkin) / 8.0;
    }
    return share < kLeastShare ? 0.0 : share;
}

/// Sums the scatter's weight over the open space round a cell, in cubes of half a cell.
float sampleSpace(ivec3 cell, inout Cut cut)
{
    vec4 layers = vec4(0);
    cut.openVolume = 0.0;
    for (uint i = 0; i < 64; ++i) {
        vec3 offset = 0.5 * vec3(unflatten(i, ivec3(4))) - 0.75;
        vec3 size = vec3(GRID.cells.xyz);
        vec3 mirrored = size - abs(size - abs(vec3(cell) + 0.5 + offset));
        float open = clamp(0.5 + 2.0 * nearDistance(mirrored), 0.0, 1.0);
        vec3 weights = 1.0 - abs(offset);
        float height = dot(offset, vec3(params.up.xyz));
        layers += vec4(equal(vec4(height), vec4(-0.75, -0.25, 0.25, 0.75))) *
                  (open * weights.x * weights.y * weights.z / (4.0 * (1.0 - abs(height))));
        cut.openVolume += all(greaterThan(weights, vec3(0.5))) ? open / 8.0 : 0.0;
    }
    cut.layers = packUnorm4x8(layers);
    return dot(layers, vec4(1, 3, 3, 1)) / 8.0;
}

void cutCell(ivec3 cell)
{
    Cut cut = Cut(0, ~0u, 1.0, kMaxClearance);
    uint nearest = 0;
    nearBodies = 0;
    nearCount = 0;
    for (int body = 0; body < params.solidCount; ++body) {
        float apart = distanceTo(body, vec3(cell) + 0.5);
        if (apart < kSampleReach && (nearCount < 4 || apart < cut.clearance)) {
            nearBodies = nearBodies << 8 | body;
            nearCount = min(nearCount + 1, 4);
        }
        nearest = apart < cut.clearance ? body : nearest;
        cut.clearance = min(cut.clearance, apart);
    }

    float full = float(cut.clearance > 0.0);
    vec3 faces = vec3(full);
    cut.openVolume = full;
    if (abs(cut.clearance) < kSampleReach) {
        for (int axis = 0; axis < 3; ++axis)
            faces[axis] = faceShare(cell, axis);
        full = sampleSpace(cell, cut);
    }
    cut.faces = packUnorm4x8(vec4(faces, 0)) | nearest << 24;

    int index = cellIndex(GRID, cell);
    if (cuts.length() > 1)
        cuts[index] = cut;
    if (isInside(GRID, cell)) {
        openness[index] = packUnorm4x8(vec4(faces * vec3(greaterThan(cell, ivec3(0))), 0));
        fullDensity[index] = full;
    }
}

void main()
{
    if (solveIsPending() || groupIndex() >= params.cutBlocks.w)
        return;
    ivec3 origin = (params.firstCutBlock.xyz + unflatten(groupIndex(), params.cutBlocks.xyz)) * kBlockSide;
    FOR_SHARE_OF(i, kBlockCells)
    if (holdsFaces(cellOfBlock(origin, i)))
        cutCell(cellOfBlock(origin, i));
}
