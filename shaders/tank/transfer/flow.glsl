// What the projection leaves on each face. Where the velocity is kNoVelocity, the kick is zero and the rest
// means nothing.

#ifndef FLOW_ACCESS
#define FLOW_ACCESS readonly
#endif
/// At the end of the substep.
BUFFER(30, FLOW_ACCESS, float, faceVelocity);
/// What the closing kick has added to it.
BUFFER(31, FLOW_ACCESS, float, faceKick);
/// For the opening kick of the next substep.
BUFFER(32, FLOW_ACCESS, float, faceAcceleration);
/// It moves the particles and leaves their velocities alone, to even out their density. In m/s, for a substep
/// that is as long as the last.
BUFFER(33, FLOW_ACCESS, float, faceDrift);

const int kVelocity = 0;
const int kKick = 1;
const int kAcceleration = 2;
const int kDrift = 3;

vec4 flowOf(int face)
{
    return vec4(faceVelocity[face], faceKick[face], faceAcceleration[face], faceDrift[face]);
}
