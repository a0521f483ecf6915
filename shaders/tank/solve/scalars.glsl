// The scalars of conjugate gradients. Those that are stored, one thread takes at the end of a dispatch.
#include "dot.glsl"

layout(std140, binding = 3) uniform ModeBlock
{
    int fixedIterations; ///< or 0, to stop as Params says. The last only adds the preconditioner's answer
};

#ifndef TOLERANCE
#define TOLERANCE params.tolerance
#define MOST_ITERATIONS params.maxIterations
#endif

/// The share of the last direction that the next one keeps, from the new r·z.
float betaFor(float product)
{
    float previous = solve.residualDotZ;
    return previous > 0.0 ? product / previous : 0.0;
}

/// The step's length, from r·z and p·Ap. A solve that runs on long after it has converged ends in underflow.
float alphaFor(float product, float curvature)
{
    float alpha = curvature > 1e-30 ? product / curvature : 0.0;
    // No shift can change the mean density of sealed water, and a short solve that tried would throw it
    // about. The preconditioner is near enough to the inverse for sound steps to be shorter than this.
    const float kLongestStep = 2.0;
    return fixedIterations != 0 ? min(alpha, kLongestStep) : alpha;
}

void takeResidualDotZ(float product)
{
    solve.beta = betaFor(product);
    solve.residualDotZ = product;
}

void takeCurvature(float curvature)
{
    solve.alpha = alphaFor(solve.residualDotZ, curvature);
}

/// Takes r·r after so many iterations, and decides whether the solve goes on. A residual that is not a number
/// stops it.
void takeResidual(float squared, int iterations)
{
    bool fixedCount = fixedIterations != 0;
    bool unconverged = squared > TOLERANCE * TOLERANCE * solve.rhsSquared;
    solve.pending = uint(fixedCount || ((TOLERANCE == 0.0 || unconverged) && iterations < MOST_ITERATIONS));
    if (!fixedCount)
        state.awaited = solve.pending * kMoreIterations;
    solve.iterations = iterations;
    solve.residualSquared = squared;
    if (iterations == 0)
        solve.residualDotZ = 0.0;
    if (!fixedCount && iterations < kKeptResiduals)
        solve.residualsSquared[iterations] = squared;
}
