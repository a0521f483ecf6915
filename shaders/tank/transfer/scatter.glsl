// What one particle adds to the grid. Both scatters use this, and so agree bit for bit.
#include "../walls/view.glsl"
#include "fixed_point.glsl"
#include "sums.glsl"

BUFFER(3, , Position, positions);
BUFFER(4, , Triple, velocities);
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

/// Its weight at a face and its momentum there.
ivec2 sumsAtFace(Particle particle, int axis, float share, vec3 offset)
{
    precise float perSpeed = 1.0 / speedScale();
    precise float weight = roundEven(share * params.weightUnit);
    precise float carried = perSpeed * particle.velocity[axis];
#ifdef APIC
    carried = shareAtFace(perSpeed * particle.gradients[axis], carried, offset);
#endif
    precise float momentum = roundEven(weight * carried);
    return ivec2(weight, momentum);
}

/// Straight to the grid, as it may reach further than a tile's patch.
void scatterFolded(Particle particle, View view)
{
    float weights[8] = centreWeights(view);
    for (int corner = 0; corner < 8; ++corner)
        if (isSeen(view, corner))
            addToGrid(kDensityPlane, cellIndex(cornerAt(view, corner)),
                      int(roundEven(weights[corner] * params.weightUnit)));
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        FaceStencil stencil = facesOf(view, axis);
        precise vec3 middle = view.place + offsetOf(stencil, axis, view.place);
        for (int i = 0; i < 8; ++i) {
            ivec3 at = faceAt(stencil, axis, i);
            ivec2 added = sumsAtFace(particle, axis, weightAt(stencil, i), faceMiddle(at, axis) - middle);
            if (added.x != 0) {
                addToGrid(kWeightPlane + axis, cellIndex(at), added.x);
                addToGrid(kMomentumPlane + axis, cellIndex(at), added.y);
            }
        }
    }
}

void scatterParticle(Particle particle)
{
    View view;
    if (findView(particle.place, kAtEnd, view)) {
        scatterFolded(particle, view);
        return;
    }
    for (int axis = 0; axis <= kCentres; ++axis) {
        ivec3 first;
        vec3 fraction;
        findStencil(particle.place, axis, first, fraction);
        for (int corner = 0; corner < 8; ++corner) {
            ivec3 cell = first + cornerOf(corner);
            ivec2 added = sumsAtFace(particle, min(axis, 2), cornerWeight(fraction, corner),
                                     vec3(cornerOf(corner)) - fraction);
            addToSum(axis == kCentres ? kDensityPlane : kWeightPlane + axis, cell, added.x);
            if (axis != kCentres)
                addToSum(kMomentumPlane + axis, cell, added.y);
        }
    }
}
