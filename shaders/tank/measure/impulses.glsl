// Counts the momentum that single particles give to the walls and the solids, for the load probes and
// the free bodies.
#include "wide_add.glsl"

BUFFER(29, , uvec2, impulses);

/// The arm is in cells, and the impulse in m/s for one particle.
void countImpulse(int bearer, vec3 arm, vec3 impulse)
{
    if (params.impulseUnit == 0.0 || bearer < params.firstCounted || impulse == vec3(0))
        return;
    mat2x3 terms = mat2x3(impulse, cross(arm / length(vec3(GRID.cells.xyz)), impulse)) / params.impulseUnit;
    for (int i = 0; i < kCollidingSum; ++i) {
        int whole = int(clamp(roundEven(terms[i / 3][i % 3]), -kSumUnit, kSumUnit));
        if (whole != 0)
            ATOMIC_ADD_WIDE(impulses[bearer * kImpulseSums + i], uvec2(whole, whole >> 31))
    }
}

/// A particle that has had this impulse, and had this velocity over a solid's, is so far stopped by it.
void countStopped(int bearer, vec3 impulse, vec3 slip)
{
    uint share = uint(kCollidingUnit * min(length(impulse) / max(length(slip), 1e-20), 1.0));
    if (has(kFreeBodies) && share != 0)
        atomicAdd(impulses[bearer * kImpulseSums + kCollidingSum].x, share);
}
