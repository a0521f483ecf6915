// Makes the fields that describe the walls and the solids: how open each face is (Batty, Bertails and Bridson
// 2007), and the density of a full cell.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SIGHTS_ACCESS
#define CUTS_ACCESS
#include "../common.glsl"
#include "../hard_tasks.glsl"
#include "../walls/sights.glsl"
#include "cut_box.glsl"
#include "layers.glsl"
#include "near_solids.glsl"
#include "sampling.glsl"

BUFFER(3, writeonly, uint, openness);
BUFFER(4, writeonly, float, fullDensity);

uint nearSolidsIn(int word)
{
    return nearSolids[flatten(originOfGroup() / kBlockSide, GRID.blocks.xyz) * kSolidWords + word];
}

/// What lies further than this from a cell's centre has next to no weight in it.
const float kSampleReach = 1.75;

/// The way out of a body as xyz, which is short in the middle of a wall, and the distance to it as w.
vec4 wayOut(int body, vec3 place)
{
    vec4 way = vec4(0);
    [[dont_unroll]] for (int side = 0; side <= 6; ++side) {
        vec3 offset = side < 6 ? vec3(neighbourOffset(side)) : vec3(0);
        way += distanceTo(body, place + 0.25 * offset) * vec4(2.0 * offset, side == 6);
    }
    return way;
}

/// The cells in a thin wall reach the water on both its sides. Each belongs to the side that it is nearer to,
/// and one in the middle to neither. Returns which of the low faces join two cells of one side.
vec3 staysOnOneSide(int body, vec3 centre)
{
    vec4 own;
    vec3 stays = vec3(0);
    [[dont_unroll]] for (int axis = -1; axis < 3; ++axis) {
        vec3 along = vec3(equal(ivec3(0, 1, 2), ivec3(axis)));
        vec4 way = wayOut(body, centre - along);
        bool isInMiddle = way.w < 0.0 && length(way.xyz) < 0.55;
        if (axis < 0 && isInMiddle)
            break;
        own = axis < 0 ? way : own;
        bool crosses = min(own.w, way.w) < 0.0 && dot(own.xyz, way.xyz) < -0.15;
        stays += isInMiddle || crosses ? vec3(0) : along;
    }
    return stays;
}

/// Whether a body's surface near a centre lies against a wall or another body, which may be -1.
bool liesAgainst(int body, int other, vec3 centre, vec3 outwards)
{
    const float kWidestSeam = 0.75;
    vec3 beyond = centre + outwards * (kWidestSeam - distanceTo(body, centre));
    bvec3 isOutside = notEqual(beyond, clamp(beyond, vec3(0), params.size));
    return any(mix(bvec3(false), areNearerSidesWalls(beyond), isOutside)) ||
           (other >= 0 && distanceTo(other, beyond) < 0.0);
}

/// Fills in the cut of a cell that is near a surface, and returns how open its low faces are.
vec3 measure(ivec3 cell, int nearest, inout Cut cut)
{
    vec3 centre = vec3(cell) + 0.5;
    findNearBodies(centre, kSampleReach, nearest);
    vec3 normal = normalAt(nearest, centre);
    Space space = sampleSpace(cell, normal);
    cut.layers = uint[](packUnorm4x8(space.layers[0]), packUnorm4x8(space.layers[1]));
    cut.openVolume = max(space.volume, 0.0);

    mat3 axes = columnAxes();
    vec3 area = axes * (space.faces[0] - space.faces[1]);
    cut.inflow =
        dot(space.flux[0] - space.flux[1], vec3(1)) + dot(area, surfaceVelocity(nearest, centre, vec3(0)));
    float largest = 0.0;
    for (int i = 0; i < nearCount; ++i) {
        vec3 outwards = axes * space.areas[i];
        cut.inflow += max(dot(outwards, bodies[nearBody(i)].jet.xyz), 0.0);
        if (nearBody(i) != nearest && length(outwards) > largest) {
            largest = length(outwards);
            cut.other = packSnorm4x8(vec4(-outwards, 0)) | nearBody(i) << 24;
        }
    }
    int other = cut.other != 0 ? int(cut.other >> 24) : -1;
    [[dont_unroll]] for (int i = 0; has(kFreeBodies) && i <= int(other >= 0); ++i)
        cut.seams |= uint(liesAgainst(i == 0 ? nearest : other, i == 0 ? other : nearest, centre,
                                      i == 0 ? normal : -normalize(unpackSnorm4x8(cut.other).xyz + 1e-6)))
                     << i;
    space.faces[0].z = space.faces[int(params.up[params.up.w] < 0)].z;
    vec3 faces = abs(axes * max(space.faces[0], 0.0));
    // Each body by itself, as the seam between two that touch is no way out.
    for (int i = 0; i < nearCount && cut.clearance < 1.0; ++i)
        faces *= staysOnOneSide(nearBody(i), centre);
    return faces;
}

vec3 wayToEye(ivec3 cell, int nearest, float clearance)
{
    const float kEyeHeight = 0.1;
    if (clearance >= kEyeHeight || clearance <= -kSampleReach)
        return vec3(0);
    vec3 centre = vec3(cell) + 0.5;
    vec3 eye = centre + normalAt(nearest, centre) * (kEyeHeight - clearance);
    return clamp(eye, vec3(kEyeHeight), params.size - kEyeHeight) - centre;
}

/// The cut that a cell would have if no surface passed near it. It names the nearest solid.
Cut wholeCut(ivec3 cell)
{
    float clearance = kMaxClearance;
    uint nearest = 0;
    FOR_EACH_NEAR_SOLID(body)
    {
        if (isThin(body) || !mayBeWithin(body, vec3(cell) + 0.5, max(clearance, 0.0)))
            continue;
        float apart = distanceTo(body, vec3(cell) + 0.5);
        nearest = apart < clearance ? body : nearest;
        clearance = min(clearance, apart);
    }
    uint layers = clearance > 0.0 ? ~0u : 0;
    return Cut(nearest << 24, uint[](layers, layers), float(clearance > 0.0), clearance, 0.0, 0, 0);
}

/// `faces` says how open its low ones are, and `full` is the density of the cell when it is full.
void store(ivec3 cell, Cut cut, vec3 faces, float full)
{
    int nearest = int(cut.faces >> 24);
    faces *= faceAreasOf(cell);
    cut.faces |= packShares(faces);
    cut.inflow *= volumeOf(cell);

    int index = cellIndex(cell);
    cuts[index] = cut;
    if (has(kThinWalls))
        sights[index].eye = packSnorm4x8(vec4(wayToEye(cell, nearest, cut.clearance) / kEyeReach, 0));
    if (isInside(GRID, cell)) {
        openness[index] = packShares(faces * vec3(greaterThan(cell, ivec3(0))));
        fullDensity[index] = full;
    }
}

shared Cut wholeCuts[kGroupSize];

void main()
{
    if (!hasCutBlock() || (solidFrom(0) == params.solidCount && params.solveKind == kClosingSolve))
        return;
    ivec3 own = cellOfThread();
    bool isAtSurface = false;
    if (holdsFaces(own)) {
        Cut cut = wholeCuts[THREAD] = wholeCut(own);
        isAtSurface = abs(cut.clearance) < kSampleReach;
        if (!isAtSurface)
            store(own, cut, vec3(cut.openVolume), cut.openVolume);
    }
    FOR_EACH_HARD_TASK(task, own, uint(isAtSurface))
    {
        Cut cut = wholeCuts[indexInPage(task.xyz) % kGroupSize];
        vec3 faces = measure(task.xyz, int(cut.faces >> 24), cut);
        store(task.xyz, cut, faces,
              dot(unpackUnorm4x8(cut.layers[0]), kLayerWeights[0]) +
                  dot(unpackUnorm4x8(cut.layers[1]), kLayerWeights[1]));
    }
}
