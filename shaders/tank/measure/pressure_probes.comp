// A thread interpolates the pressure at one probe: that of the closing kick, and that of the next opening
// one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../pressure/gradient.glsl"

#include "../pressure/film.glsl"
#include "probe_view.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(5, writeonly, vec4, readings);

/// Under water that is too shallow for a liquid cell. It is 0 where there is no floor.
float filmPressure(View view)
{
    int axis = params.up.w;
    vec3 up = vec3(params.up.xyz);
    float weights[8] = centreWeights(view);
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = cornerAt(view, corner);
        int cell = cellIndex(at);
        float floor = !sees(cell, -params.up.xyz)
                          ? sights[cell].apart / max(dot(awayFromWall(cell), up), 0.25)
                      : at[axis] == (up[axis] > 0 ? 0 : GRID.cells[axis] - 1) ? 0.5
                                                                              : kMaxClearance;
        if (hasSolids() && cuts[cell].clearance < min(floor, 1.5) && dot(normalOfCell(at), up) > 0.5)
            floor = cuts[cell].clearance / dot(normalOfCell(at), up);
        float height = floor + dot(view.place - vec3(at) - 0.5, up);
        if (floor < kMaxClearance)
            sum += weights[corner] * vec2(filmColumn(at).x - max(height, 0.0), 1);
    }
    return max(sum.x / max(sum.y, 1e-6), 0.0) * max(-dot(params.gravity.xyz, up), 0.0);
}

vec2 pressureAt(vec3 place)
{
    View view = probeViewOf(place);
    float weights[8] = centreWeights(view);
    vec3 sum = vec3(0);
    vec2 gas = vec2(0);
    vec2 jump = vec2(0); // and its weight
    float liquidDepth = 0.0;
    float depth = 0.0;
    vec4 middle = vec4(0); // of the cells that are read, and their weight
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 at = cornerAt(view, corner);
        int cell = cellIndex(at);
        float weight = weights[corner];
        if (!isLiquid(cell) && openVolumeOf(cell) < 0.5 && cuts[cell].clearance < 1.0)
            continue; // a point on a solid reads the water beside it
        weight *= min(4.0 * openVolumeOf(cell), 1.0) + 1e-4;
        middle += weight * vec4(vec3(at) + 0.5, 1);
        if (isLiquid(cell))
            sum += weight * vec3(potentials(cell).xy, 1);
        else if (isSeen(view, corner) && abs(gasPressures(cell).y) > abs(gas.y))
            gas = gasPressures(cell);
        if (params.tension != 0.0 && tension[cell] != 0.0)
            jump += weight * vec2(tension[cell], 1);
        liquidDepth += weight * max(depthAt(cell), 0.0);
        depth += weight * depthAt(cell);
    }
    if (depth <= 0.0 || sum.z == 0.0)
        return gas + filmPressure(view) * kickedShares();
    gas += jump.x / max(jump.y, 1e-9) * kickedShares();
    // Near a gas it falls to that gas's at the surface. Between the last centre and a wall it is hydrostatic,
    // since the water there can't accelerate into the wall.
    vec2 aboveGas = (sum.xy - sum.z * gas) / middle.w * depth / liquidDepth;
    return aboveGas + gas + kickedShares() * dot(params.gravity.xyz, place - middle.xyz / middle.w);
}

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i < probes.length() && probes[i].w == kPressureProbe)
        readings[i] = vec4(pressureAt(probes[i].xyz), 0, 0);
}
