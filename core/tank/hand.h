// What the pointer's tools do to the tank.
#pragma once

#include "core/tank/jet.h"
#include "shaders/tank/layout.h"

#include "core/tank/bodies/restraints.h"
#include <optional>

namespace meniscus::tank {

/// All that the hand remembers.
struct HandState
{
    QString tool;
    bool hasBall = false;
    glm::dvec3 eye{};
    glm::dvec3 sight{0, 0, -1};
    glm::dvec3 pressed{}; ///< m
    glm::dvec3 goal{};
    glm::dvec3 place{};
    glm::dvec3 velocity{};
    Grasp grip;
    std::optional<Jet> jet;
    double pouredSeconds = 0;

    glm::dvec3 tilt{}; ///< rad, along its axis
    glm::dvec3 shift{};
    glm::dvec3 shiftRate{};
    glm::dvec3 shiftAcceleration{};
};

/// It follows the pointer at a gentle speed of simulated time, so it feels the same however slow the device
/// is.
class Hand
{
public:
    /// The set-up must outlive it.
    explicit Hand(const Setup& setup) : m_setup(setup) {}

    void point(const Pointer& pointer);
    const HandState& state() const { return m_state; }
    void setState(const HandState& state) { m_state = state; }

    /// Moves on by a substep, and adds what it pours or drops.
    void advance(double dt, std::vector<NewParticle>& particles);

    /// After that: its hold on one of these bodies, which it takes once the pointer is on it.
    Grasp reachFor(const std::vector<Shape>& bodies);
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
    HandState m_state;
};

} // namespace meniscus::tank
