// The scalars of the solve that a kernel is bound to.
#ifndef SOLVE_GLSL
#define SOLVE_GLSL

layout(std430, binding = 18) buffer SolveBlock
{
    Solve solve;
};

#endif
