// A group sums the water on the vertical line through one probe, in cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"

#include "probe_view.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, writeonly, vec4, readings);

const float kUnit = 262144.0; // the tallest grid then sums to 2³¹
shared uint height;

/// The share of a cell's height that is open. Beside a thin wall, that is what its water reaches to.
float openHeightOf(int cell)
{
    if (!isNearWall(cell) || cuts[cell].clearance < 1.0)
        return min(openVolumeOf(cell), 1.0);
    float toWall = min(sights[cell].apart / max(abs(awayFromWall(cell).y), 1e-3), 1.0);
    return (seesAlong(cell, 1, -1) ? 0.5 : toWall) + (seesAlong(cell, 1, 1) ? 0.5 : toWall);
}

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
        View view = probeViewOf(vec3(probe.x, y + 0.5, probe.z));
        float weights[8] = centreWeights(view);
        vec3 sum = vec3(0); // of the water and the open space, and the most open space
        for (int corner = 0; corner < 8; ++corner) {
            int cell = cellIndex(cornerAt(view, corner));
            float open = openHeightOf(cell);
            if (weights[corner] > 1e-4)
                sum = vec3(sum.xy + vec2(fillOf(cell), 1) * (weights[corner] * open), max(sum.z, open));
        }
        // On the upright face of a solid it reads the water beside that.
        float fill = abs(sum.z - 1.0) < 0.01 && sum.y > 0.4 ? sum.x / sum.y : sum.x;
        fill *= spansOf(ivec3(0, y, 0)).y;
        atomicAdd(height, uint(roundEven(fill * kUnit)));
    }
    barrier();
    if (THREAD == 0)
        readings[groupIndex()] = vec4(float(height) / kUnit);
}
