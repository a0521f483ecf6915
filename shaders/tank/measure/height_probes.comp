// A group sums the water on the vertical line through one probe, in cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, writeonly, vec4, readings);

const float kUnit = 262144.0; // the tallest grid then sums to 2³¹
shared uint height;

void main()
{
    vec4 probe = probes[groupIndex()];
    if (probe.w != kHeightProbe)
        return;
    if (THREAD == 0)
        height = 0;
    barrier();
    FOR_SHARE_OF(y, GRID.cells.y)
    {
        ivec3 first;
        vec3 fraction;
        findStencil(vec3(probe.x, y + 0.5, probe.z), kCentres, first, fraction);
        vec3 sum = vec3(0); // of the water and the open space, and the most open space
        for (int corner = 0; corner < 8; ++corner) {
            float weight = cornerWeight(fraction, corner);
            int cell = cellIndex(GRID, first + cornerOf(corner));
            if (weight > 0.0)
                sum = vec3(sum.xy + vec2(fillOf(cell), 1) * (weight * openVolumeOf(cell)),
                           max(sum.z, openVolumeOf(cell)));
        }
        // On the upright face of a solid it reads the water beside that.
        float fill = sum.z > 0.99 && sum.y > 0.4 ? sum.x / sum.y : sum.x;
        atomicAdd(height, uint(roundEven(fill * kUnit)));
    }
    barrier();
    if (THREAD == 0)
        readings[groupIndex()] = vec4(float(height) / kUnit);
}
