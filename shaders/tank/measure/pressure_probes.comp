// A thread interpolates the pressure at one probe: that of the closing kick, and that of the next opening
// one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../pressure/gradient.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(5, writeonly, vec4, readings);

vec2 pressureAt(vec3 place)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, kCentres, first, fraction);
    vec3 sum = vec3(0);
    float gas = 0.0;
    float liquidDepth = 0.0;
    float depth = 0.0;
    vec4 middle = vec4(0); // of the cells that are read, and their weight
    for (int corner = 0; corner < 8; ++corner) {
        int cell = cellIndex(GRID, first + cornerOf(corner));
        float weight = cornerWeight(fraction, corner);
        if (!isLiquid(cell) && openVolumeOf(cell) < 0.5)
            continue; // a point on a solid reads the water beside it
        weight *= min(4.0 * openVolumeOf(cell), 1.0) + 1e-4;
        middle += weight * vec4(vec3(first + cornerOf(corner)) + 0.5, 1);
        if (isLiquid(cell))
            sum += weight * vec3(potentials(cell).xy, 1);
        else
            gas = min(gas, gasPressure(cell));
        liquidDepth += weight * max(depthAt(cell), 0.0);
        depth += weight * depthAt(cell);
    }
    if (depth <= 0.0)
        return gas * kickedShares();
    // Near a gas it falls to that gas's at the surface. Between the last centre and a wall it is hydrostatic,
    // since the water there can't accelerate into the wall.
    vec2 aboveGas = (sum.xy - sum.z * gas * kickedShares()) / middle.w * depth / liquidDepth;
    return aboveGas + kickedShares() * (gas + dot(params.gravity.xyz, place - middle.xyz / middle.w));
}

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i < probes.length() && probes[i].w == kPressureProbe)
        readings[i] = vec4(pressureAt(probes[i].xyz), 0, 0);
}
