// Measures how much of each wet cell's walls lies in a drain. Only where the drain sticks out by less than a
// cell is that a hole: any further, and the air that it leaves draws the water by itself.
#version 450
#extension GL_GOOGLE_include_directive : require
#define HOLES_ACCESS
#include "../common.glsl"
#include "../walls/sights.glsl"
#include "holes.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, rawDensity);

/// Of a lattice over a square.
const int kSamples = 89;
const int kStride = 55;

/// The walls of a cell: the tank's sides along each axis, the nearest thick solid, and the nearest thin one.
const int kWalls = 5;

/// Gives the wall's normal and the centre's height over it. False if there is no such wall.
bool findWall(ivec3 at, int which, out vec4 wall, out int bearer)
{
    int cell = cellIndex(at);
    vec3 centre = vec3(at) + 0.5;
    if (which < 3) {
        int end = int(at[which] != 0);
        wall = vec4(mat3(1 - 2 * end)[which], end == 0 ? 0.5 : params.size[which] - centre[which]);
        bearer = kFirstSide + 2 * which + end;
        return at[which] == end * (GRID.cells[which] - 1) && kindOfSide(which, end) == kWallSide &&
               openVolumeOf(cell) > 0.25;
    }
    if (which == 3 && hasSolids() && cuts[cell].clearance < kSightReach) {
        wall = vec4(normalAt(nearestBody(cell), centre), cuts[cell].clearance);
        bearer = kFirstSolid + nearestBody(cell);
    } else if (which == 4 && isNearWall(cell)) {
        wall = vec4(awayFromWall(cell), sights[cell].apart + dot(awayFromWall(cell), centre - eyeOf(at)));
        bearer = kFirstSolid + nearestWall(cell);
    } else {
        return false;
    }
    return wall.w > -kSolidGap;
}

/// Each point of a solid belongs to the cell that lies just over it, whose centre is then in the open.
float areaIn(ivec3 at, int drain, vec4 wall, bool isSide)
{
    vec3 normal = wall.xyz;
    vec3 centre = vec3(at) + 0.5;
    vec3 foot = centre - normal * wall.w;
    vec3 across = normalize(cross(normal, abs(normal.z) < 0.7 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    mat2x3 along = mat2x3(across, cross(normal, across));
    vec3 spans = spansOf(at);
    vec3 middle = vec3(at) + 0.5 * spans;
    vec2 halfSides = 0.5 * vec2(dot(abs(along[0]), spans), dot(abs(along[1]), spans));
    // A small drain gets all the samples.
    vec2 toDrain = (bodies[drain].after.center.xyz - foot) * along;
    float radius = length(bodies[drain].halfSize.xyz);
    vec2 low = max((middle - foot) * along - halfSides, toDrain - radius);
    vec2 sides = max(min((middle - foot) * along + halfSides, toDrain + radius) - low, 0.0);
    float lift = 0.5 * dot(abs(normal), vec3(1)) - 1e-3;
    int count = 0;
    [[dont_unroll]] for (int i = 0; i < kSamples; ++i) {
        vec3 point = foot + along * (low + sides * (vec2(i, i * kStride % kSamples) + 0.5) / kSamples);
        bool isHole = isSide || all(lessThan(abs(point + lift * normal - middle), 0.5 * spans));
        bool isInWall = false;
        [[dont_unroll]] for (int probe = 0; probe < 3 && isHole; ++probe) {
            bool isInDrain = distanceTo(drain, point + vec3(0, -0.05, 1)[probe] * normal) < 1e-3;
            isInWall = isInWall || isInDrain;
            isHole = probe == 0 || (isInWall && (probe == 1 || !isInDrain));
        }
        count += int(isHole);
    }
    return sides.x * sides.y * count / kSamples;
}

Hole holeIn(ivec3 at)
{
    Hole hole = Hole(0, 0, 0.0, 0.0, 0.0, 0.0);
    float largest = 0.0;
    for (int drain = params.solidCount; drain < params.bodyCount; ++drain) {
        if (bodies[drain].mouth.w == 0.0 || abs(distanceTo(drain, vec3(at) + 0.5)) > kSightReach)
            continue;
        [[dont_unroll]] for (int which = 0; which < kWalls; ++which) {
            vec4 wall;
            int bearer;
            float area = findWall(at, which, wall, bearer) ? areaIn(at, drain, wall, which < 3) : 0.0;
            hole.area += area;
            if (area > largest) {
                vec3 sides = 2.0 * bodies[drain].halfSize.xyz;
                largest = area;
                hole.normal = packSnorm4x8(vec4(wall.xyz, 0)) | bearer << 24;
                hole.lengths = packHalf2x16(vec2(wall.w, min(max(sides.x, max(sides.y, sides.z)), 1e4)));
            }
        }
    }
    return hole;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    if (isInside(GRID, at)) {
        int cell = cellIndex(at);
        Hole hole = rawDensity[cell] > 0.0 ? holeIn(at) : Hole(0, 0, 0.0, 0.0, 0.0, 0.0);
        if (hole.area > 0.0 || holes[cell].area > 0.0)
            holes[cell] = hole;
    }
}
