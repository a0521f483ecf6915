// The solver's quantities in SI units, and their colours.
#include "../surface.glsl"
#include "inspection.h"

layout(std140, binding = 16) uniform InspectionBlock
{
    InspectionParams inspection;
};
BUFFER(17, readonly, float, faceVelocity);
BUFFER(18, readonly, float, pressure);

/// Not linear.
vec3 colorOf(float value)
{
    float at = clamp((value - inspection.low) / (inspection.high - inspection.low), 0.0, 1.0) *
               (inspection.rampColors - 1);
    int below = clamp(int(at), 0, inspection.rampColors - 2);
    return mix(inspection.ramp[below].rgb, inspection.ramp[below + 1].rgb, at - below);
}

vec3 toLinear(vec3 color)
{
    return pow(color, vec3(2.2));
}

float pascalsIn(int cell)
{
    return pressure[cell] * inspection.restDensity * params.cellSize;
}

/// On the low and the high face of a cell. One that no particle is near takes the other's.
vec2 facesOf(ivec3 at, int axis)
{
    int low = planeIndex(axis, cellIndex(GRID, at));
    vec2 faces = vec2(faceVelocity[low], faceVelocity[cellAfter(low, axis)]);
    faces = mix(faces, faces.yx, equal(faces, vec2(kNoVelocity)));
    return faces.x == kNoVelocity ? vec2(0) : faces;
}

vec3 velocityOf(ivec3 at)
{
    vec3 velocity;
    for (int axis = 0; axis < 3; ++axis)
        velocity[axis] = dot(facesOf(at, axis), vec2(0.5));
    return velocity;
}
