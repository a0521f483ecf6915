// The next direction p = r + βp, its image q = Ap, and the step length α. Taking q as Ar + βq needs no
// neighbour's new p, so one dispatch does it all.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "../cells.glsl"

#include "coupled.glsl"

BUFFER(6, readonly, vec2, residual);
BUFFER(7, , vec2, direction);
BUFFER(8, , vec2, directionImage);

void main()
{
    float beta = solve.beta;
    vec2 curvature = vec2(0);
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        Cells cells = cellsOfThread(entry);
        // At first these buffers hold what others have left there.
        mat2 kept = beta == 0.0 ? mat2(0) : beta * mat2(direction[cells.at], directionImage[cells.at]);
        vec2 p = inLiquid(cells, residual[cells.at] + kept[0]);
        vec2 q = inLiquid(cells, APPLY_MATRIX(cells, residual) - pushesOn(cells) + kept[1]);
        if (any(cells.areLiquid)) {
            direction[cells.at] = p;
            directionImage[cells.at] = q;
        }
        curvature.x += dot(p, q);
    }
    if (finishDot(curvature))
        takeCurvature(curvature.x);
}
