// One substep of the tank's method in double precision, written for clarity. It shares no code with the
// solver: it mirrors particles in the walls instead of clamping stencils, keeps exact weights, and solves by
// relaxation.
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

    /// Gravity must be mostly along -y. `lastPressure` says where the ceiling lets go.
    ReferenceTank(const tank::Setup& setup, const std::map<uint, Particle>& particles,
                  const std::function<double(const Cell&)>& lastPressure);

    Field density;
    std::array<Field, 3> velocity;
    Field convergence; ///< of each liquid cell, in m/s²
    Field pressure;    ///< p / (ρ·Δx)
    Field spreading;   ///< the potential of the volume correction, solved in full

    /// A particle after the substep, with positions shifted by the gradient of `shift`.
    Particle moved(const Particle& particle, const Field& shift) const;

private:
    void scatter(const Particle& particle, std::array<Field, 3>& weights);
    Field solve(const Field& rhs) const;

    bool isLiquid(const Cell& cell) const;
    bool isWall(const Cell& face, int axis) const;
    double coupling(const Cell& liquid, const Cell& neighbour) const;
    double forced(const Cell& face, int axis) const;
    std::optional<double> gradient(const Field& field, const Cell& face, int axis) const;
    double spreadGradient(const Field& field, const Cell& face, int axis) const;
    double gradientAround(const Field& field, const Cell& face, int axis) const;
    std::optional<double> projected(const Cell& face, int axis) const;
    glm::dvec3 travel(const glm::dvec3& place, const glm::dvec3& fallback, const Field& shift) const;

    /// Calls `visit` with each node near a place and its weight. Axis 3 is the cell centres.
    void forNodes(const glm::dvec3& place, int axis,
                  const std::function<void(const Cell&, double)>& visit) const;

    tank::Settings m_settings;
    glm::ivec3 m_cells;
    Field m_released; ///< the cells that the ceiling has let go of
};

} // namespace meniscus::test
