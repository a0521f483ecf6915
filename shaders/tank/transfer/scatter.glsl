// What one particle adds to the grid. Both scatters use this, and so agree bit for bit.
#include "fixed_point.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, vec4, velocities);
BUFFER(5, , int, sums);

#ifdef APIC
BUFFER(20, readonly, vec4, gradientsX);
BUFFER(21, readonly, vec4, gradientsY);
BUFFER(22, readonly, vec4, gradientsZ);

/// The particle's affine field at a face that is `offset` cells away, as a share of the speed scale. The
/// bound rules out overflow, and is met only where that field is over four times as fast as any particle.
float shareAtFace(uint i, int axis, float share, vec3 offset)
{
    vec3 gradient = (axis == 0 ? gradientsX[i] : axis == 1 ? gradientsY[i] : gradientsZ[i]).xyz;
    precise vec3 parts = gradient / speedScale() * offset;
    precise float atFace = share + (parts.x + parts.y + parts.z);
    return clamp(atFace, -1.0, 1.0);
}
#endif

/// The kernel says where the sums go.
void addToSum(int plane, ivec3 cell, int amount);

void scatterParticle(uint i)
{
    vec3 place = placeOf(positions[i]);
    precise vec3 share = velocities[i].xyz / speedScale();
    for (int axis = 0; axis <= kCentres; ++axis) {
        ivec3 first;
        vec3 fraction;
        findStencil(place, axis, first, fraction);
        for (int corner = 0; corner < 8; ++corner) {
            ivec3 cell = first + cornerOf(corner);
            precise float weight = roundEven(cornerWeight(fraction, corner) * params.weightUnit);
            addToSum(axis == kCentres ? kDensityPlane : kWeightPlane + axis, cell, int(weight));
            if (axis != kCentres) {
                float carried = share[min(axis, 2)];
#ifdef APIC
                carried = shareAtFace(i, axis, carried, vec3(cornerOf(corner)) - fraction);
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
