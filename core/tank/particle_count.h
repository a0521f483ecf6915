// How many particles a tank starts with, quickly enough to follow a slider.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

struct ParticleCount
{
    double count = 0;
    bool isExact = false;

    /// "10,161 particles", or "about 4,060,000 particles".
    QString text() const;
};

/// Without the water that solids displace, and with overlaps counted once. It is exact for a small tank
/// without meshes.
ParticleCount startingParticles(const Setup& setup);

} // namespace meniscus::tank
