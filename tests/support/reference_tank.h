// One substep of the tank's method in double precision, written for clarity. It shares no code with the
// solver: it mirrors particles in the walls instead of clamping stencils, keeps exact weights, and solves by
// relaxation. It has no solids, and is told what the tank has carried along from earlier substeps.
#pragma once

#include "tests/support/tank_rig.h"

#include <array>
#include <optional>

namespace meniscus::test {

class ReferenceTank
{
public:
    using Cell = std::array<int, 3>;
    using Field = std::map<Cell, double>; ///< a missing entry has no value
    using Faces = std::array<Field, 3>;

    struct Past
    {
        double pressure;
        bool isGap;
        bool wasReleased;
        bool mayRelease; ///< air can get between the cell and a wall
    };

    /// The particles have the velocities that they drifted with.
    ReferenceTank(const tank::Setup& setup, const std::map<uint, Particle>& particles,
                  const std::function<Past(const Cell&)>& past);

    Field density;
    Faces scattered;
    Field convergence;     ///< of each liquid cell, in m/s²
    Field closingPressure; ///< p / (ρ·Δx)
    Field pressure;
    Field openingPressure;
    Field spreading; ///< the potential of the volume correction, solved in full

    /// The gradient of a field at a face, or near it. There is none far from the liquid, or on a wall.
    std::optional<double> gradientAt(const Field& field, const Cell& face, int axis, bool isPressure) const;

    /// What a face gives to the next substep.
    struct Flow
    {
        double velocity;
        double kick;
        double acceleration;
        double drift;
        double smoothingRate;
    };
    using Flows = std::function<std::optional<Flow>(const Cell& face, int axis)>;

    /// A particle after the next substep's opening kick and drift.
    Particle moved(const Particle& particle, const Flows& flows) const;

private:
    void scatter(const Particle& particle, Faces& weights);
    void setUpCell(const Cell& cell, const Past& past);
    bool isMirror(int axis) const { return axis == 2 && m_cells.z <= 4; }
    glm::dvec3 afterShedding(const Particle& particle, const glm::dvec3& travelled) const;
    Field solve(const Field& rhs) const;

    double levelInColumn(const Cell& cell) const; ///< y is up
    double depthAt(const Cell& cell) const;
    bool isLiquid(const Cell& cell) const;
    bool isWall(const Cell& face, int axis) const;
    bool isBesideAir(const Cell& cell) const;
    double coupling(const Cell& liquid, const Cell& neighbour) const;
    double forced(const Cell& face, int axis) const;
    std::optional<double> gradient(const Field& field, const Cell& face, int axis) const;

    /// Calls `visit` with each node near a place and its weight. Axis 3 is the cell centres.
    void forNodes(const glm::dvec3& place, int axis,
                  const std::function<void(const Cell&, double)>& visit) const;

    tank::Settings m_settings;
    glm::ivec3 m_cells;
    Field m_level;    ///< the density that places the surface
    Field m_released; ///< how many walls have let go of a cell
};

} // namespace meniscus::test
