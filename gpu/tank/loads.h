// The probes of pressure, force, moment and discharge. They give a step's mean, so that a force times the
// step is the impulse.
//
// Reads: the grid, the cut cells and the reactions.
#pragma once

#include "core/tank/bodies/body_state.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

#include <glm/mat3x3.hpp>

#include <optional>

namespace meniscus::tank {

class Loads
{
public:
    /// The context and the set-up must outlive it. `probes` has their places.
    Loads(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells,
          const Reactions& reactions, const gpu::Bindings& probes, int solids);

    /// For Params::impulseUnit, where nothing is known to be faster than `topSpeed`.
    float impulseUnit(double topSpeed, double dt) const;

    /// Belongs before the gather.
    void clearImpulses(gpu::Frame& frame) const;

    /// Belongs after every projection.
    void measure(gpu::Frame& frame);

    /// Takes what measure() found, once its frame is submitted, and while that lasts. `solveKind` is
    /// that of a closing solve also for one that is repeated in its place. A free body's probes read what
    /// moves it.
    void take(int solveKind, const std::vector<FromWater>& onBodies, const std::vector<Body>& solids);

    /// The means since the last call. Without a substep since then, the loads at this moment.
    std::vector<glm::dvec3> finishStep();

private:
    /// Its columns are the load in the closing kick, that in the next opening one, and the impulse of the
    /// collisions before them.
    using Reading = glm::dmat3;

    /// By one of the bearers of shaders/tank/layout.h. In SI units, about its own pivot.
    struct Borne
    {
        Reading force{0};
        Reading moment{0};
    };

    Reading readSampled(size_t probe) const;
    Borne borneFor(const Probe& probe, const std::vector<Borne>& borne) const;
    Reading loadOf(const Probe& probe, const Borne& borne, const std::vector<Body>& solids) const;
    std::vector<Borne> readBearers(const std::vector<FromWater>& onBodies) const;
    Borne readBearer(qint64 bearer) const;
    bool isFreeBody(qint64 bearer) const;
    void balance(std::vector<Borne>& borne, int kick) const;

    const Context& m_context;
    const Setup& m_setup;
    const qint64 m_bearers;
    const qint64 m_groups = std::min<qint64>(m_context.layout().blocks(), kLoadGroups);
    gpu::Buffer m_collisions;
    gpu::Buffer m_shears;
    gpu::Buffer m_readings;
    gpu::Buffer m_loads;
    std::optional<gpu::Kernel> m_pressures;
    std::optional<gpu::Kernel> m_discharges;
    std::optional<gpu::Kernel> m_forces;
    const QByteArray* m_readingBytes = nullptr;
    const QByteArray* m_forceBytes = nullptr;
    const QByteArray* m_impulseBytes = nullptr;
    const QByteArray* m_shearBytes = nullptr; ///< null without stress

    std::vector<glm::dvec3> m_openings{m_setup.scene.probes.size(), glm::dvec3(0)};
    std::vector<glm::dvec3> m_impulses = m_openings;
    double m_seconds = 0;
};

} // namespace meniscus::tank
