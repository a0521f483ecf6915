// A group sums the water on the vertical line through one probe, in cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, writeonly, float, readings);

const float kUnit = 262144.0; // the tallest grid then sums to 2³¹
shared uint height;

void main()
{
    vec4 probe = probes[groupIndex()];
    if (solveIsPending() || probe.w != kHeightProbe)
        return;
    if (THREAD == 0)
        height = 0;
    barrier();
    FOR_SHARE_OF(y, GRID.cells.y)
    {
        ivec3 first;
        vec3 fraction;
        findStencil(vec3(probe.x, y + 0.5, probe.z), kCentres, first, fraction);
        float fill = 0.0;
        for (int corner = 0; corner < 8; ++corner)
            if (cornerWeight(fraction, corner) > 0.0)
                fill += cornerWeight(fraction, corner) * fillOf(cellIndex(GRID, first + cornerOf(corner)));
        atomicAdd(height, uint(roundEven(fill * kUnit)));
    }
    barrier();
    if (THREAD == 0)
        readings[groupIndex()] = float(height) / kUnit;
}
