// What moves a solid. A driver is a value, so a copy that is moved on tells where the solid is about to be.
#pragma once

#include "core/tank/tank_setup.h"
#include <variant>

namespace meniscus::tank {

/// Where a solid's anchor is, and how the solid is turned.
struct Placement
{
    glm::dvec3 center{0};
    glm::dmat3 turn{1};
};

/// Each driver has these members. This one holds its solid where it is.
struct Anchored
{
    Placement placement;

    /// `seconds` is the time that the driver has been moved on to.
    Placement at(double /*seconds*/) const { return placement; }
    void advance(double /*dt*/, const Settings& /*settings*/) {}
    /// Of any part of the solid, now and in the substep to come, in m/s.
    static double topSpeed(double /*seconds*/, const Settings& /*settings*/) { return 0; }
};

/// The motion that the scene gives an obstacle. After an edit, it glides to its new place.
struct Prescribed
{
    Obstacle obstacle;
    glm::dvec3 lag{0};     ///< behind the place that the scene gives it
    glm::dvec3 turnLag{0}; ///< likewise, in rad about its axis

    /// Goes on from where another is at this time.
    void takeOver(const Prescribed& before, double seconds);

    Placement at(double seconds) const;
    void advance(double dt, const Settings& settings);
    double topSpeed(double seconds, const Settings& settings) const;
};

/// The wave paddle, whose anchor is a piston's foot or a flap's hinge. Where the knobs give its stroke, it
/// follows them over two periods.
struct Wavemaker
{
    const WavePlan* plan;
    double amplitude = 0; ///< m, of the knobs' stroke
    double angle = 0;     ///< rad
    Absorber::State absorbed{};

    /// Takes the surface at its gauge, in m over the still level.
    void feel(double rise, double seconds, const Settings& settings);
    double strokeAt(double seconds) const;

    Placement at(double seconds) const;
    void advance(double dt, const Settings& settings);
    double topSpeed(double seconds, const Settings& settings) const;
};

/// A free body, whose anchor is its centre of mass. Its dynamics give it a new one before each substep.
struct Carried
{
    Placement placement;
    std::optional<Placement> next{}; ///< as that substep ends
    Six motion{};                    ///< from then on, in m/s and rad/s

    Placement at(double /*seconds*/) const { return placement; }
    void advance(double dt, const Settings& settings);
    /// Its dynamics know better, as the water has changed its motion since.
    static double topSpeed(double /*seconds*/, const Settings& /*settings*/) { return 0; }
};

using Driver = std::variant<Anchored, Prescribed, Wavemaker, Carried>;

} // namespace meniscus::tank
