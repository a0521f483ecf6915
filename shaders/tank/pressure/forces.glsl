// The velocity of a face before the pressure acts.

BUFFER(22, readonly, float, faceVelocity);
/// Until the projection overwrites a face's flow, its x has the velocity after Forces, if there are any.
BUFFER(19, , vec2, flow);

/// The scattered velocity with this substep's forces added.
float forcedVelocity(int cell, int axis)
{
    int face = planeIndex(axis, cell);
    float scattered = params.hasForces != 0 ? flow[face].x : faceVelocity[face];
    return (scattered == kNoVelocity ? 0.0 : scattered) + params.gravity[axis] * params.dt;
}
