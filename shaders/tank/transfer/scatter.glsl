// What one particle adds to the grid. Both scatters use this, and so agree bit for bit.
#include "fixed_point.glsl"

BUFFER(3, readonly, Position, positions);
BUFFER(4, readonly, vec4, velocities);
BUFFER(5, , int, sums);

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
                precise float momentum = roundEven(weight * share[min(axis, 2)]);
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
