// The solids in the viscous solve. A free body's velocity is an unknown of it too, and is eliminated. Until
// the pressure solve, its Response has that solve's mobility and known impulse, and as the acceleration what
// its velocity differs by from the predicted one.
#include "../bodies/patches.glsl"
#include "../solids/bodies.glsl"
#include "faces.glsl"

/// What a force along a face's axis does to a solid.
Six leverOf(int solid, ivec3 at, int axis)
{
    return Six(mat3(1)[axis], cross(faceMiddle(at, axis) - bodies[solid].pivot.xyz, mat3(1)[axis]));
}

/// At a face, of the solid that holds it.
float givenVelocity(int solid, ivec3 at, int axis)
{
    vec3 place = faceMiddle(at, axis);
    return surfaceVelocity(solid, place,
                           bodies[solid].jet.xyz == vec3(0) ? vec3(0) : normalAt(solid, place))[axis];
}

/// What a free body adds to that, once it has followed a vector.
float yieldOf(int solid, ivec3 at, int axis)
{
    int floater = floaterOf(solid);
    return floater < 0 ? 0.0 : dotOfSix(leverOf(solid, at, axis), SIX_OF(responses[floater].acceleration));
}

/// The momentum that a face with this velocity gives its solid.
float impulseOnSolid(StressFace own, ivec3 at, int axis, float velocity)
{
    return own.solid < 0 ? 0.0
                         : own.solidDrag *
                               (velocity - givenVelocity(own.solid, at, axis) - yieldOf(own.solid, at, axis));
}
