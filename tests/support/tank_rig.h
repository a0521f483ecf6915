// A tank on the test device, with its metrics and buffers within easy reach.
#pragma once

#include "gpu/tank/tank_simulation.h"

namespace meniscus::test {

/// From the insides of a preset's "knobs" and "scene" objects.
Preset tankPreset(const QString& knobs, const QString& scene);

/// The knobs for a tank's size, cell and step. `more` starts with a comma.
QString sized(const glm::dvec3& size, double cell, double step, const QString& more = {});

/// A scene's "liquid" list with one box, from the origin to `max`.
QString pool(const glm::dvec3& max);

QString listText(const glm::dvec3& vector);

struct Particle
{
    glm::dvec3 place; ///< cells
    glm::dvec3 velocity;
};

class TankRig
{
public:
    explicit TankRig(const Preset& preset);
    TankRig(const QString& knobs, const QString& scene) : TankRig(tankPreset(knobs, scene)) {}

    void step(int steps = 1);
    void runFor(double seconds);
    void set(const QString& assignment);
    /// At the start, from each particle's place in cells.
    void setVelocities(const std::function<glm::dvec3(const glm::dvec3&)>& velocityAt);

    double time() const { return m_time; }
    double operator[](const QString& metric) const;
    double rmsSpeed() const;
    double mass() const;
    glm::dvec3 momentum() const;

    /// Where the first obstacle is now.
    tank::Shape obstacle() const
    {
        return simulation.rig().solids().all().front().seenAt(simulation.rig().seconds());
    }

    /// By id. The buffer "velocities" has those that they last drifted with.
    std::map<uint, Particle> particles(const QByteArray& velocities = "presentVelocities") const;

    /// A field of floats, whose cells lie where pages() has them.
    std::vector<float> field(const QByteArray& name) const;
    tank::PageTable pages() const { return tank::pageTableOf(simulation.context()); }

    tank::TankSimulation simulation;

private:
    Preset m_preset;
    double m_time = 0;
};

} // namespace meniscus::test
