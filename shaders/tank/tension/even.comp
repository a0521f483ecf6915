// Evens out the curvature where it varies from cell to cell by more than the grid can tell, as on a drop of a
// few cells. Its errors would throw such a drop about. The second turn gives the jump in pressure.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "smoothed.glsl"

layout(std140, binding = 3) uniform TurnBlock
{
    int turn;
};
BUFFER(7, writeonly, float, tension);

/// From the mean of the cells round it. A surface that the grid resolves has far less.
const float kMostDeviation = 0.03;

float curvatureOf(int cell)
{
    return uintBitsToFloat(smoothed[planeIndex(1 + turn, cell)]);
}

float evenedAt(ivec3 at, int cell)
{
    vec2 sum = vec2(0);
    [[dont_unroll]] for (int i = 0; i < 27; ++i) {
        ivec3 offset = unflatten(i, ivec3(3)) - 1;
        int other = cellIndex(clampToGrid(at + offset));
        if (curvatureOf(other) != 0.0 && sees(cell, offset))
            sum += fullDensity[other] * vec2(curvatureOf(other), 1);
    }
    float mean = sum.x / max(sum.y, 1e-6);
    return clamp(curvatureOf(cell), mean - kMostDeviation, mean + kMostDeviation);
}

/// What a ripple that is too short for the smoothed surface adds to its curvature. Without it, a surface that
/// hangs would grow fingers. It is found from how far the true surface lies outside the smoothed one, less
/// what the grid's own errors and the walls account for. In a thin sheet that would be the sheet's thinness
/// instead.
float rippleAt(ivec3 at, int cell, float curvature)
{
    const float kStiffness = 0.7;
    const float kLeastRipple = 0.25;
    vec2 own = unpackSnorm2x16(smoothed[planeIndex(0, cell)]);
    float depth = depthOf(rawDensity[cell]);
    float excess = 2.0 * (depth - kBlurDepth * depthInBlur(own.x)) / kBlurVariance - curvature;
    float ripple = sign(excess) * clamp(abs(excess) - kLeastRipple - 2.0 * kMostWall * abs(own.y), 0.0, 1.0) *
                   (1.0 - smoothstep(0.5, 0.7, abs(depth))) * smoothstep(0.5, 0.9, fullDensity[cell]);
    float deepest = 0.0;
    [[dont_unroll]] for (int i = 0; i < 27 && ripple != 0.0; ++i) {
        int other = cellIndex(clampToGrid(at + 2 * (unflatten(i, ivec3(3)) - 1)));
        deepest =
            max(deepest, fullDensity[other] < 0.5 ? 0.0 : unpackSnorm2x16(smoothed[planeIndex(0, other)]).x);
    }
    return kStiffness * ripple * smoothstep(0.6, 0.8, deepest);
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(at);
        float curvature = curvatureOf(cell) == 0.0 ? 0.0 : evenedAt(at, cell);
        if (turn == 0)
            smoothed[planeIndex(2, cell)] = floatBitsToUint(curvature);
        else
            tension[cell] =
                params.tension * (curvature == 0.0 ? 0.0 : curvature + rippleAt(at, cell, curvature));
    }
}
