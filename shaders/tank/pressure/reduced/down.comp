// The first half of the V-cycle's finest level: a Jacobi step from zero, and what it leaves of the residual.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "reduced.glsl"

#include "../restrict.glsl"

BUFFER(7, readonly, float, blackResidual);

void main()
{
    FOR_EACH_ENTRY(entry, kLiquidBlocks)
    {
        loadPairs(GRID, entry);
        vec3 r;
        vec3 z;
        for (int i = 0; i < 3; ++i) {
            r[i] = blackResidual[pairs[i].index];
            z[i] = gainOf(pairs[i].rows[kBlack]) * r[i];
        }
        float product = applyReduced(z, vec2(0));
        restrictResidual(0, pairs[kOwn].isInside ? r[kOwn] - product : 0.0);
    }
}
