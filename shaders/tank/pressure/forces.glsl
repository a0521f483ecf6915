// The velocity of a face before the pressure acts.

BUFFER(22, readonly, float, faceVelocity);

/// The scattered velocity with this substep's forces added.
float forcedVelocity(int cell, int axis)
{
    float scattered = faceVelocity[planeIndex(params.forcedPlane + axis, cell)];
    return (scattered == kNoVelocity ? 0.0 : scattered) + params.gravity[axis] * params.dt;
}
