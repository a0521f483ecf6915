// How one particle takes its kicks from the grid, and drifts. Both gathers use this.
#include "../measure/impulses.glsl"
#include "flow.glsl"
#include "shedding.glsl"
#include "top_speed.glsl"

BUFFER(3, PARTICLES_ACCESS, uvec4, positions);
BUFFER(4, PARTICLES_ACCESS, Triple, velocities);
BUFFER(5, writeonly, uvec4, movedPositions);
BUFFER(6, writeonly, Triple, movedVelocities);

BUFFER(7, readonly, float, smoothing);

/// For this substep: the share of its own velocity that a particle gives up at a face, what it gains there by
/// that and by both kicks, and how many cells it travels. The share is the face's, so momentum is kept.
vec3 motionOf(vec4 flow, float smoothingRate)
{
    precise float turns = params.dt * smoothingRate;
    precise float share = params.flipBlend > 0.0 ? 1.0 - pow(params.flipBlend, turns) : 1.0;
    precise float opening = 0.5 * params.dt * flow[kAcceleration];
    precise float gain = flow[kKick] + opening + share * (flow[kVelocity] - flow[kKick]);
    precise float travel =
        ((flow[kVelocity] + opening) * params.dt + flow[kDrift] * min(params.dt, params.lastDt)) /
        params.cellSize;
    return flow[kVelocity] == kNoVelocity ? vec3(kNoVelocity) : vec3(share, gain, travel);
}

float smoothingOf(int cell, int axis)
{
    return max(smoothing[cell], smoothing[cellBefore(cell, axis)]);
}

/// The kernel says where that is read from.
vec3 flowAt(int axis, ivec3 cell);

/// A face without a velocity stands in with `fallback`, so that it doesn't slow a drop. Few particles reach
/// one, so they sample again.
vec3 sampleFlow(int axis, vec3 place, vec3 fallback)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    precise vec3 flow = vec3(0);
    [[unroll]] for (int part = 0; part < 3; ++part) {
        float faces[8];
        [[unroll]] for (int corner = 0; corner < 8; ++corner)
            faces[corner] = flowAt(axis, first + cornerOf(corner))[part];
        flow[part] = interpolate(faces, fraction);
    }
    bool hasMetNoVelocity = flow.x > 2.0; // as a share is at most 1
    if (hasMetNoVelocity) {
        flow = fallback;
        [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
            vec3 face = flowAt(axis, first + cornerOf(corner));
            flow += face.x == kNoVelocity ? vec3(0) : cornerWeight(fraction, corner) * (face - fallback);
        }
    }
    return flow;
}

#include "../walls/gather.glsl"

#ifdef APIC
/// The gradient of each component of the velocity, in m/s for each cell (Jiang et al. 2015).
BUFFER(20, writeonly, Triple, movedGradientsX);
BUFFER(21, writeonly, Triple, movedGradientsY);
BUFFER(22, writeonly, Triple, movedGradientsZ);

/// The gradient of the velocity that sampleFlow() interpolates. APIC keeps no FLIP share.
vec3 sampleGradient(int axis, vec3 place, float fallback)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    precise vec3 gradient = vec3(0);
    for (int corner = 0; corner < 8; ++corner) {
        vec3 face = flowAt(axis, first + cornerOf(corner));
        gradient += cornerSlope(fraction, corner) * (face.x == kNoVelocity ? 0.0 : face.y - fallback);
    }
    return levelAtWalls(gradient, place, axis);
}
#endif

/// What the nearest of the tank's sides takes from a particle that has just gone this way.
vec3 shedAtSide(vec3 place, vec3 path, vec3 velocity)
{
    vec3 apart = min(place, params.size - place);
    apart = mix(vec3(kShedReach), apart, areNearerSidesWalls(place));
    float least = min(apart.x, min(apart.y, apart.z));
    if (least >= kShedReach)
        return vec3(0);
    vec3 across = apart.x == least ? vec3(1, 0, 0) : apart.y == least ? vec3(0, 1, 0) : vec3(0, 0, 1);
    vec3 shed = -shedding(velocity, path, across * sign(0.5 * params.size - place), least);
    countImpulse(sideAlong(int(across.y + 2.0 * across.z), place), place - tankPivot(), shed);
    return shed;
}

/// Returns the bits of the particle's new speed.
uint gatherParticle(uint i, uvec4 position, Triple oldVelocity)
{
    vec3 place = placeOf(position);
    precise vec3 falling = params.gravity.xyz * (0.5 * (params.lastDt + params.dt));
    precise vec3 fallen = vectorOf(oldVelocity) + falling;
    precise vec3 fallingTravel = fallen * (params.dt / params.cellSize);
    View view;
    bool isFolded = findView(place, kAtStart, view);
    mat3 sampled;
    mat3 offsets;
    mat3 gradients;
    if (isFolded) {
        [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
            sampled[axis] = sampleFoldedFlow(view, axis, vec3(0, falling[axis], fallingTravel[axis]),
                                             offsets[axis], gradients[axis]);
    } else {
        for (int axis = 0; axis < 3; ++axis) {
            sampled[axis] = sampleFlow(axis, place, vec3(0, falling[axis], fallingTravel[axis]));
#ifdef APIC
            gradients[axis] = sampleGradient(axis, place, fallen[axis]);
#endif
        }
    }
    sampled = transpose(sampled);
    precise vec3 velocity = (1.0 - sampled[0]) * vectorOf(oldVelocity) + sampled[1];
    if (isFolded)
        followWalls(view, offsets, sampled[2], velocity);
#ifdef APIC
    movedGradientsX[i] = tripleOf(gradients[0]);
    movedGradientsY[i] = tripleOf(gradients[1]);
    movedGradientsZ[i] = tripleOf(gradients[2]);
#endif

    // A run that has diverged must still index safely. Its speed tells the CPU, which stops it.
    precise vec3 reached = place + sampled[2];
    bool isClearOfSides = all(greaterThanEqual(min(reached, params.size - reached), vec3(kShedReach)));
    if (isClearOfSides) {
        place = reached;
    } else if (all(lessThan(abs(sampled[2]), vec3(kNoVelocity)))) {
        place = clampToTank(reached);
        vec3 stopped = mix(vec3(0), velocity, notEqual(reached, place));
        if (stopped != vec3(0)) [[dont_unroll]]
            for (int axis = 0; axis < 3; ++axis)
                countImpulse(sideAlong(axis, place), place - tankPivot(), mat3(stopped[axis])[axis]);
        velocity -= stopped + shedAtSide(place, sampled[2], velocity - stopped);
    }
    movedPositions[i] = wordsOf(place, position.w);
    movedVelocities[i] = tripleOf(velocity);
    return speedBits(velocity);
}

/// Every thread of the group must call it.
void finishGather(uint topSpeed)
{
    topSpeed = highestInGroup(topSpeed);
    if (THREAD != 0)
        return;
    if (topSpeed > tally.gatheredSpeed) {
        atomicMax(tally.topSpeed, topSpeed);
        atomicMax(tally.gatheredSpeed, topSpeed);
    }
    if (groupIndex() != 0)
        return;
    state.movedCount = state.particleCount;
    state.listSizes[kNearBlocks] = 0; // they are listed afresh once the particles have moved
}
