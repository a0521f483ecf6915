// Finds the highest place at which the main body of water touches each probe's solid.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../walls/sights.glsl"
#include "pools.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, uint, nearBlocks);
BUFFER(7, readonly, vec4, probeEnds);
BUFFER(8, , uvec2, probeSums);

/// It is negative if the water of this wet cell doesn't touch the solid.
float touchIn(ivec3 at, int body)
{
    const float kTouchReach = 1.0;
    int cell = cellIndex(at);
    int above = cellAfter(cell, 1);
    bool isTop = at.y == GRID.cells.y - 1 || (faceOpenness(above, 1) != 0 && !isWet(above));
    vec3 place = vec3(at) + 0.5;
    vec4 away;
    if (!isThin(body))
        away = vec4(normalAt(body, place), distanceTo(body, place));
    else if (isNearWall(cell) && nearestWall(cell) == body)
        away = vec4(awayFromWall(cell), sights[cell].apart);
    else
        return -1.0;
    if (away.w < -0.5) // it only has the level of the water round the solid
        return -1.0;
    float nearest = place.y - away.y * away.w;
    if (!isTop)
        return abs(away.w) < kTouchReach ? min(nearest, place.y + 0.5) : -1.0;
    // At the surface it touches a slope nearby, but not a flat top that it covers.
    float level = place.y + depthAt(cell);
    if (away.y < -1e-3) // and it stands no higher than an underside
        level = min(level, place.y - away.w / away.y);
    return away.w + away.y * (level - place.y) > kTouchReach ? -1.0
           : away.y > 0.99999                                ? min(nearest, level)
                                                             : level;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        int cell = cellIndex(at);
        if (!isInside(GRID, at) || (cuts[cell].clearance > kSightReach && !isNearWall(cell)) ||
            mainPoolSizeAt(cell) == 0)
            continue;
        [[dont_unroll]] for (int i = 0; i < probes.length(); ++i) {
            float height = probes[i].w == kRunupProbe ? touchIn(at, int(probeEnds[i].w)) : -1.0;
            if (height >= 0.0)
                atomicMax(probeSums[i].x,
                          rankOf(mainPoolSizeAt(cell)) | uint(min(height, params.size.y) * kRunupUnit));
        }
    }
}
