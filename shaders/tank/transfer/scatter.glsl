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

/// The kernel says where the sums go.
void addToSum(int plane, ivec3 cell, int amount);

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

void scatterParticle(Particle particle)
{
    precise float perSpeed = 1.0 / speedScale();
    for (int axis = 0; axis <= kCentres; ++axis) {
        ivec3 first;
        vec3 fraction;
        findStencil(particle.place, axis, first, fraction);
        for (int corner = 0; corner < 8; ++corner) {
            ivec3 cell = first + cornerOf(corner);
            precise float weight = roundEven(cornerWeight(fraction, corner) * params.weightUnit);
            addToSum(axis == kCentres ? kDensityPlane : kWeightPlane + axis, cell, int(weight));
            if (axis != kCentres) {
                precise float carried = perSpeed * particle.velocity[min(axis, 2)];
#ifdef APIC
                carried = shareAtFace(perSpeed * particle.gradients[min(axis, 2)], carried,
                                      vec3(cornerOf(corner)) - fraction);
#endif
                precise float momentum = roundEven(weight * carried);
                addToSum(kMomentumPlane + axis, cell, int(momentum));
            }
        }
    }
}

/// The blocks are listed afresh after each scatter.
void forgetNearBlocks()
{
    if (groupIndex() == 0 && THREAD == 0)
        state.listSizes[kNearBlocks] = 0;
}
