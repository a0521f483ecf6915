// The velocity of a face before the pressure acts.
#include "../walls/sights.glsl"

#ifndef FORCES_ACCESS
#define FORCES_ACCESS readonly
#endif
/// The particles' mean. The projection turns it into the velocity at the end of the substep.
BUFFER(22, FORCES_ACCESS, float, faceVelocity);
/// That of Forces, if there are any. The projection adds gravity's and the pressure's.
BUFFER(19, FORCES_ACCESS, float, faceAcceleration);

/// How long the closing kick lasts.
float closingSeconds()
{
    return 0.5 * params.dt;
}

/// The acceleration that is not the pressure's.
float forceOn(int face, int axis)
{
    return params.gravity[axis] + (params.hasForces != 0 ? faceAcceleration[face] : 0.0);
}

/// The velocity with the closing kick of the forces.
float withForce(float velocity, float force)
{
    return (params.solveKind == kWeighingSolve ? 0.0 : velocity) +
           (params.solveKind == kJoltSolve ? 0.0 : force * closingSeconds());
}

/// A face in a gap has no particles, and moves with those round it.
float velocityOfFace(int cell, int axis)
{
    int face = planeIndex(axis, cell);
    if (faceVelocity[face] != kNoVelocity)
        return faceVelocity[face];
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int side = 0; side < 6; ++side) {
        int other = planeIndex(axis, neighbourOf(cell, side));
        sum += faceVelocity[other] == kNoVelocity || !sees(cell, neighbourOffset(side))
                   ? vec2(0)
                   : vec2(faceVelocity[other], 1);
    }
    return sum.x / max(sum.y, 1.0);
}

float forcedVelocity(int cell, int axis)
{
    return withForce(velocityOfFace(cell, axis), forceOn(planeIndex(axis, cell), axis));
}
