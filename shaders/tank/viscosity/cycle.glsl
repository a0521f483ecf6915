// What the two halves of the V-cycle share.
#include "levels.glsl"

BUFFER(5, , float, residual);
BUFFER(6, , float, preconditioned);

/// After the first Jacobi step, which is cheaper to take again than to store.
float guessAt(int ofLevel, ivec3 at, int axis, bool isCorrected)
{
    int row = rowAt(ofLevel, at, axis);
    return gains[row] * residual[row] +
           (isCorrected ? preconditioned[rowAt(ofLevel + 1, at >> 1, axis)] : 0.0);
}

/// That guess at a face that is solved for, and what it leaves of the residual there.
vec2 guessAndRest(int ofLevel, ivec3 at, int axis, bool isCorrected)
{
    int row = rowAt(ofLevel, at, axis);
    float own = guessAt(ofLevel, at, axis, isCorrected);
    float rest = residual[row] - stressRows[row].w * own;
    for (int side = 0; side < 6; ++side) {
        float link = linkAt(ofLevel, at, axis, side);
        if (link > 0.0)
            rest += link * (guessAt(ofLevel, at + neighbourOffset(side), axis, isCorrected) - own);
    }
    return vec2(own, rest);
}
