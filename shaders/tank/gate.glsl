// The one prologue of every kernel, which decides whether it runs.
//
// The CPU guesses how many iterations a solve needs, and records the rest of the substep after them. If they
// were too few, that rest must do nothing, as it is recorded again after more. If they were too many, the
// last ones must do nothing. The rest also waits if the grid runs out of pages, or if air is trapped
// unexpectedly. A kernel is of the first sort unless it defines ITERATES. The build defines DRAWS for the
// renderer's, which show the water as it is at any time.
#ifdef ITERATES
#include "solve/solve.glsl"
#endif

void kernelMain();

void main()
{
#if defined(ITERATES)
    if (solve.pending == 0)
        return;
#elif !defined(DRAWS)
    if (state.awaited != 0)
        return;
#endif
    kernelMain();
}

#define main kernelMain
