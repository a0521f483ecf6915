// The plain scatter: particles in any order, and one global atomic for each sum.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scatter.glsl"

layout(std140, binding = 6) uniform SortBlock
{
    bool followsSort;
};

void addToSum(int plane, ivec3 cell, int amount)
{
    addToGrid(plane, cellIndex(cell), amount);
}

Particle particleAt(uint i)
{
    Particle particle;
    particle.place = placeOf(positions[i]);
    particle.velocity = vectorOf(velocities[i]);
#ifdef APIC
    particle.gradients = mat3(vectorOf(gradientsX[i]), vectorOf(gradientsY[i]), vectorOf(gradientsZ[i]));
#endif
    return particle;
}

void main()
{
    FOR_EACH_PARTICLE(i)
    {
        if (followsSort)
            arrange(i);
        if (positions[i].id != kDeadId)
            scatterParticle(particleAt(i));
    }
}
