// The solver's quantities in SI units, and their colours.
#include "../surface.glsl"
#include "inspection.h"

layout(std140, binding = 16) uniform InspectionBlock
{
    InspectionParams inspection;
};
BUFFER(17, readonly, float, faceVelocity);
BUFFER(18, readonly, float, pressure);

int quantityOn(int layer)
{
    return inspection.scales[layer].quantity;
}

/// How far up a layer's scale a value is, from 0 to 1.
float shareOfScale(int layer, float value)
{
    float low = inspection.scales[layer].low;
    return clamp((value - low) / (inspection.scales[layer].high - low), 0.0, 1.0);
}

/// Not linear.
vec3 rampColor(int layer, float share)
{
    int colors = inspection.scales[layer].rampColors;
    float at = share * (colors - 1);
    int below = clamp(int(at), 0, colors - 2);
    return mix(inspection.scales[layer].ramp[below].rgb, inspection.scales[layer].ramp[below + 1].rgb,
               at - below);
}

vec3 colorOf(int layer, float value)
{
    return rampColor(layer, shareOfScale(layer, value));
}

vec3 toLinear(vec3 color)
{
    return pow(color, vec3(2.2));
}

/// Black or white, whichever shows better on a linear colour.
vec3 inkOn(vec3 color)
{
    return dot(color, vec3(0.21, 0.72, 0.07)) > 0.3 ? vec3(0.005) : vec3(1);
}

float pascalsIn(int cell)
{
    return pressure[cell] * inspection.restDensity * params.cellSize;
}

/// What gravity, as the tank feels it, adds to the pressure from the tank's corner to a place.
float weightAt(vec3 place)
{
    return inspection.restDensity * dot(params.gravity.xyz, place) * params.cellSize;
}

/// Whether a place is in the water, and neither in a solid nor outside the tank.
bool isWet(vec3 place)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
        int cell = cellIndex(first + cornerOf(corner));
        sum += cornerWeight(fraction, corner) * openVolumeOf(cell) * vec2(min(density[cell], 1.0), 1);
    }
    return sum.y > 0.5 && sum.x > kSurfaceDensity * sum.y &&
           place == clamp(place, vec3(-kWallGap), params.size + kWallGap);
}

/// A component of the velocity, and the weight of the faces that have one.
vec2 componentAt(vec3 place, int axis)
{
    ivec3 first;
    vec3 fraction;
    findStencil(clampToTank(place), axis, first, fraction);
    vec2 sum = vec2(0);
    for (int corner = 0; corner < 8; ++corner) {
        float face = faceVelocity[planeIndex(axis, cellIndex(first + cornerOf(corner)))];
        sum += face == kNoVelocity ? vec2(0) : cornerWeight(fraction, corner) * vec2(face, 1);
    }
    return vec2(sum.x / max(sum.y, 1e-6), sum.y);
}

vec3 velocityAt(vec3 place)
{
    vec3 velocity = vec3(0);
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
        velocity += mat3(1)[axis] * componentAt(place, axis).x;
    return velocity;
}

/// By differences over one cell, which are central ones at a cell's centre.
vec3 curlAt(vec3 place)
{
    vec3 curl = vec3(0);
    [[dont_unroll]] for (int term = 0; term < 6; ++term) {
        int axis = term / 2;
        int turn = term % 2;
        vec3 nudge = mat3(0.5)[(axis + 1 + turn) % 3];
        vec2 after = componentAt(place + nudge, (axis + 2 - turn) % 3);
        vec2 before = componentAt(place - nudge, (axis + 2 - turn) % 3);
        if (min(after.y, before.y) > 1e-3)
            curl += mat3(1)[axis] * (1 - 2 * turn) * (after.x - before.x);
    }
    return curl / params.cellSize;
}

/// The gauge pressure, and the same less the hydrostatic.
vec2 pressuresAt(vec3 place)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    vec2 gauge = vec2(0);
    vec2 head = vec2(0);
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = first + cornerOf(corner);
        int cell = cellIndex(at);
        float weight = cornerWeight(fraction, corner);
        if (isLiquid(cell)) {
            // A cell that is sunken in a solid has the pressure of the one outside, and not that of its
            // depth.
            float trust = hasSolids() && cuts[cell].clearance < 0.0 ? 1e-3 : 1.0;
            gauge += weight * vec2(pascalsIn(cell), 1);
            head += weight * trust * vec2(pascalsIn(cell) - weightAt(vec3(at) + 0.5), 1);
        } else if (openVolumeOf(cell) >= 0.5) { // a solid has no pressure to count
            gauge += weight * vec2(pascalsIn(cell), 1);
        }
    }
    return vec2(gauge.x / max(gauge.y, 1e-6),
                (head.y > 1e-9 ? head.x / head.y : -weightAt(place)) - inspection.meanHead);
}

/// The size of a vector, or with `part` from 1 on, a component.
float partOf(vec3 vector, int part)
{
    return part == 0 ? length(vector) : dot(vector, mat3(1)[part - 1]);
}

/// For the quantities before kShowsDivergence.
float valueAt(int quantity, vec3 place)
{
    if (quantity < kShowsPressure)
        return partOf(velocityAt(place), quantity - kShowsSpeed);
    if (quantity < kShowsVorticity) {
        vec2 pressures = pressuresAt(place);
        return quantity == kShowsPressure ? pressures.x : pressures.y;
    }
    return partOf(curlAt(place), quantity - kShowsVorticity);
}
