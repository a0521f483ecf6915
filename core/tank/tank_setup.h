// A tank preset, read into typed form and laid on its grid.
#pragma once

#include "core/model/simulation.h"
#include "core/tank/tank_scene.h"
#include "core/tank/waves/wave_plan.h"

namespace meniscus::tank {

constexpr int kMinCellsAlongAxis = 2;
/// Positions are floats in units of cells, which resolve a thousandth of a cell this far out.
constexpr int kMaxCellsAlongAxis = 8192;

const SimulationType& tankType();

struct Setup
{
    /// Throws if the preset's values don't go together.
    explicit Setup(const Preset& preset);

    Settings settings;
    TankScene scene;
    glm::ivec3 cells; ///< the last along each axis reaches to the far side, so it is from 0.5 to 1.5 wide
    glm::dvec3 sizeInCells;                      ///< whole where it is so to a thousandth of a cell
    MotionTable motion;                          ///< of the tank
    std::optional<WavePlan> waves;               ///< if there is a paddle
    std::shared_ptr<const TimeTable> hydrograph; ///< of an inlet, if it has one

    /// In metres.
    glm::dvec3 extent() const { return sizeInCells * settings.cellSize; }
    double cellCount() const { return double(cells.x) * cells.y * cells.z; }

    /// Gives each mesh its distances on this grid. Unlike the rest of a set-up, that can take seconds.
    void sampleMeshes();

    /// Tells each probe of the elevation how the scene has the water at its place.
    void soundProbes();

    /// From the shapes' volumes, without visiting a cell.
    double estimatedParticles() const;

    /// The highest frequency at which the tank, the paddle or an obstacle moves between two times, in Hz. 0
    /// if none does.
    double fastestForcing(double from, double to) const;

    /// Whether water passes any of the tank's sides, and whether it may come in there.
    bool isOpen() const;
    bool isFed() const { return settings.nearEnd == NearEnd::Inlet || settings.farEnd == FarEnd::Level; }
    /// kWallSide or the like. `end` is 0 for the low side along the axis, and 1 for the high one.
    int kindOfSide(int axis, int end) const;

    /// Whether anything stands in the water or takes it away.
    bool hasBodies() const;
    /// Whether a probe or a free body needs the loads of the water.
    bool bearsLoads() const;
    /// kThinWalls and the like. A mesh without sheets is known to be thin only once it is sampled.
    unsigned features() const;
    /// Room for the starting particles, and for what inflows or the pointer may add.
    double particleCapacity(double starting) const;

    /// What is allowed, but may not be what the user meant.
    QStringList warnings() const;

    /// The tank's own columns, then those of the probes, the bodies and the lines.
    std::vector<Metric> metrics() const;
};

} // namespace meniscus::tank
