// Gives particles that came without one the gradient of the grid's velocity, for APIC.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, writeonly, Triple, gradientsX);
BUFFER(6, writeonly, Triple, gradientsY);
BUFFER(7, writeonly, Triple, gradientsZ);

/// None where a face has no velocity.
Triple gradientAt(vec3 place, int axis)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    vec3 gradient = vec3(0);
    for (int corner = 0; corner < 8; ++corner) {
        float face = faceVelocity[planeIndex(axis, cellIndex(first + cornerOf(corner)))];
        if (face == kNoVelocity)
            return Triple(0.0, 0.0, 0.0);
        gradient += cornerSlope(fraction, corner) * face;
    }
    return tripleOf(levelAtWalls(gradient, place, axis));
}

void main()
{
    FOR_EACH_PARTICLE(i)
    {
        gradientsX[i] = gradientAt(placeOf(positions[i]), 0);
        gradientsY[i] = gradientAt(placeOf(positions[i]), 1);
        gradientsZ[i] = gradientAt(placeOf(positions[i]), 2);
    }
}
