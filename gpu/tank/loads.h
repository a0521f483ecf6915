// The probes of pressure, force and moment. They give a step's mean, so that a force times the step is the impulse.
#pragma once

#include "gpu/tank/fields.h"

#include <optional>

namespace meniscus::tank {

class Loads
{
public:
    /// The fields and the set-up must outlive it. `probes` has the probes' places.
    Loads(const Fields& fields, const Setup& setup, const gpu::Bindings& probes);

    /// For Params::impulseUnit, where nothing is known to be faster than `topSpeed`.
    float impulseUnit(double topSpeed) const;

    /// Belongs before the gather.
    void clearImpulses(gpu::Frame& frame) const;

    /// Belongs after every projection.
    void measure(gpu::Frame& frame);

    /// Takes what measure() found, once its frame is submitted, and while that lasts.
    void take();

    /// The means since the last call. Without a substep since then, the loads at this moment.
    std::vector<glm::dvec3> finishStep();

private:
    /// In the probe's own units.
    struct Reading
    {
        glm::dvec3 closing{}; ///< during the closing kick
        glm::dvec3 opening{}; ///< during the next opening one
        glm::dvec3 impulse{}; ///< of the collisions between them
    };

    Reading read(size_t probe) const;

    const Fields& m_fields;
    const Setup& m_setup;
    gpu::Bindings m_buffers;
    std::optional<gpu::Kernel> m_pressures;
    std::optional<gpu::Kernel> m_forces;
    const QByteArray* m_pressureBytes = nullptr;
    const QByteArray* m_forceBytes = nullptr;
    const QByteArray* m_impulseBytes = nullptr;

    std::vector<glm::dvec3> m_openings{m_setup.scene.probes.size(), glm::dvec3(0)};
    std::vector<glm::dvec3> m_impulses = m_openings;
    double m_seconds = 0;
};

} // namespace meniscus::tank
