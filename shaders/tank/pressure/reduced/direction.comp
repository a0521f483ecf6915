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

void main()
{
    float beta = solve.beta;
    vec2 curvature = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        loadPairs(GRID, entry);
        Pair own = pairs[kOwn];
        vec2 earlier = beta == 0.0 ? vec2(0) : beta * direction[own.index];
        vec3 z;
        for (int i = 0; i < 3; ++i)
            z[i] = blackPreconditioned[pairs[i].index];
        float product = applyReduced(z, vec2(pushOn(own, kRed), pushOn(pairs[kNear], kRed)));
        vec2 next = earlier + vec2(z[kOwn], product - pushOn(own, kBlack) + drivenOutOfBlack(entry));
        if (own.isInside) {
            direction[own.index] = next;
            curvature.x += next.x * next.y;
        }
    }
    if (finishDot(curvature))
        takeCurvature(curvature.x);
}
