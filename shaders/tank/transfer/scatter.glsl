// What one particle adds to the grid. Both scatters use this, and so agree bit for bit.
#include "../walls/view.glsl"
#include "fixed_point.glsl"
#include "stencil.glsl"
#include "sums.glsl"

BUFFER(3, , uvec4, positions);
BUFFER(4, , Triple, velocities);
#ifdef APIC
BUFFER(20, , Triple, gradientsX);
BUFFER(21, , Triple, gradientsY);
BUFFER(22, , Triple, gradientsZ);
#endif

struct Particle
{
    uvec4 position;
    vec3 velocity;
#ifdef APIC
    mat3 gradients;
#endif
};

#include "../sort/arrange.glsl"

/// The kernel says where a weight and a momentum go. At kCentres there is no momentum.
void addToSums(int axis, Corner corner, ivec2 amounts);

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

/// Added to a number of up to 2²², it rounds that to a whole one in its lowest bits. A card converts a float
/// eight times more slowly than it adds.
const float kRounder = 12582912.0;

/// Its weight at a face and its momentum there. Its share of the face is the product of `factors`, and
/// `carried` is its velocity there, as a share of the speed scale.
ivec2 sumsAtFace(vec2 factors, float carried)
{
    precise float weight = factors.y * params.weightUnit;
    precise vec2 sums = fma(factors.xx, vec2(weight, weight * carried), vec2(kRounder));
    return floatBitsToInt(sums) - floatBitsToInt(kRounder);
}

/// The kernel sets it first, to 1 over speedScale().
float perSpeed;

float carriedTo(Particle particle, int axis, vec3 offset)
{
    precise float carried = perSpeed * particle.velocity[axis];
#ifdef APIC
    carried = shareAtFace(perSpeed * particle.gradients[axis], carried, offset);
#endif
    return carried;
}

/// Straight to the grid, as it may reach further than a tile's patch.
void scatterFolded(Particle particle, View view)
{
    float weights[8] = centreWeights(view);
    for (int corner = 0; corner < 8; ++corner)
        if (isSeen(view, corner))
            addToGrid(kCentres, cellIndex(cornerAt(view, corner)), sumsAtFace(vec2(weights[corner], 1), 0.0));
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        FaceStencil stencil = facesOf(view, axis);
        precise vec3 middle = view.place + offsetOf(stencil, axis, view.place);
        for (int i = 0; i < 8; ++i) {
            ivec3 at = faceAt(stencil, axis, i);
            ivec2 added = sumsAtFace(vec2(weightAt(stencil, i), 1),
                                     carriedTo(particle, axis, faceMiddle(at, axis) - middle));
            addToGrid(axis, cellIndex(at), added);
        }
    }
}

void scatterParticle(Particle particle)
{
    vec3 place = placeOf(particle.position);
    View view;
    if (findView(place, kAtEnd, view)) {
        scatterFolded(particle, view);
        return;
    }
    [[unroll]] for (int axis = 0; axis <= kCentres; ++axis) {
        Stencil stencil = stencilOf(place, axis);
        [[unroll]] for (int i = 0; i < 8; ++i) {
            Corner corner = cornerOf(stencil, i);
            precise vec3 offset = vec3(cellOf(corner)) - stencil.place;
            addToSums(axis, corner,
                      sumsAtFace(factorsOf(stencil, i), carriedTo(particle, min(axis, 2), offset)));
        }
    }
}
