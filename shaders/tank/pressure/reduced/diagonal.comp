// Preconditions the reduced residual by the diagonal alone, and takes r·z.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "../../solve/scalars.glsl"
#include "products.glsl"
#include "reduced.glsl"

BUFFER(6, readonly, float, blackResidual);
BUFFER(7, writeonly, float, blackPreconditioned);

/// Returns the thread's term.
float precondition()
{
    float r = blackResidual[pairs[kOwn].index];
    float z = gainOf(pairs[kOwn], kBlack) * r;
    blackPreconditioned[pairs[kOwn].index] = z;
    return z * r;
}

void main()
{
    float product = 0.0;
    FOR_EACH_PLANNED(entry, product += precondition())
    leaveProduct(kResidualDotZ, product);
}
