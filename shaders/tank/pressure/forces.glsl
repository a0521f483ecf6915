// The velocity of a face before the pressure acts.

/// The particles' mean. The projection turns it into the velocity at the end of the substep.
BUFFER(22, , float, faceVelocity);
/// That of Forces, if there are any. The projection adds gravity's and the pressure's.
BUFFER(19, , float, faceAcceleration);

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
