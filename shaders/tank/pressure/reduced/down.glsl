// The first half of the V-cycle's finest level: a Jacobi step from zero, and what it leaves of the residual.
#include "reduced.glsl"

#include "../restrict.glsl"

/// Every thread must call it, with the residual at its three pairs.
void smoothDown(vec3 r)
{
    vec3 z;
    [[unroll]] for (int i = 0; i < 3; ++i)
        z[i] = mix(gainOf(pairs[i], kBlack) * r[i], 0.0, isEmpty(pairs[i], kBlack));
    float product = applyReduced(z, vec2(0));
    restrictResidual(0, r[kOwn] - product);
}
