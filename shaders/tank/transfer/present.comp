// Gives each particle's velocity at the end of the substep, for all that shows or measures it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../walls/view.glsl"
#include "flow.glsl"
#include "top_speed.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, Triple, velocities);
BUFFER(5, writeonly, Triple, presentVelocities);

float changeAt(int face, float velocity)
{
    return params.flipBlend > 0.0              ? faceKick[face]
           : faceVelocity[face] == kNoVelocity ? 0.0
                                               : faceVelocity[face] - velocity;
}

float presentVelocity(vec3 place, int axis, float velocity)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    int firstFace = planeIndex(axis, cellIndex(GRID, first));
    precise float change = 0.0;
    for (int corner = 0; corner < 8; ++corner)
        change += cornerWeight(fraction, corner) * changeAt(cellApart(firstFace, cornerOf(corner)), velocity);
    return velocity + change;
}

/// The same beside a thin wall, which bears a particle that lies on it.
vec3 foldedVelocity(View view, vec3 velocity)
{
    precise vec3 present = velocity;
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        FaceStencil stencil = facesOf(view, axis);
        for (int i = 0; i < 8; ++i)
            present[axis] +=
                weightAt(stencil, i) *
                changeAt(planeIndex(axis, cellIndex(GRID, faceAt(stencil, axis, i))), velocity[axis]);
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
    int cell = cellIndex(GRID, cellHolding(place));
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
            View view;
            if (findView(placeOf(position), kAtEnd, view))
                velocity = foldedVelocity(view, velocity);
            else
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
