// The plain scatter: particles in any order, and one global atomic for each sum.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scatter.glsl"

layout(std140, binding = 6) uniform SortBlock
{
    bool followsSort;
};

void addToSums(int axis, Corner corner, ivec2 amounts)
{
    addToGrid(axis, cellIndex(cellOf(corner)), amounts);
}

Particle particleAt(uint i)
{
    Particle particle;
    particle.position = positions[i];
    particle.velocity = vectorOf(velocities[i]);
#ifdef APIC
    particle.gradients = mat3(vectorOf(gradientsX[i]), vectorOf(gradientsY[i]), vectorOf(gradientsZ[i]));
#endif
    return particle;
}

void main()
{
    perSpeed = 1.0 / speedScale();
    FOR_EACH_PARTICLE(i)
    {
        if (followsSort)
            putParticle(i, movedParticle(order[i]));
        if (positions[i].w != kDeadId)
            scatterParticle(particleAt(i));
    }
}
