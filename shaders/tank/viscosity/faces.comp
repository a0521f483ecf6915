// Gives each face its trial velocity and its mass, and each cell its share of water.
#version 450
#extension GL_GOOGLE_include_directive : require
#define BEFORE_SOLVE
#include "../common.glsl"
#include "../pressure/edge_gradient.glsl"
#include "../pressure/forces.glsl"
#include "faces.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, uint, nearness);

const float kLeastMass = 1e-3;

float waterIn(int cell)
{
    return isLiquid(cell) && !touchesAir(cell) ? 1.0 : min(density[cell], 1.0);
}

bool crossesSurface(int cell, int axis)
{
    return faceOpenness(cell, axis) != 0 && isLiquid(cell) != isLiquid(cellBefore(cell, axis));
}

/// Across the surface it is the one that the pressure solve takes, so that the pressure's forces cancel. In a
/// stiff liquid the pressure jumps there, so the air's faces that copy such a gradient must weigh nothing.
float massOf(int cell, int axis, bool hasGradient)
{
    int before = cellBefore(cell, axis);
    float open = shareOfFace(cell, axis);
    if (hasGradient)
        return open * (crossesSurface(cell, axis) ? min(wetSpan(cell, axis), 2.0)
                                                  : 0.5 * (waterIn(cell) + waterIn(before)));
    bool copiesJump = false;
    [[dont_unroll]] for (int side = 0; side < 6; ++side)
        copiesJump = copiesJump || crossesSurface(neighbourOf(cell, side), axis);
    return 0.5 * open * (min(rawDensity[cell], 1.0) + min(rawDensity[before], 1.0)) /
           (copiesJump ? 1.0 + 20.0 * params.diffusion : 1.0);
}

StressFace stressFaceOf(ivec3 at, int axis)
{
    int cell = cellIndex(at);
    int face = planeIndex(axis, cell);
    StressFace own = StressFace(0.0, 0.0, 0.0, 0.0, -1);
    if (at[axis] == 0 || (faceOpenness(cell, axis) == 0 && !seesAlong(cell, axis, -1)))
        return own;
    vec3 gradient;
    bool hasGradient = findGradient(cell, axis, gradient);
    if (!hasGradient && faceVelocity[face] == kNoVelocity)
        return own;
    gradient = hasGradient ? gradient : gradientInAir(at, axis);
    own.trial = velocityOfFace(cell, axis) + params.dt * (forceOn(face, axis) - gradient.x);
    own.mass = max(massOf(cell, axis, hasGradient), kLeastMass);
    return own;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(at);
        wetness[cell] = vec2(waterIn(cell), 0);
        [[dont_unroll]] for (int axis = 0; axis < 3; ++axis)
            stressFaces[planeIndex(axis, cell)] = nearness[nearBlocks[entry]] == kNearBlock
                                                      ? stressFaceOf(at, axis)
                                                      : StressFace(0.0, 0.0, 0.0, 0.0, -1);
    }
}
