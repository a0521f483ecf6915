// Copies particles into the order that the sort found.

BUFFER(10, readonly, uint, order);
BUFFER(11, readonly, uvec4, movedPositions);
BUFFER(12, readonly, Triple, movedVelocities);
#ifdef APIC
BUFFER(13, readonly, Triple, movedGradientsX);
BUFFER(14, readonly, Triple, movedGradientsY);
BUFFER(15, readonly, Triple, movedGradientsZ);
#endif

/// Returns the particle that is now at `i`.
Particle arrange(uint i)
{
    uint source = order[i];
    uvec4 position = movedPositions[source];
    Particle particle;
    particle.place = placeOf(position);
    particle.velocity = vectorOf(movedVelocities[source]);
#ifdef APIC
    particle.gradients = mat3(vectorOf(movedGradientsX[source]), vectorOf(movedGradientsY[source]),
                              vectorOf(movedGradientsZ[source]));
    gradientsX[i] = tripleOf(particle.gradients[0]);
    gradientsY[i] = tripleOf(particle.gradients[1]);
    gradientsZ[i] = tripleOf(particle.gradients[2]);
#endif
    positions[i] = position;
    velocities[i] = tripleOf(particle.velocity);
    return particle;
}
