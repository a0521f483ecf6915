// The next direction p = z + βp, its image q = Sp, and p·q. Taking q as Sz + βq needs no
// neighbour's new p, so one dispatch does it all.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "products.glsl"
#include "reduced.glsl"

#include "coupled.glsl"

BUFFER(6, readonly, float, blackPreconditioned);
BUFFER(7, , float, direction);

/// Returns the thread's term of p·q.
float turn(uint entry, float beta, bool hasPushes)
{
    Pair own = pairs[kOwn];
    vec2 earlier = vec2(direction[own.index], direction[imageStart() + own.index]);
    vec3 z = VALUES_AT(blackPreconditioned, indicesOfPairs());
    vec3 pushes = pushesOnPairs(hasPushes);
    vec2 next = (beta == 0.0 ? vec2(0) : beta * earlier) +
                vec2(z[kOwn], applyReduced(z, pushes.xy) - pushes.z + drivenOutOfBlack(entry));
    direction[own.index] = next.x;
    direction[imageStart() + own.index] = next.y;
    return next.x * next.y;
}

void main()
{
    float beta = betaFor(takeProducts(1)[kResidualDotZ]);
    bool hasPushes = arePocketsCoupled();
    float curvature = 0.0;
    FOR_EACH_PLANNED(entry, curvature += turn(entry, beta, hasPushes))
    leaveProduct(kCurvature, curvature);
}
