// The scalars of conjugate gradients, which one thread takes at the end of a dispatch.
#include "dot.glsl"

layout(std140, binding = 3) uniform ModeBlock
{
    int fixedIterations; ///< or 0, to stop as Params says
};

#ifndef TOLERANCE
#define TOLERANCE params.tolerance
#define MOST_ITERATIONS params.maxIterations
#endif

/// Takes r·z, from which the next direction follows.
void takeResidualDotZ(float product)
{
    float previous = solve.residualDotZ;
    solve.beta = previous > 0.0 ? product / previous : 0.0;
    solve.residualDotZ = product;
}

/// Takes p·Ap. A solve that runs on long after it has converged ends in underflow.
void takeCurvature(float curvature)
{
    float alpha = curvature > 1e-30 ? solve.residualDotZ / curvature : 0.0;
    // No shift can change the mean density of sealed water, and a short solve that tried would throw it
    // about. The preconditioner is near enough to the inverse for sound steps to be shorter than this.
    const float kLongestStep = 2.0;
    solve.alpha = fixedIterations != 0 ? min(alpha, kLongestStep) : alpha;
}

/// Takes r·r after so many iterations, and decides whether the solve goes on. A residual that is not a number
/// stops it.
void takeResidual(float squared, int iterations)
{
    bool fixedCount = fixedIterations != 0;
    bool unconverged = squared > TOLERANCE * TOLERANCE * solve.rhsSquared;
    bool wanted = fixedCount || TOLERANCE == 0.0 || unconverged;
    solve.pending = uint(wanted && iterations < (fixedCount ? fixedIterations : MOST_ITERATIONS));
    if (!fixedCount)
        state.awaited = solve.pending * kMoreIterations;
    solve.iterations = iterations;
    solve.residualSquared = squared;
    if (iterations == 0)
        solve.residualDotZ = 0.0;
    if (!fixedCount && iterations < kKeptResiduals)
        solve.residualsSquared[iterations] = squared;
}
