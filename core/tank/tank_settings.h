// The water tank's knobs, as typed settings.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus::tank {

enum class Scheme { Flip, Apic };
enum class Scatter { Tiled, Simple };
enum class Solver { Mgpcg, Cg };

/// In SI units.
struct Settings
{
    glm::dvec3 size;
    double cellSize;
    int particlesPerCell;
    int maxParticles;
    double jitter;
    unsigned seed;

    glm::dvec3 gravity;
    double density;
    double wallFriction;

    double sway;
    double roll; ///< degrees
    double motionFrequency;
    double motionPhase; ///< degrees

    double waveStrength;
    double waveFrequency;
    double beachLength;

    double step;
    double maxCfl;

    Scheme scheme;
    double flipBlend;
    Scatter scatter;

    Solver solver;
    double tolerance;
    int maxIterations;

    bool volumeCorrection;
    double volumeGain;

    bool operator==(const Settings&) const = default;
};

const KnobTable<Settings>& settingsKnobs();

} // namespace meniscus::tank
