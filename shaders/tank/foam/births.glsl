// Flecks are born where fast water near the air runs into itself or tears at a crest (Ihmsen et al. 2012).
// The paper's sums over neighbouring particles are taken over neighbouring cells. Its crests count by their
// own speed; here they count by how fast they part, so that a ball in free fall makes nothing.
#include "flow.glsl"

float nextRandom(inout uint bits)
{
    bits = mixBits(bits + 0x9e3779b9u);
    return float(bits >> 8) / 16777216.0;
}

float ramp(float value, float low, float high)
{
    return clamp((value - low) / (high - low), 0.0, 1.0);
}

/// At a cell's centre. Returns whether every face has one.
bool findCellVelocity(int cell, out vec3 velocity)
{
    bool isKnown = true;
    for (int axis = 0; axis < 3; ++axis) {
        vec2 faces =
            vec2(faceVelocity[planeIndex(axis, cell)], faceVelocity[planeIndex(axis, cellAfter(cell, axis))]);
        isKnown = isKnown && max(faces.x, faces.y) < kNoVelocity;
        velocity[axis] = isKnown ? 0.5 * (faces.x + faces.y) : 0.0;
    }
    return isKnown;
}

float airIn(int cell)
{
    return openVolumeOf(cell) * max(1.0 - density[cell], 0.0);
}

/// From 0 to 1. `stirring` is the mean difference from the neighbours' velocities.
float potentialOf(ivec3 at, out float stirring)
{
    stirring = 0.0;
    int cell = cellIndex(at);
    vec3 velocity;
    if (density[cell] < kSprayDensity || !findCellVelocity(cell, velocity))
        return 0.0;
    float energy = ramp(dot(velocity, velocity) / (foam.tankSpeed * foam.tankSpeed), 0.01, 0.25);
    if (energy == 0.0)
        return 0.0;

    float closing = 0.0;
    float parting = 0.0;
    float mostAir = 0.0;
    float meanAir = 0.0;
    for (int side = 0; side < 6; ++side) {
        ivec3 offset = ivec3(equal(ivec3(0, 1, 2), ivec3(side / 2))) * (side % 2 * 2 - 1);
        float air = airIn(nearestCell(at + 2 * offset));
        mostAir = max(mostAir, air);
        meanAir += air / 6.0;
        int neighbour = nearestCell(at + offset);
        vec3 other;
        if (density[neighbour] < kSprayDensity || !findCellVelocity(neighbour, other))
            continue;
        float apart = length(other - velocity);
        float outwards = dot(other - velocity, vec3(offset));
        closing += 0.5 * (apart - outwards);
        parting += 0.5 * (apart + outwards);
    }
    stirring = (closing + parting) / 6.0;
    float trapped = ramp(closing / foam.roughness, 1.0, 4.0) * ramp(mostAir, 0.3, 0.7);
    float crest = ramp(parting / foam.roughness, 1.0, 4.0) * ramp(meanAir, 0.3, 0.6);
    return energy * min(trapped + crest, 1.0) * min(density[cell], 1.0);
}

/// What a cell makes in this step.
struct Brood
{
    uint count;
    float stirring;
    uint bits; ///< for further random numbers
};

Brood broodOf(ivec3 at)
{
    Brood brood = Brood(0, 0.0, mixBits(foam.seed) ^ uint(flatten(at, GRID.cells.xyz)));
    float expected = isInside(GRID, at) ? foam.births * potentialOf(at, brood.stirring) : 0.0;
    if (expected > 0.0)
        brood.count = min(uint(expected + nextRandom(brood.bits)), foam.capacity);
    return brood;
}
