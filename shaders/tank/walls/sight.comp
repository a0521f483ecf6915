// Finds each cell's nearest thin wall, and which of the cells round it lie behind one.
#version 450
#extension GL_GOOGLE_include_directive : require
#define SIGHTS_ACCESS
#include "../common.glsl"
#include "../solids/cut_box.glsl"
#include "sights.glsl"
#include "triangles.glsl"

/// The cosine of the angle from which two faces of a wall make a crease.
const float kCrease = 0.8;

/// Returns the way from the nearest one. Its length is kSightReach if there is none.
vec4 findWalls(vec3 eye, out uint nearest, out uvec3 bearers)
{
    vec4 best = vec4(0, 1, 0, kSightReach);
    vec3 claims = vec3(-1);
    nearest = 0;
    bearers = uvec3(0);
    for (int body = 0; body < params.solidCount; ++body) {
        if (!isThin(body) || !mayBeWithin(body, eye, kSightReach))
            continue;
        vec4 way = wayFromWall(body, toOwnFrame(bodies[body].after, eye), kSightReach);
        if (way.w == kSightReach)
            continue;
        way.xyz = toTankDirection(bodies[body].after, way.xyz);
        vec3 claim = (abs(way.xyz) + 0.01) / (way.w + 0.5);
        bearers = mix(bearers, uvec3(body), greaterThan(claim, claims));
        claims = max(claims, claim);
        nearest = way.w < best.w ? body : nearest;
        best = way.w < best.w ? way : best;
    }
    return best;
}

/// A cell beyond the tank is hidden if its side is.
vec3 targetOf(ivec3 at)
{
    return clampToTank(eyeOf(at) + 2.0 * vec3(at - clampToGrid(at)));
}

void lookFrom(ivec3 at)
{
    int cell = cellIndex(at);
    vec3 eye = eyeOf(at);
    uint nearest;
    uvec3 bearers;
    vec4 way = findWalls(eye, nearest, bearers);
    ivec3 source = at;
    uvec2 hidden = uvec2(0);
    bool isSmooth = true;
    if (way.w < kSightReach) {
        Body wall = bodies[nearest];
        source = cellHolding(clampToTank(toTankFrame(wall.before, toOwnFrame(wall.after, vec3(at) + 0.5))));
        [[dont_unroll]] for (int i = 0; i < 2 * 27; ++i) {
            ivec3 offset = unflatten(i % 27, ivec3(3)) - 1;
            bool isNow = i < 27;
            WallHit hit = firstHit(eye, targetOf((isNow ? at : source) + offset), bvec2(true, isNow), 0.0);
            if (hit.body < 0)
                continue;
            hidden[i / 27] |= bitOf(offset);
            if (isNow && dot(toTankDirection(bodies[hit.body].after, hit.normal), way.xyz) < kCrease)
                isSmooth = false;
        }
    }
    sights[cell].hidden = hidden.x;
    sights[cell].hiddenBefore = hidden.y;
    sights[cell].wallSource = packSnorm4x8(vec4(source - at, 0) / 127.0);
    sights[cell].away = packSnorm4x8(vec4(way.xyz, 0)) | nearest << 24;
    sights[cell].bearers =
        bearers.x | bearers.y << 8 | bearers.z << 16 | uint(isSmooth && hidden.x != 0) << 24;
    sights[cell].apart = way.w;
    for (int word = 0; word < kFoldWords && isCutAllRound(at); ++word)
        sights[cell].folds[word] = 0;
}

void main()
{
    if (hasCutCell())
        lookFrom(cellOfThread());
}
