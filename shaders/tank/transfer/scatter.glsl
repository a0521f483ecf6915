// What one particle adds to the grid. Both scatters use this, and so agree bit for bit.
#include "../walls/view.glsl"
#include "fixed_point.glsl"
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
    vec3 place;
    vec3 velocity;
#ifdef APIC
    mat3 gradients;
#endif
};

#include "../sort/arrange.glsl"

/// The kernel says where a weight and a momentum go. At kCentres there is no momentum.
void addToSums(int axis, ivec3 cell, ivec2 amounts);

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

/// Its weight at a face and its momentum there. `carried` is its velocity there, as a share of the speed
/// scale.
ivec2 sumsAtFace(float share, float carried)
{
    precise float weight = fma(share, params.weightUnit, kRounder);
    precise float momentum = fma(weight - kRounder, carried, kRounder);
    return floatBitsToInt(vec2(weight, momentum)) - floatBitsToInt(kRounder);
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
            addToGrid(kCentres, cellIndex(cornerAt(view, corner)), sumsAtFace(weights[corner], 0.0));
    [[dont_unroll]] for (int axis = 0; axis < 3; ++axis) {
        FaceStencil stencil = facesOf(view, axis);
        precise vec3 middle = view.place + offsetOf(stencil, axis, view.place);
        for (int i = 0; i < 8; ++i) {
            ivec3 at = faceAt(stencil, axis, i);
            ivec2 added =
                sumsAtFace(weightAt(stencil, i), carriedTo(particle, axis, faceMiddle(at, axis) - middle));
            addToGrid(axis, cellIndex(at), added);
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
    // Each corner has its own pattern of odd and even coordinates. Threads that are neighbours start with
    // different patterns, so fewer of them meet in a bank of shared memory.
    [[unroll]] for (int axis = 0; axis <= kCentres; ++axis) {
        ivec3 first;
        vec3 fraction;
        findStencil(particle.place, axis, first, fraction);
        ivec3 turned = (first ^ cornerOf(int(THREAD & 7))) & 1;
        ivec3 ends[2] = {first + turned, first + 1 - turned};
        precise vec3 rest = 1.0 - fraction;
        vec3 shares[2] = {mix(rest, fraction, bvec3(turned)), mix(fraction, rest, bvec3(turned))};
        [[unroll]] for (int corner = 0; corner < 8; ++corner) {
            ivec3 cell = mix(ends[0], ends[1], bvec3(cornerOf(corner)));
            vec3 along = mix(shares[0], shares[1], bvec3(cornerOf(corner)));
            precise float weight = along.x * along.y * along.z;
            addToSums(axis, cell,
                      sumsAtFace(weight, carriedTo(particle, min(axis, 2), vec3(cell - first) - fraction)));
        }
    }
}
