// Samples a quantity at evenly spaced places, for the colour scales and the profile.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "inspection.glsl"

#include "cell_values.glsl"

layout(std140, binding = 3) uniform LatticeBlock
{
    SampleLattice lattice;
};
BUFFER(4, writeonly, float, samples);

void main()
{
    uint index = groupIndex() * kGroupSize + THREAD;
    vec3 at = vec3(unflatten(index, lattice.counts.xyz));
    if (at.z >= lattice.counts.z)
        return;
    vec3 place =
        lattice.first.xyz + mat3(lattice.strides[0].xyz, lattice.strides[1].xyz, lattice.strides[2].xyz) * at;
    samples[index] = isWet(place) ? anyValueAt(lattice.counts.w, place) : kNoValue;
}
