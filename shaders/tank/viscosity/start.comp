// Starts the viscous solve from no change.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inlet.glsl"
#include "solids.glsl"
#include "solve.glsl"
#include "stress.glsl"

BUFFER(5, writeonly, float, residual);

float entryAt(int axis, int cell)
{
    return stressFaces[planeIndex(axis, cell)].trial;
}

vec2 visit(ivec3 at, int cell, int axis)
{
    StressFace own = stressFaces[planeIndex(axis, cell)];
    float r = dragOfInlet(at, axis) * params.inletSpeed - stressOn(axis, cell) - own.sideDrag * own.trial -
              impulseOnSolid(own, at, axis, own.trial);
    residual[planeIndex(axis, cell)] = r;
    float momentum = own.mass * (abs(own.trial) + params.dt * length(params.gravity.xyz));
    return vec2(r * r, momentum * momentum);
}

void main()
{
    vec2 squares;
    if (!visitFaces(squares))
        return;
    // The residual is judged against the momentum. But it must fall a hundredfold, or a weak stress would be
    // left out, and single precision can't take it down by more than seven digits.
    solve.rhsSquared = clamp(squares.y, 1e-6 * squares.x, 1e4 * squares.x);
    takeResidual(squares.x, 0);
}
