// The water tank's knobs, as typed settings.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus::tank {

enum class Scheme { Flip, Apic };
enum class Scatter { Tiled, Simple };
enum class Solver { Mgpcg, Cg };
enum class WaveKind { Stroke, Regular, Jonswap, Solitary, Focused, Table };
enum class PaddleKind { Piston, Flap };
enum class Top { Lid, Open };
enum class NearEnd { Wall, Inlet };
enum class FarEnd { Wall, Free, Level };

/// In SI units.
struct Settings
{
    glm::dvec3 size;
    double cellSize;
    int particlesPerCell;
    int maxParticles;
    double jitter;
    unsigned seed;

    double density;
    double viscosity; ///< dynamic
    double surfaceTension;
    double contactAngle; ///< degrees

    glm::dvec3 gravity;
    double roughness;
    double wallFriction;
    double airPressure;

    double sway;
    double roll; ///< degrees
    double motionFrequency;
    double motionPhase; ///< degrees
    QString motionFile;

    WaveKind waveKind;
    double waveHeight;
    double wavePeriod;
    double waveGamma;
    std::optional<double> focusX;
    std::optional<double> focusTime;
    QString waveFile;
    double waveStrength;
    double waveFrequency;
    PaddleKind paddle;
    double hinge;
    std::optional<double> wavePosition;
    std::optional<bool> absorbs;
    double beachLength;
    double sideBeachWidth;

    Top top;
    NearEnd nearEnd;
    double discharge;
    QString inletFile;
    FarEnd farEnd;
    std::optional<double> outletDepth;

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
