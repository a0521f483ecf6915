// How one particle takes its new velocity from the grid, and moves. Both gathers use this.

BUFFER(3, , Position, positions);
BUFFER(4, , Triple, velocities);
BUFFER(5, writeonly, Position, movedPositions);
BUFFER(6, writeonly, Triple, movedVelocities);
/// For each face: how many cells the water travels in this substep, and the new velocity less the FLIP share
/// of the old. A particle that adds its own FLIP share to the second has blended PIC and FLIP.
BUFFER(7, readonly, vec2, flow);

/// The kernel says where the flow is read from.
vec2 flowAt(int axis, ivec3 cell);

/// The second sample is never further than this from the particle, which keeps it in a tile's patch.
const float kLookAhead = 0.99;

vec2 blend(vec2 from, vec2 to, float share)
{
    precise vec2 blended = fma(vec2(share), to - from, from);
    return blended;
}

/// A face that no particle is near stands in with `fallback`, so that it doesn't slow a drop.
vec2 sampleFlow(int axis, vec3 place, vec2 fallback)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    vec2 f[8];
    for (int corner = 0; corner < 8; ++corner) {
        vec2 face = flowAt(axis, first + cornerOf(corner));
        f[corner] = face.x == kNoVelocity ? fallback : face;
    }
    vec2 near = blend(blend(f[0], f[1], fraction.x), blend(f[2], f[3], fraction.x), fraction.y);
    vec2 far = blend(blend(f[4], f[5], fraction.x), blend(f[6], f[7], fraction.x), fraction.y);
    return blend(near, far, fraction.z);
}

#ifdef APIC
/// The gradient of each component of the velocity, in m/s for each cell (Jiang et al. 2015).
BUFFER(20, writeonly, Triple, movedGradientsX);
BUFFER(21, writeonly, Triple, movedGradientsY);
BUFFER(22, writeonly, Triple, movedGradientsZ);

/// The gradient of the velocity that sampleFlow() interpolates. APIC keeps no FLIP share.
Triple sampleGradient(int axis, vec3 place, float fallback)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    precise vec3 gradient = vec3(0);
    for (int corner = 0; corner < 8; ++corner) {
        vec2 face = flowAt(axis, first + cornerOf(corner));
        precise vec3 along = mix(1.0 - fraction, fraction, bvec3(cornerOf(corner)));
        precise vec3 slope = vec3(2 * cornerOf(corner) - 1) * along.yzx * along.zxy;
        gradient += slope * (face.x == kNoVelocity ? 0.0 : face.y - fallback);
    }
    // The walls mirror the flow along them, so it is level within half a cell of one.
    for (int across = 0; across < 3; ++across)
        if (across != axis && (place[across] < 0.5 || place[across] >= GRID.cells[across] - 0.5))
            gradient[across] = 0.0;
    return tripleOf(gradient);
}
#endif

/// A second-order Runge-Kutta step: the midpoint rule, or its sibling with a nearer second sample.
vec3 secondOrderTravel(vec3 place, vec3 travel)
{
    precise float share =
        min(0.5, kLookAhead / max(max(abs(travel.x), abs(travel.y)), max(abs(travel.z), 1.0)));
    precise vec3 ahead = clampToTank(place + clamp(share * travel, -kLookAhead, kLookAhead));
    vec3 travelAhead;
    for (int axis = 0; axis < 3; ++axis)
        travelAhead[axis] = sampleFlow(axis, ahead, vec2(travel[axis], 0)).x;
    precise vec3 corrected = travel + (travelAhead - travel) * (0.5 / share);
    return corrected;
}

/// Returns the bits of the particle's new speed.
uint gatherParticle(uint i, Position position, Triple oldVelocity)
{
    vec3 place = placeOf(position);
    precise vec3 velocity = vectorOf(oldVelocity);

    precise vec3 falling = velocity + params.gravity.xyz * params.dt;
    precise vec3 fallingTravel = falling * (params.dt / params.cellSize);
    precise vec3 kept = params.flipBlend * velocity;
    precise vec3 fallingRest = falling - kept;
    vec3 travel;
    for (int axis = 0; axis < 3; ++axis) {
        vec2 sampled = sampleFlow(axis, place, vec2(fallingTravel[axis], fallingRest[axis]));
        travel[axis] = sampled.x;
        velocity[axis] = kept[axis] + sampled.y;
    }
#ifdef APIC
    movedGradientsX[i] = sampleGradient(0, place, falling.x);
    movedGradientsY[i] = sampleGradient(1, place, falling.y);
    movedGradientsZ[i] = sampleGradient(2, place, falling.z);
#endif

    // A run that has diverged must still index safely. Its speed tells the CPU, which stops it.
    if (all(lessThan(abs(travel), vec3(kNoVelocity)))) {
        precise vec3 reached = place + secondOrderTravel(place, travel);
        place = clampToTank(reached);
        velocity = mix(velocity, max(velocity, 0.0), lessThan(reached, place));
        velocity = mix(velocity, min(velocity, 0.0), greaterThan(reached, place));
    }
    movedPositions[i] = Position(place.x, place.y, place.z, position.id);
    movedVelocities[i] = tripleOf(velocity);
    precise float speed = sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    return floatBitsToUint(speed);
}

shared uint topSpeedInGroup;

/// Every thread of the group must call it.
void finishGather(uint topSpeed)
{
    if (THREAD == 0)
        topSpeedInGroup = 0;
    barrier();
    if (topSpeed > topSpeedInGroup)
        atomicMax(topSpeedInGroup, topSpeed);
    barrier();
    if (THREAD != 0)
        return;
    atomicMax(tally.topSpeed, topSpeedInGroup);
    if (groupIndex() == 0)
        state.movedCount = state.particleCount;
}
