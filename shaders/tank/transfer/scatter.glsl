// What one particle adds to the grid. Both scatters use this, and so agree bit for bit.
#include "fixed_point.glsl"

BUFFER(3, , Position, positions);
BUFFER(4, , Triple, velocities);
BUFFER(5, , int, sums);
#ifdef APIC
BUFFER(20, , Triple, gradientsX);
BUFFER(21, , Triple, gradientsY);
BUFFER(22, , Triple, gradientsZ);
#endif

struct Particle
{
    vec3 place;
    vec3 velocity;
#ifdef APIC
    mat3 gradients;
#endif
};

#include "../sort/arrange.glsl"

/// The kernel says where the sums go. The centres have a weight, but no momentum.
void addToSums(int axis, ivec3 cell, int weight, int momentum);

/// Adding this to a number within ±2²² rounds it, and leaves the integer in the low bits. A card converts
/// floats at an eighth of the rate at which it adds them.
const float kRounder = 12582912.0;

int wholePart(float withRounder)
{
    return floatBitsToInt(withRounder) - floatBitsToInt(kRounder);
}

#ifdef APIC
/// The particle's affine field at a face that is `offset` cells away, as a share of the speed scale. The
/// bound rules out overflow, and is met only where that field is over four times as fast as any particle.
float shareAtFace(vec3 gradient, float share, vec3 offset)
{
    precise vec3 parts = gradient * offset;
    precise float atFace = share + (parts.x + parts.y + parts.z);
    return clamp(atFace, -1.0, 1.0);
}
#endif

/// A stencil has a cell of each parity along x, y and z. `turn`, from 0 to 31, says with which axis and
/// parity the particle starts, and changes nothing else.
void scatterParticle(Particle particle, int turn)
{
    precise float perSpeed = 1.0 / speedScale();
    for (int step = 0; step <= kCentres; ++step) {
        int axis = step ^ (turn >> 3);
        ivec3 first;
        vec3 fraction;
        findStencil(particle.place, axis, first, fraction);
        precise float share = perSpeed * (axis == 0   ? particle.velocity.x
                                          : axis == 1 ? particle.velocity.y
                                                      : particle.velocity.z);
#ifdef APIC
        precise vec3 gradient = perSpeed * (axis == 0   ? particle.gradients[0]
                                            : axis == 1 ? particle.gradients[1]
                                                        : particle.gradients[2]);
#endif
        ivec3 flips = (first ^ cornerOf(turn & 7)) & 1;
        for (int parity = 0; parity < 8; ++parity) {
            ivec3 corner = cornerOf(parity) ^ flips;
            float carried = share;
#ifdef APIC
            carried = shareAtFace(gradient, share, vec3(corner) - fraction);
#endif
            precise float weight = fma(cornerWeight(fraction, corner), params.weightUnit, kRounder);
            precise float momentum = (weight - kRounder) * carried + kRounder;
            addToSums(axis, first + corner, wholePart(weight), wholePart(momentum));
        }
    }
}

/// The blocks are listed afresh after each scatter.
void forgetNearBlocks()
{
    if (groupIndex() == 0 && THREAD == 0)
        state.listSizes[kNearBlocks] = 0;
}
