// The water tank: a FLIP solver with all of its state on the device.
#pragma once

#include "core/tank/rig.h"
#include "core/tank/seeding.h"
#include "gpu/tank/foam.h"
#include "gpu/tank/gauges.h"
#include "gpu/tank/projection.h"
#include "gpu/tank/solids.h"
#include "gpu/tank/transfer.h"

namespace meniscus::tank {

class TankSimulation : public Simulation
{
public:
    TankSimulation(gpu::Device& device, const Preset& preset);

    void apply(const Preset& preset) override;
    bool mustRestartFor(const Preset& before, const Preset& after) const override;
    bool onlyObserves(const Preset& before, const Preset& after) const override;
    void point(const Pointer& pointer) override { m_rig.hand().point(pointer); }
    double stepSeconds() const override { return m_setup.settings.step; }
    bool advance(PassCosts& costs) override;

    std::vector<Metric> metrics() const override { return m_setup.metrics(); }
    std::vector<double> measure() const override { return m_metrics; }
    std::optional<Convergence> convergence() const override;
    quint64 stateHash() override { return m_gauges->hash(); }
    QByteArray saveState() override;
    void restoreState(const QByteArray& state) override;

    /// One of measure(), by its column's name.
    double metric(const QString& key) const;
    const Setup& setup() const { return m_setup; }
    /// Before any edit, as the particles were seeded from it.
    const Setup& startingSetup() const { return m_startingSetup; }
    /// Where the obstacles are now, in the scene's order, followed by the wave paddle if there is one.
    std::vector<Shape> obstacles() const { return m_rig.bodies().visible(m_rig.seconds()); }
    const Rig& rig() const { return m_rig; }
    const Fields& fields() const { return m_fields; }
    const Foam& foam() const { return m_foam; }
    /// Of the step that was finished last, until the next one starts.
    const StepReport& report() const { return m_report; }

private:
    TankSimulation(gpu::Device& device, const Setup& setup);
    TankSimulation(gpu::Device& device, Setup setup, const Seeding& seeding);

    void recordSubstep(gpu::Frame& frame, bool endsStep);
    void recordSolve(gpu::Frame& frame, bool measures);
    void planSubstep();
    void warnOfNoRoom();
    void reviewSubstep(const Tally& tally);
    void rearrange(const Scene& given);
    std::vector<double> adoptParticles(float topSpeed);
    std::vector<double> solveInPlace(int kind, bool isFirst);
    void takeSettings();
    void startFrame(gpu::Frame& frame);
    Tally finishFrame(gpu::Frame& frame);

    Scene m_givenScene; ///< what m_setup.scene was read from
    Setup m_setup;
    const Setup m_startingSetup = m_setup;
    Rig m_rig{m_setup};
    const bool m_hasBodies = m_setup.hasBodies();
    Fields m_fields;
    Solids m_solids{m_fields, m_hasBodies};
    std::unique_ptr<Transfer> m_transfer;
    std::unique_ptr<Projection> m_projection;
    std::unique_ptr<Gauges> m_gauges =
        std::make_unique<Gauges>(m_fields, m_setup, m_rig.bodies().solidCount());
    Foam m_foam{m_fields, m_setup};

    float m_topSpeed = 0;     ///< m/s
    double m_secondsLeft = 0; ///< of this step, after the substep that is under way
    StepReport m_report;
    std::vector<double> m_metrics;
    bool m_warnedOfTolerance = false;
    bool m_warnedOfRoom = false;
};

} // namespace meniscus::tank
