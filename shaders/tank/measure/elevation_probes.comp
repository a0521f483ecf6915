// A group finds the main body of water's surface round one probe, in cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 64
#include "../common.glsl"
#include "pools.glsl"

#include "level.glsl"
#include "probe_view.glsl"

#include "smooth_level.glsl"

BUFFER(3, readonly, vec4, probes);
BUFFER(4, writeonly, vec4, readings);
/// The bed and the sheet of each one's ThinGround.
BUFFER(7, readonly, vec4, probeEnds);

/// Of each column: the rank of its largest pool, and that pool's highest row.
shared uint tops[4];
shared float roughLevel;

/// With the film that lies on it.
float groundIn(ivec3 at)
{
    float level = 0.0;
    for (at.y = 0; at.y < GRID.cells.y; ++at.y) {
        float open = min(openVolumeOf(cellIndex(at)), 1.0);
        level += 1.0 - open + open * min(rawDensity[cellIndex(at)], 1.0);
        if (open > 0.99)
            break;
    }
    return level;
}

float clearanceAt(ivec3 at, int y)
{
    return cuts[cellIndex(clampToGrid(ivec3(at.x, y, at.z)))].clearance;
}

/// The underside of a solid that lies on the water whose highest cell is `top`. Far above if there is none.
float ceilingOver(ivec3 top)
{
    const int kReach = 3;
    if (!hasSolids())
        return 1e9;
    int y = top.y;
    while (y > top.y - kReach && clearanceAt(top, y) < 0.0)
        --y;
    for (; y < top.y + kReach && clearanceAt(top, y) >= 0.0; ++y)
        if (clearanceAt(top, y + 1) < 0.0)
            return y + 0.5 + clearanceAt(top, y) / (clearanceAt(top, y) - clearanceAt(top, y + 1));
    return 1e9;
}

/// Too low a gap to hold a cell is taken to be dry.
bool isDryUnder(ivec3 at, float sheet, float ground)
{
    at.y = int(sheet - 1.5);
    return sheet - 1.5 < floor(ground) || mainPoolSizeAt(cellIndex(clampToGrid(at))) == 0;
}

/// A thin wall hides a column from the probe.
float weightOfColumn(vec3 place, int column)
{
    float weights[8] = centreWeights(probeViewOf(place));
    int corner = (column & 1) + 4 * (column >> 1);
    return weights[corner] + weights[corner + 2];
}

/// Between the four columns round the probe, once their tops are known.
float levelBetween(View view, vec3 probe)
{
    vec2 thin = probeEnds[groupIndex()].xy;
    vec2 wet = vec2(0);
    vec2 dry = vec2(0);
    [[dont_unroll]] for (int column = 0; column < 4; ++column) {
        ivec3 at = cornerAt(view, (column & 1) + 4 * (column >> 1));
        at.y = int(tops[column] & kBelowRank);
        float ground = tops[column] == 0 || thin.y > 0.0 ? max(groundIn(at), thin.x) : 0.0;
        float level = tops[column] != 0 ? min(levelOver(at), ceilingOver(at)) : ground;
        float weight = weightOfColumn(vec3(probe.x, level - 0.5, probe.z), column);
        // Water that has come over a sheet, and not under it, is measured from there.
        if (tops[column] != 0 && thin.y > 0.0 && level > thin.y - 0.5 && isDryUnder(at, thin.y, ground))
            level = ground + max(level - thin.y, 0.0);
        vec2 weighted = vec2(level, 1) * weight;
        wet += tops[column] != 0 ? weighted : vec2(0);
        dry += weighted;
    }
    return wet.y > 0.01 ? wet.x / wet.y : dry.x / max(dry.y, 1e-9);
}

void main()
{
    vec4 probe = probes[groupIndex()];
    if (probe.w != kElevationProbe)
        return;
    if (THREAD < 4)
        tops[THREAD] = 0;
    barrier();
    View view = openView(clampToTank(probe.xyz));
    FOR_SHARE_OF(i, 4 * GRID.cells.y)
    {
        ivec3 at = cornerAt(view, int((i & 1) + 2 * (i & 2)));
        at.y = int(i / 4);
        if (mainPoolSizeAt(cellIndex(at)) != 0)
            atomicMax(tops[i % 4], rankOf(mainPoolSizeAt(cellIndex(at))) | at.y);
    }
    barrier();
    if (THREAD == 0)
        roughLevel = levelBetween(view, probe.xyz);
    barrier();
    float level = smoothLevel(view.place, roughLevel);
    if (THREAD == 0)
        readings[groupIndex()] = vec4(level);
}
