// Counts the momentum that single particles give to the walls and the solids, for the load probes.
#include "wide_add.glsl"

BUFFER(29, , uvec2, impulses);

/// The arm is in cells, and the impulse in m/s for one particle.
void countImpulse(int bearer, vec3 arm, vec3 impulse)
{
    if (params.impulseUnit == 0.0)
        return;
    mat2x3 terms = mat2x3(impulse, cross(arm / length(vec3(GRID.cells.xyz)), impulse)) / params.impulseUnit;
    for (int i = 0; i < kImpulseSums; ++i) {
        int whole = int(clamp(roundEven(terms[i / 3][i % 3]), -kSumUnit, kSumUnit));
        if (whole != 0)
            ATOMIC_ADD_WIDE(impulses[bearer * kImpulseSums + i], uvec2(whole, whole >> 31))
    }
}

/// What the tank's moment is taken about.
vec3 tankPivot()
{
    return params.size * vec3(0.5, 0, 0.5);
}
