// What the pointer's tools do to the tank.
#pragma once

#include "core/tank/jet.h"
#include "shaders/tank/layout.h"

#include <optional>

namespace meniscus::tank {

/// It follows the pointer at a gentle speed of simulated time, so it feels the same however slow the device
/// is.
class Hand
{
public:
    /// The set-up must outlive it.
    explicit Hand(const Setup& setup) : m_setup(setup) {}

    void point(const Pointer& pointer);

    /// Moves on by a substep, and adds what it pours or drops.
    void advance(double dt, std::vector<NewParticle>& particles);

    void exert(Forces& forces) const;
    /// Gravity as the tank feels it, tilted and shaken.
    glm::dvec3 felt(const glm::dvec3& gravity) const;

private:
    double reach() const;
    glm::dvec3 spout(double radius) const;
    void dropBall(std::vector<NewParticle>& particles) const;
    void pour(double dt, std::vector<NewParticle>& particles);
    void carryTank(double dt);

    const Setup& m_setup;
    QString m_tool;
    bool m_hasBall = false;
    glm::dvec3 m_sight{0, 0, -1};
    glm::dvec3 m_pressed{}; ///< m
    glm::dvec3 m_goal{};
    glm::dvec3 m_place{};
    glm::dvec3 m_velocity{};
    std::optional<Jet> m_jet;
    double m_pouredSeconds = 0;

    glm::dvec3 m_tilt{}; ///< rad, along its axis
    glm::dvec3 m_shift{};
    glm::dvec3 m_shiftRate{};
    glm::dvec3 m_shiftAcceleration{};
};

} // namespace meniscus::tank
