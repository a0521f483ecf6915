// Gives each particle's velocity at the end of the substep, for all that shows or measures it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/bodies.glsl"
#include "../solids/cuts.glsl"
#include "flow.glsl"
#include "top_speed.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, Triple, velocities);
BUFFER(5, writeonly, Triple, presentVelocities);

float presentVelocity(vec3 place, int axis, float velocity)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    int firstFace = planeIndex(axis, cellIndex(GRID, first));
    precise float change = 0.0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = cornerOf(corner);
        int face = cellApart(firstFace, side);
        float kick = params.flipBlend > 0.0              ? faceKick[face]
                     : faceVelocity[face] == kNoVelocity ? 0.0
                                                         : faceVelocity[face] - velocity;
        change += cornerWeight(fraction, corner) * kick;
    }
    return velocity + change;
}

/// A wall bears a particle that lies on it.
vec3 borne(vec3 place, vec3 velocity)
{
    velocity = mix(velocity, max(velocity, 0.0), lessThanEqual(place, vec3(kWallGap)));
    velocity = mix(velocity, min(velocity, 0.0), greaterThanEqual(place, vec3(GRID.cells.xyz) - kWallGap));
    int cell = cellIndex(GRID, ivec3(place));
    if (hasSolids() && cuts[cell].clearance < 1.0 && distanceTo(nearestBody(cell), place) < 2.0 * kSolidGap) {
        vec3 normal = normalAt(nearestBody(cell), place);
        velocity -=
            normal * min(dot(velocity - surfaceVelocity(nearestBody(cell), place, normal), normal), 0.0);
    }
    return velocity;
}

void main()
{
    uint topSpeed = 0;
    FOR_EACH_PARTICLE(i)
    {
        Position position = positions[i];
        vec3 velocity = vectorOf(velocities[i]);
        if (position.id == kDeadId)
            continue;
        // At the start the water has the velocity that it was given.
        if (params.solveKind != kJoltSolve) {
            for (int axis = 0; axis < 3; ++axis)
                velocity[axis] = presentVelocity(placeOf(position), axis, velocity[axis]);
            velocity = borne(placeOf(position), velocity);
        }
        presentVelocities[i] = tripleOf(velocity);
        topSpeed = max(topSpeed, speedBits(velocity));
    }
    topSpeed = highestInGroup(topSpeed);
    if (THREAD == 0)
        atomicMax(tally.presentTopSpeed, topSpeed);
}
