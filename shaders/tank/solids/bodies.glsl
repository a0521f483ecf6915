// The shapes and the motion of solids and drains.
#ifndef BODIES_GLSL
#define BODIES_GLSL

BUFFER(24, readonly, Body, bodies);
BUFFER(25, readonly, float, meshDistances);

#include "prisms.glsl"

/// The grid has such a body as walls without thickness, and not by its distances.
bool isThin(int body)
{
    return has(kThinWalls) && bodies[body].bins.x != 0;
}

vec3 toOwnFrame(Pose pose, vec3 place)
{
    return (place - pose.center.xyz) * mat3(pose.axes[0].xyz, pose.axes[1].xyz, pose.axes[2].xyz);
}

vec3 toTankDirection(Pose pose, vec3 own)
{
    return mat3(pose.axes[0].xyz, pose.axes[1].xyz, pose.axes[2].xyz) * own;
}

vec3 toTankFrame(Pose pose, vec3 own)
{
    return pose.center.xyz + toTankDirection(pose, own);
}

/// Where the body takes a place in this substep.
vec3 carriedBy(int body, vec3 place)
{
    return toTankFrame(bodies[body].after, toOwnFrame(bodies[body].before, place));
}

float meshDistance(int body, vec3 own)
{
    ivec4 samples = bodies[body].samples;
    vec4 first = bodies[body].firstSample;
    vec3 at = (own - first.xyz) / first.w;
    vec3 inside = clamp(at, vec3(0), vec3(samples.xyz - 1));
    ivec3 low = min(ivec3(inside), samples.xyz - 2);
    float sum = length(at - inside) * first.w;
    [[dont_unroll]] for (int corner = 0; corner < 8; ++corner)
        sum += cornerWeight(inside - vec3(low), corner) *
               meshDistances[samples.w + flatten(low + cornerOf(corner), samples.xyz)];
    return sum;
}

/// Negative inside the body.
float ownDistance(int body, vec3 own)
{
    vec4 halfSize = bodies[body].halfSize;
    if (halfSize.w == kMeshBody)
        return meshDistance(body, own);
    if (halfSize.w == kSphereBody)
        return length(own) - halfSize.x;
    vec3 beyond = abs(own) - halfSize.xyz;
    if (halfSize.w == kCylinderBody)
        beyond.xz = vec2(length(own.xz) - halfSize.x, min(beyond.y, 0.0));
    if (has(kPrisms) && halfSize.w == kPrismBody)
        beyond.xy = vec2(profileDistance(body, own.xy), min(beyond.z, 0.0));
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

/// Out of the body, in its own frame.
vec3 ownNormal(int body, vec3 own)
{
    const float kNudge = 0.02;
    vec3 slope = vec3(0);
    [[dont_unroll]] for (int side = 0; side < 6; ++side) {
        vec3 way = vec3(neighbourOffset(side));
        slope += way * ownDistance(body, own + kNudge * way);
    }
    return dot(slope, slope) > 1e-12 ? normalize(slope) : vec3(0, 1, 0);
}

/// At the end of the substep.
float distanceTo(int body, vec3 place)
{
    return ownDistance(body, toOwnFrame(bodies[body].after, place));
}

/// It is quick, and errs towards true. A mesh that has swollen is up to a cell larger.
bool mayBeWithin(int body, vec3 place, float reach)
{
    return distance(place, bodies[body].after.center.xyz) < bodies[body].after.center.w + reach + 1.0;
}

/// Out of the body, at the end of the substep.
vec3 normalAt(int body, vec3 place)
{
    return toTankDirection(bodies[body].after, ownNormal(body, toOwnFrame(bodies[body].after, place)));
}

/// The pressure of still water at a free body's level. It is negative above that.
float headAt(int body, vec3 place)
{
    return dot(params.gravity.xyz, place - bodies[body].level.xyz);
}

/// Of the body, or of the water that leaves it where its surface faces this way.
vec3 surfaceVelocity(int body, vec3 place, vec3 outwards)
{
    vec3 jet = bodies[body].jet.xyz;
    return bodies[body].velocity.xyz + cross(bodies[body].spin.xyz, place - bodies[body].pivot.xyz) +
           (dot(jet, outwards) > 0.0 ? jet : vec3(0));
}
#endif
