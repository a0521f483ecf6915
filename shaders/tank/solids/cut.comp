// Makes the fields that describe the walls and the solids: how open each face is (Batty, Bertails and Bridson
// 2007), and the density of a full cell.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#include "../common.glsl"
#include "face_share.glsl"
#include "layers.glsl"

BUFFER(3, writeonly, uint, openness);
BUFFER(4, writeonly, float, fullDensity);
BUFFER(5, writeonly, Cut, cuts);

/// No sample lies further from a cell's centre.
const float kSampleReach = 1.6;
/// The same for the faces, with room for the error of a mesh's distances.
const float kFaceReach = 1.0;

/// Sums the scatter's weight over the open space round a cell, in 4×4 upright columns of eight layers. `normal` is
/// the nearest body's.
float sampleSpace(ivec3 cell, vec3 normal, inout Cut cut)
{
    mat3 axes = mat3(mat3(1)[(params.up.w + 1) % 3], mat3(1)[(params.up.w + 2) % 3], vec3(params.up.xyz));
    vec2 sideways = (normal * axes).xy / max(length((normal * axes).xy), 0.3);
    vec3 size = vec3(GRID.cells.xyz);
    mat2x4 layers = mat2x4(0);
    cut.openVolume = 0.0;
    [[dont_unroll]] for (int column = 0; column < 16; ++column) {
        vec2 offset = 0.5 * vec2(column % 4, column / 4) - 0.75;
        vec4 distances;
        [[dont_unroll]] for (int i = 0; i < 4; ++i) {
            vec3 place = vec3(cell) + 0.5 + axes * vec3(offset, 0.5 * i - 0.75);
            distances[i] = nearDistance(size - abs(size - abs(place)), nearCount);
        }
        for (int layer = 0; layer < 8; ++layer) {
            int below = clamp((layer - 1) / 2, 0, 2);
            float rise = 2.0 * (distances[below + 1] - distances[below]);
            float apart = distances[below] + rise * (0.25 * layer - 0.125 - 0.5 * below);
            float across = sqrt(max(1.0 - rise * rise, 0.0));
            float open = clamp(0.5 + apart / length(vec2(0.5 * across, 0.25 * rise)), 0.0, 1.0);
            // The open part of a piece lies off its middle.
            vec2 weights = 1.0 - abs(offset + 0.25 * (1.0 - open) * across * across * sideways);
            layers[layer / 4][layer % 4] += open * weights.x * weights.y / 4.0;
            if (layer >= 2 && layer < 6 && all(lessThan(abs(offset), vec2(0.5))))
                cut.openVolume += open / 16.0;
        }
    }
    cut.layers = uint[](packUnorm4x8(layers[0]), packUnorm4x8(layers[1]));
    return dot(unpackUnorm4x8(cut.layers[0]), kLayerWeights[0]) + dot(unpackUnorm4x8(cut.layers[1]), kLayerWeights[1]);
}

/// The flow that the bodies drive into a cell. Each adds the flow through the parts of the six faces that it
/// closes and those before it don't. As the still ones come first, a piston sweeps just its bore.
float drivenInflow(ivec3 cell)
{
    int firstMover = nearCount;
    while (firstMover > 0 && bodies[nearBody(firstMover - 1)].velocity.w != 0.0)
        --firstMover;
    float inflow = 0.0;
    mat4x3 areas = mat4x3(0);
    [[dont_unroll]] for (int side = 0; side < 6 && firstMover < nearCount; ++side) {
        int axis = side / 2;
        ivec3 face = cell + side % 2 * ivec3(mat3(1)[axis]);
        float inwards = 1 - side % 2 * 2;
        vec4 open = openPart(face, axis, firstMover);
        for (int i = firstMover; i < nearCount; ++i) {
            vec4 left = openPart(face, axis, i + 1);
            vec4 closed = inwards * (open - left);
            int body = nearBody(i);
            inflow += closed.w * surfaceVelocity(body, faceMiddle(face, axis), vec3(0))[axis] +
                      cross(bodies[body].spin.xyz, closed.xyz)[axis];
            areas[i][axis] += closed.w;
            open = left;
        }
    }
    for (int i = firstMover; i < nearCount; ++i)
        inflow += max(dot(areas[i], bodies[nearBody(i)].jet.xyz), 0.0);
    return inflow;
}

void cutCell(ivec3 cell)
{
    Cut cut = Cut(0, uint[](~0u, ~0u), 1.0, kMaxClearance, 0.0);
    uint nearest = 0;
    for (int body = 0; body < params.solidCount; ++body) {
        float apart = distanceTo(body, vec3(cell) + 0.5);
        nearest = apart < cut.clearance ? body : nearest;
        cut.clearance = min(cut.clearance, apart);
    }

    float full = float(cut.clearance > 0.0);
    vec3 faces = vec3(full);
    cut.openVolume = full;
    cut.layers[0] = cut.layers[1] = packUnorm4x8(vec4(full));
    if (abs(cut.clearance) < kSampleReach) {
        findNearBodies(vec3(cell) + 0.5, kSampleReach, nearest);
        full = sampleSpace(cell, normalAt(int(nearest), vec3(cell) + 0.5), cut);
    }
    if (abs(cut.clearance) < kFaceReach) {
        [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
            faces[axis] = openPart(cell, axis, nearCount).w;
        cut.inflow = drivenInflow(cell);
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
    if (groupIndex() >= params.cutBlocks.w)
        return;
    ivec3 origin = (params.firstCutBlock.xyz + unflatten(groupIndex(), params.cutBlocks.xyz)) * kBlockSide;
    FOR_SHARE_OF(i, kBlockCells)
    if (holdsFaces(cellOfBlock(origin, i)))
        cutCell(cellOfBlock(origin, i));
}
