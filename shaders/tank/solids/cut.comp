// Makes the fields that describe the walls and the solids: how open each face is (Batty, Bertails and Bridson
// 2007), and the density of a full cell.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#include "../common.glsl"
#include "face_share.glsl"

BUFFER(3, writeonly, uint, openness);
BUFFER(4, writeonly, float, fullDensity);
BUFFER(5, writeonly, Cut, cuts);

/// No sample lies further from a cell's centre.
const float kSampleReach = 1.6;
/// The same for the faces, with room for the error of a mesh's distances.
const float kFaceReach = 1.0;

/// Sums the scatter's weight over the open space round a cell, in cubes of half a cell.
float sampleSpace(ivec3 cell, inout Cut cut)
{
    vec4 layers = vec4(0);
    cut.openVolume = 0.0;
    for (uint i = 0; i < 64; ++i) {
        vec3 offset = 0.5 * vec3(unflatten(i, ivec3(4))) - 0.75;
        vec3 size = vec3(GRID.cells.xyz);
        vec3 mirrored = size - abs(size - abs(vec3(cell) + 0.5 + offset));
        float open = clamp(0.5 + 2.0 * nearDistance(mirrored, nearCount), 0.0, 1.0);
        vec3 weights = 1.0 - abs(offset);
        float height = dot(offset, vec3(params.up.xyz));
        layers += vec4(equal(vec4(height), vec4(-0.75, -0.25, 0.25, 0.75))) *
                  (open * weights.x * weights.y * weights.z / (4.0 * (1.0 - abs(height))));
        cut.openVolume += all(greaterThan(weights, vec3(0.5))) ? open / 8.0 : 0.0;
    }
    cut.layers = packUnorm4x8(layers);
    return dot(layers, vec4(1, 3, 3, 1)) / 8.0;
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
    Cut cut = Cut(0, ~0u, 1.0, kMaxClearance, 0.0);
    uint nearest = 0;
    for (int body = 0; body < params.solidCount; ++body) {
        float apart = distanceTo(body, vec3(cell) + 0.5);
        nearest = apart < cut.clearance ? body : nearest;
        cut.clearance = min(cut.clearance, apart);
    }

    float full = float(cut.clearance > 0.0);
    vec3 faces = vec3(full);
    cut.openVolume = full;
    if (abs(cut.clearance) < kSampleReach) {
        findNearBodies(vec3(cell) + 0.5, kSampleReach, nearest);
        full = sampleSpace(cell, cut);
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
