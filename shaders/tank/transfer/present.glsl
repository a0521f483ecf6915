// A particle's velocity at the end of the substep. It goes into the sums for the metrics, or is stored for a
// picture or an export. Both paths use this.
#include "../measure/wide_sum.glsl"
#include "../walls/view.glsl"
#include "flow.glsl"
#include "top_speed.glsl"

BUFFER(3, readonly, uvec4, positions);
BUFFER(4, readonly, Triple, velocities);
BUFFER(5, writeonly, Triple, presentVelocities);

layout(std140, binding = 6) uniform PresentBlock
{
    bool storesVelocities;
};

/// What changeBy() takes of a face.
float sampleOf(int face)
{
    return params.flipBlend > 0.0 ? faceKick[face] : faceVelocity[face];
}

float changeBy(float sampled, float velocity)
{
    return params.flipBlend > 0.0 ? sampled : sampled == kNoVelocity ? 0.0 : sampled - velocity;
}

/// The kernel says where that is read from.
float sampleAt(int axis, ivec3 cell);

float presentVelocity(vec3 place, int axis, float velocity, bool isPic)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    precise float changes[8];
    [[unroll]] for (int corner = 0; corner < 8; ++corner)
        changes[corner] = sampleAt(axis, first + cornerOf(corner));
    if (isPic) [[unroll]]
        for (int corner = 0; corner < 8; ++corner)
            changes[corner] = changeBy(changes[corner], velocity);
    return velocity + interpolate(changes, fraction);
}

/// The same beside a thin wall, which bears a particle that lies on it.
vec3 foldedVelocity(View view, vec3 velocity)
{
    precise vec3 present = velocity;
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        FaceStencil stencil = facesOf(view, axis);
        [[unroll]] for (int i = 0; i < 8; ++i)
            present[axis] +=
                weightAt(stencil, i) *
                changeBy(sampleOf(planeIndex(axis, cellIndex(faceAt(stencil, axis, i)))), velocity[axis]);
    }
    WallHit hit = firstHit(view.place, view.place, kAtEnd, 2.0 * kSolidGap);
    if (hit.body < 0)
        return present;
    vec3 normal = toTankDirection(bodies[hit.body].after, hit.normal);
    return present - normal * min(dot(present - surfaceVelocity(hit.body, view.place, normal), normal), 0.0);
}

/// A wall bears a particle that lies on it.
vec3 borne(vec3 place, vec3 velocity)
{
    velocity = mix(velocity, max(velocity, 0.0), lessThanEqual(place, vec3(kWallGap)));
    velocity = mix(velocity, min(velocity, 0.0), greaterThanEqual(place, params.size - kWallGap));
    int cell = hasSolids() ? cellIndex(cellHolding(place)) : kAirPage;
    if (hasSolids() && cuts[cell].clearance < 1.0 && distanceTo(nearestBody(cell), place) < 2.0 * kSolidGap) {
        vec3 normal = normalAt(nearestBody(cell), place);
        velocity -=
            normal * min(dot(velocity - surfaceVelocity(nearestBody(cell), place, normal), normal), 0.0);
    }
    return velocity;
}

/// Of this thread's particles.
uint topSpeed = 0;
float perSpeed;
vec3 perSize;
uvec2 sums[kParticleSum + 1] = {uvec2(0), uvec2(0), uvec2(0), uvec2(0), uvec2(0)};

void startPresent()
{
    perSpeed = 1.0 / (uintBitsToFloat(tally.topSpeed) + params.kickedSpeed);
    perSize = 1.0 / params.size;
}

void addParticle(vec3 place, vec3 velocity)
{
    topSpeed = max(topSpeed, speedBits(velocity));
    precise vec3 shares = place * perSize;
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        addWide(sums[kPositionSum + axis], wholeShare(shares[axis]));
    precise vec3 scaled = velocity * perSpeed;
    precise float energy = scaled.x * scaled.x + scaled.y * scaled.y + scaled.z * scaled.z;
    uvec2 wide = energy < 2.0 ? uvec2(wholeShare(energy), 0) : wideOf(energy * kSumUnit);
    addWide(sums[kEnergySum], wide.x);
    sums[kEnergySum].y += wide.y;
    ++sums[kParticleSum].x;
}

/// `mayLie` says whether it may lie on a side or a solid.
void presentParticle(uint i, vec3 place, vec3 velocity, bool mayLie)
{
    // At the start the water has the velocity that it was given.
    if (params.solveKind != kJoltSolve) {
        View view;
        if (findView(place, kAtEnd, view))
            velocity = foldedVelocity(view, velocity);
        else if (params.flipBlend == 0.0 || kIsOnCpu) [[unroll]] // a card is faster with FLIP apart
            for (int axis = 0; axis < 3; ++axis)
                velocity[axis] = presentVelocity(place, axis, velocity[axis], params.flipBlend == 0.0);
        else [[unroll]]
            for (int axis = 0; axis < 3; ++axis)
                velocity[axis] = presentVelocity(place, axis, velocity[axis], false);
        if (mayLie)
            velocity = borne(place, velocity);
    }
    if (storesVelocities)
        presentVelocities[i] = tripleOf(velocity);
    else
        addParticle(place, velocity);
}

/// Every thread of the group must call it.
void finishPresent()
{
    startSums();
    [[unroll]] for (int sum = 0; sum <= kParticleSum; ++sum)
        addToGroup(sum, sums[sum]);
    finishSums();
    topSpeed = highestInGroup(topSpeed);
    if (THREAD == 0 && topSpeed > tally.presentTopSpeed)
        atomicMax(tally.presentTopSpeed, topSpeed);
}
