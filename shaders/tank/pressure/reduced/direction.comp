// The next direction p = z + βp, its image q = Sp, and the step length α. Taking q as Sz + βq needs no
// neighbour's new p, so one dispatch does it all.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "reduced.glsl"

#include "coupled.glsl"

BUFFER(6, readonly, float, blackPreconditioned);
/// Each pair's p and q.
BUFFER(7, , vec2, direction);

/// Returns the thread's term of p·q.
float turn(uint entry, float beta, bool hasPushes)
{
    Pair own = pairs[kOwn];
    vec2 earlier = direction[own.index];
    vec3 z = VALUES_AT(blackPreconditioned, indicesOfPairs());
    vec3 pushes = vec3(pushOn(own, kRed, hasPushes), pushOn(pairs[kNear], kRed, hasPushes),
                       pushOn(own, kBlack, hasPushes));
    vec2 next = (beta == 0.0 ? vec2(0) : beta * earlier) +
                vec2(z[kOwn], applyReduced(z, pushes.xy) - pushes.z + drivenOutOfBlack(entry));
    direction[own.index] = next;
    return next.x * next.y;
}

void main()
{
    float beta = solve.beta;
    bool hasPushes = arePocketsCoupled();
    vec2 curvature = vec2(0);
    FOR_EACH_PLANNED(entry, curvature.x += turn(entry, beta, hasPushes))
    if (finishDot(curvature))
        takeCurvature(curvature.x);
}
