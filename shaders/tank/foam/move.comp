// Moves the flecks by a step, and classes each by the water round it: spray flies, foam rides the surface,
// and bubbles rise.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "flow.glsl"

/// Of a bubble of middling size, as a share of FoamParams::tankSpeed.
const float kRiseSpeed = 0.08;
/// Each fleck of foam drifts its own way at up to this share, or converging flow would draw it into threads.
const float kDriftSpeed = 0.02;
/// Spray and bubbles age this much as fast as foam, so that none stays for ever.
const float kSlowAgeing = 0.3;

/// Follows a path up to the first wall or solid. Returns whether it met any.
bool travel(inout vec3 place, vec3 path)
{
    vec3 end = clampToTank(place + path);
    bool meetsWall = any(greaterThan(abs(end - place - path), vec3(0.01)));
    vec3 start = place;
    float steps = hasSolids() ? clamp(ceil(2.0 * length(path)), 1.0, 16.0) : 1.0;
    for (float i = 1.0; i <= steps; ++i) {
        place = mix(start, end, i / steps);
        int solid = solidAround(place);
        if (solid >= 0) {
            Pose pose = bodies[solid].after;
            vec3 outwards = toTankDirection(pose, ownNormal(solid, toOwnFrame(pose, place)));
            place = clampToTank(place + (0.05 - distanceTo(solid, place)) * outwards);
            return true;
        }
    }
    return meetsWall;
}

bool isDrained(vec3 place)
{
    for (int drain = params.solidCount; drain < params.bodyCount; ++drain)
        if (distanceTo(drain, place) < 0.0)
            return true;
    return false;
}

Fleck moved(Fleck fleck)
{
    vec3 start = fleck.place;
    vec3 path = fleck.velocity * (foam.dt / params.cellSize);
    // It moves first, as the grid already describes the end of the step.
    bool hasHit = travel(fleck.place, path);
    vec4 water = densityAt(fleck.place);
    uint kind = kindAt(water.w);
    if (kind == kSprayFleck) {
        fleck.velocity += params.gravity.xyz * foam.dt;
    } else if (kind == kBubbleFleck) {
        vec3 up = -params.gravity.xyz / max(length(params.gravity.xyz), 1e-6);
        float size = 0.4 + 1.2 * unpackUnorm4x8(fleck.traits).y;
        fleck.velocity = waterVelocity(fleck.place, fleck.velocity) + size * kRiseSpeed * foam.tankSpeed * up;
    } else {
        vec3 drift = kDriftSpeed * foam.tankSpeed * (2.0 * unpackUnorm4x8(mixBits(fleck.traits)).xyz - 1.0);
        drift -= water.xyz * dot(drift, water.xyz) / (dot(water.xyz, water.xyz) + 1e-4);
        fleck.velocity = waterVelocity(fleck.place, fleck.velocity) + drift;
        vec3 toSurface = (kSurfaceDensity - water.w) * water.xyz / (dot(water.xyz, water.xyz) + 0.1);
        fleck.place = clampToTank(fleck.place + 0.5 * toSurface);
    }
    fleck.traits = fleck.traits & ~0xffu | kind;
    fleck.life -= foam.ageing * (kind == kFoamFleck ? 1.0 : kSlowAgeing);
    if ((hasHit && kind == kSprayFleck) || solidAround(fleck.place) >= 0 || isDrained(fleck.place) ||
        crossesWall(start, fleck.place) || any(areOpenSidesWithin(start + path, 0.0)))
        fleck.life = 0.0;
    return fleck;
}

void main()
{
    FOR_EACH_FLECK(i)
    if (flecks[i].life > 0.0)
        flecks[i] = moved(flecks[i]);
}
