// What a fleck feels of the water and the solids.
#include "../walls/view.glsl"
#include "pool.glsl"

layout(std140, binding = 5) uniform FoamBlock
{
    FoamParams foam;
};
BUFFER(6, readonly, float, faceVelocity);
BUFFER(7, readonly, float, density);

/// Under this density a fleck is spray, and over the next a bubble.
const float kSprayDensity = 0.2;
const float kBubbleDensity = 0.8;

int nearestCell(ivec3 cell)
{
    return cellIndex(clamp(cell, ivec3(0), GRID.cells.xyz - 1));
}

/// Interpolates the faces that particles are near. Where there are none, it is `otherwise`.
vec3 waterVelocity(vec3 place, vec3 otherwise)
{
    vec3 velocity = otherwise;
    for (int axis = 0; axis < 3; ++axis) {
        ivec3 first;
        vec3 fraction;
        findStencil(place, axis, first, fraction);
        vec2 sum = vec2(0);
        for (int corner = 0; corner < 8; ++corner) {
            float face = faceVelocity[planeIndex(axis, cellIndex(first + cornerOf(corner)))];
            if (abs(face) < kNoVelocity)
                sum += cornerWeight(fraction, corner) * vec2(face, 1);
        }
        if (sum.y > 1e-4)
            velocity[axis] = sum.x / sum.y;
    }
    return velocity;
}

/// The density's slope, and as w the density of the room that solids leave.
vec4 densityAt(vec3 place)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    vec4 wet = vec4(0);
    vec4 open = vec4(0);
    for (int corner = 0; corner < 8; ++corner) {
        int cell = nearestCell(first + cornerOf(corner));
        vec3 along = mix(1.0 - fraction, fraction, bvec3(cornerOf(corner)));
        vec4 weights = openVolumeOf(cell) * vec4((2.0 * vec3(cornerOf(corner)) - 1.0) * along.yzx * along.zxy,
                                                 along.x * along.y * along.z);
        wet += weights * min(density[cell], 1.0);
        open += weights;
    }
    float share = wet.w / max(open.w, 1e-4);
    return vec4((wet.xyz - share * open.xyz) / max(open.w, 1e-4), share);
}

uint kindAt(float share)
{
    return share < kSprayDensity ? kSprayFleck : share > kBubbleDensity ? kBubbleFleck : kFoamFleck;
}

bool crossesWall(vec3 from, vec3 to)
{
    return has(kThinWalls) && isBlocked(from, to, kAtEnd);
}

/// The solid that a place in the tank lies in, or -1.
int solidAround(vec3 place)
{
    if (hasSolids() && cuts[nearestCell(ivec3(place))].clearance < 1.5)
        for (int solid = 0; solid < params.solidCount; ++solid)
            if (!isThin(solid) && distanceTo(solid, place) < 0.0)
                return solid;
    return -1;
}
