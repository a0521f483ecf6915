// How one particle takes its kicks from the grid, and drifts. Both gathers use this.
#include "../measure/impulses.glsl"
#include "flow.glsl"
#include "shedding.glsl"
#include "stencil.glsl"
#include "top_speed.glsl"

BUFFER(3, PARTICLES_ACCESS, uvec4, positions);
BUFFER(4, PARTICLES_ACCESS, Triple, velocities);
BUFFER(5, writeonly, uvec4, movedPositions);
BUFFER(6, writeonly, Triple, movedVelocities);

BUFFER(7, readonly, float, smoothing);

/// As motionOf(), at a face that no particle is near. There a particle falls, and goes on as it did, so that
/// such a face doesn't slow a drop.
vec4 fallingMotion(int axis)
{
    precise float gain = params.gravity[axis] * (0.5 * (params.lastDt + params.dt));
    precise float travel = gain * (params.dt / params.cellSize);
    return vec4(uintBitsToFloat(1u << 31), gain, travel, 1); // a share of -0 tells such a face too
}

/// For this substep: the share of its own velocity that a particle gives up at a face, what it gains there by
/// that and by both kicks, how many cells it travels, and the share of its own velocity that it travels at
/// besides. The first share is the face's, so momentum is kept.
vec4 motionOf(int axis, vec4 flow, float smoothingRate)
{
    precise float turns = params.dt * smoothingRate;
    precise float share = params.flipBlend > 0.0 ? abs(1.0 - pow(params.flipBlend, turns)) : 1.0;
    precise float opening = 0.5 * params.dt * flow[kAcceleration];
    precise float gain = flow[kKick] + opening + share * (flow[kVelocity] - flow[kKick]);
    precise float travel =
        ((flow[kVelocity] + opening) * params.dt + flow[kDrift] * min(params.dt, params.lastDt)) /
        params.cellSize;
    return flow[kVelocity] == kNoVelocity ? fallingMotion(axis) : vec4(share, gain, travel, 0);
}

vec4 motionOnGrid(int axis, int cell)
{
    return motionOf(axis, flowOf(planeIndex(axis, cell)),
                    max(smoothing[cell], smoothing[cellBefore(cell, axis)]));
}

/// The kernel says where that is read from.
vec4 motionAt(int axis, Corner corner);

/// The sum goes by pairs, so its bits are the same in any thread's order.
vec4 sampleMotion(int axis, vec3 place)
{
    Stencil stencil = stencilOf(place, axis);
    precise vec4 terms[4];
    [[unroll]] for (int pair = 0; pair < 4; ++pair) {
        vec4 first = motionAt(axis, cornerOf(stencil, 2 * pair));
        vec4 second = motionAt(axis, cornerOf(stencil, 2 * pair + 1));
        vec2 weights = vec2(weightOf(stencil, 2 * pair), weightOf(stencil, 2 * pair + 1));
        terms[pair] = vec4(weights.x * first.xyz + weights.y * second.xyz,
                           fma(weights.x, first.w, weights.y * second.w));
    }
    precise vec4 sum = (terms[0] + terms[1]) + (terms[2] + terms[3]);
    return sum;
}

#include "../walls/gather.glsl"

#ifdef APIC
/// The gradient of each component of the velocity, in m/s for each cell (Jiang et al. 2015).
BUFFER(20, writeonly, Triple, movedGradientsX);
BUFFER(21, writeonly, Triple, movedGradientsY);
BUFFER(22, writeonly, Triple, movedGradientsZ);

/// The gradient of the velocity that sampleMotion() interpolates. APIC keeps no FLIP share.
vec3 sampleGradient(int axis, vec3 place, float fallback)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    precise vec3 gradient = vec3(0);
    for (int corner = 0; corner < 8; ++corner) {
        vec4 face = motionAt(axis, cornerFor(first + cornerOf(corner)));
        gradient += cornerSlope(fraction, corner) * (face.w != 0.0 ? 0.0 : face.y - fallback);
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
    View view;
    bool isFolded = findView(place, kAtStart, view);
    mat3x4 motions;
    mat3 offsets;
    mat3 gradients;
    if (isFolded) {
        [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
            motions[axis] = sampleFoldedMotion(view, axis, offsets[axis], gradients[axis]);
    } else {
        [[unroll]] for (int axis = 0; axis < 3; ++axis) {
            motions[axis] = sampleMotion(axis, place);
#ifdef APIC
            gradients[axis] =
                sampleGradient(axis, place, vectorOf(oldVelocity)[axis] + fallingMotion(axis).y);
#endif
        }
    }
    mat4x3 sampled = transpose(motions);
    precise vec3 velocity = fma(1.0 - sampled[0], vectorOf(oldVelocity), sampled[1]);
    precise vec3 travel =
        fma(sampled[3] * vectorOf(oldVelocity), vec3(params.dt / params.cellSize), sampled[2]);
    if (isFolded)
        followWalls(view, offsets, travel, velocity);
#ifdef APIC
    movedGradientsX[i] = tripleOf(gradients[0]);
    movedGradientsY[i] = tripleOf(gradients[1]);
    movedGradientsZ[i] = tripleOf(gradients[2]);
#endif

    // A run that has diverged must still index safely. Its speed tells the CPU, which stops it.
    precise vec3 reached = place + travel;
    bool isClearOfSides = all(greaterThanEqual(min(reached, params.size - reached), vec3(kShedReach)));
    if (isClearOfSides) {
        place = reached;
    } else if (all(lessThan(abs(travel), vec3(kNoVelocity)))) {
        place = clampToTank(reached);
        vec3 stopped = mix(vec3(0), velocity, notEqual(reached, place));
        if (stopped != vec3(0)) [[dont_unroll]]
            for (int axis = 0; axis < 3; ++axis)
                countImpulse(sideAlong(axis, place), place - tankPivot(), mat3(stopped[axis])[axis]);
        velocity -= stopped + shedAtSide(place, travel, velocity - stopped);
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
