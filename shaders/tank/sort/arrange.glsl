// Copies particles into the order that the sort found.

BUFFER(10, readonly, uint, order);
BUFFER(11, readonly, uvec4, movedPositions);
BUFFER(12, readonly, Triple, movedVelocities);
#ifdef APIC
BUFFER(13, readonly, Triple, movedGradientsX);
BUFFER(14, readonly, Triple, movedGradientsY);
BUFFER(15, readonly, Triple, movedGradientsZ);
#endif

/// `source` is an entry of `order`.
Particle movedParticle(uint source)
{
    Particle particle;
    particle.position = movedPositions[source];
    particle.velocity = vectorOf(movedVelocities[source]);
#ifdef APIC
    particle.gradients = mat3(vectorOf(movedGradientsX[source]), vectorOf(movedGradientsY[source]),
                              vectorOf(movedGradientsZ[source]));
#endif
    return particle;
}

void putParticle(uint i, Particle particle)
{
    positions[i] = particle.position;
    velocities[i] = tripleOf(particle.velocity);
#ifdef APIC
    gradientsX[i] = tripleOf(particle.gradients[0]);
    gradientsY[i] = tripleOf(particle.gradients[1]);
    gradientsZ[i] = tripleOf(particle.gradients[2]);
#endif
}
