// The water tank: a FLIP solver with all of its state on the device.
#pragma once

#include "core/tank/params.h"
#include "core/tank/seeding.h"
#include "gpu/tank/feelers.h"
#include "gpu/tank/floaters.h"
#include "gpu/tank/foam.h"
#include "gpu/tank/gauges.h"
#include "gpu/tank/pages.h"
#include "gpu/tank/projection.h"
#include "gpu/tank/seals.h"
#include "gpu/tank/solids.h"
#include "gpu/tank/tank_state.h"
#include "gpu/tank/transfer.h"
#include "gpu/tank/viscosity.h"

namespace meniscus::tank {

class TankSimulation : public Simulation
{
public:
    TankSimulation(gpu::Device& device, const Preset& preset, qint64 leastParticleRoom = 0);

    /// The sizes of the buffers that such a tank would start with, but for small ones and the foam's.
    static std::vector<qint64> bufferSizes(const Setup& setup, qint64 particleCapacity);

    void apply(const Preset& preset) override;
    EditRules editRules() const override;
    void point(const Pointer& pointer) override { m_rig.hand().point(pointer); }
    double stepSeconds() const override { return m_setup.settings.step; }
    void makeRoom() override { m_pages.keepReserve(); }
    bool advance(PassCosts& costs) override;

    std::vector<Metric> metrics() const override { return m_setup.metrics(); }
    std::vector<double> measure() const override { return m_metrics; }
    std::optional<Convergence> convergence() const override;
    quint64 stateHash() override { return m_gauges->hash(); }
    QByteArray saveState() override;
    void restoreState(const QByteArray& state) override;
    Memento keep() override;
    void recall(const Memento& memento) override;
    qint64 roomForMementos() const override;
    std::any tools() const override { return m_rig.hand().state(); }
    void putBackTools(const std::any& tools) override
    {
        m_rig.hand().setState(std::any_cast<HandState>(tools));
    }

    /// The water starts anew from these particles, in m and m/s, and all else goes on. Returns false if there
    /// is no room for them. Throws, and changes nothing, for water that can't be.
    bool replaceWater(std::span<const vec3> positions, std::span<const vec3> velocities);
    void push(size_t body, const Six& load) { m_rig.bodies().push(body, load); }

    /// One of measure(), by its column's name.
    double metric(const QString& key) const;
    const Setup& setup() const { return m_setup; }
    /// Before any edit, as the particles were seeded from it.
    const Setup& startingSetup() const { return m_startingSetup; }
    const Rig& rig() const { return m_rig; }
    const Context& context() const { return m_context; }
    const Particles& particles() const { return m_particles; }
    const MacGrid& grid() const { return m_grid; }
    const CutCells& cells() const { return m_cells; }
    /// All of those, for kernels that only look.
    gpu::Bindings bindings() const;
    const Transfer& transfer() const { return m_transfer; }
    const Projection& projection() const { return m_projection; }
    /// Of the last viscous solve.
    int viscousIterations() const { return m_viscosity ? m_viscosity->solve().scalars().iterations : 0; }
    const Foam& foam() const { return m_foam; }
    /// Of the step that was finished last, until the next one starts.
    const StepReport& report() const { return m_report; }

private:
    TankSimulation(gpu::Device& device, const Setup& setup, qint64 leastParticleRoom);
    TankSimulation(gpu::Device& device, Setup setup, const Seeding& seeding, qint64 leastParticleRoom);

    void recordMotion(gpu::Frame& frame);
    bool isSolving() const;
    bool isPending() const { return isSolving() || m_pages.areAwaited(); }
    void recordForces(gpu::Frame& frame, uint granted);
    void recordEquations(gpu::Frame& frame);
    void recordFromSolve(gpu::Frame& frame, bool measures);
    std::optional<Tally> finishFrame(gpu::Frame& frame);
    void planSubstep();
    void tell(const Surroundings& surroundings, Substep substep);
    void warnOfNoRoom();
    bool pausesOtherNozzles(bool refusesSqueeze);
    void takeFindings(int solveKind, const Tally& tally);
    void zeroElevations();
    void soundProbesAgain(std::vector<Probe> before);
    std::vector<double> rowOf(const Tally& tally, const StepReport& report);
    void finishSubstep(const Tally& tally);
    void reviewSubstep(const Tally& tally);
    void rearrange(const Scene& given);
    TankState stateOnHost() const;
    void resumeFrom(const TankState& state);
    std::vector<double> adoptParticles(float topSpeed);
    /// Calls `finish` while the frame lasts that has what the gauges found.
    void solveInPlace(Substep substep, bool isFirst, const std::function<void(const Tally&)>& finish);
    std::unique_ptr<Gauges> makeGauges();

    Scene m_givenScene; ///< what m_setup.scene was read from
    Setup m_setup;
    const Setup m_startingSetup = m_setup;
    Rig m_rig{m_setup};

    Context m_context;
    Memory m_memory{m_context.layout(), &m_context.device};
    Particles m_particles;
    MacGrid m_grid{m_memory, m_setup};
    CutCells m_cells{m_memory, m_setup, m_rig.solids().meshes()};
    Reactions m_reactions{m_memory, m_setup};

    Coupling m_coupling{m_memory, m_setup};
    Pages m_pages{m_context, m_memory, m_particles, m_grid, m_cells};
    const bool m_hasBodies = m_setup.hasBodies();
    Transfer m_transfer{
        m_context,  m_memory, m_particles, m_grid, m_cells, m_reactions, m_setup.settings.scatter,
        m_hasBodies};
    Solids m_solids{m_context, m_particles, m_grid, m_cells, m_reactions, m_hasBodies};
    Projection m_projection{
        m_context, m_memory, m_particles, m_grid, m_cells, m_coupling, m_setup.settings.solver};
    std::unique_ptr<Viscosity> m_viscosity; ///< made once it is needed
    Floaters m_floaters{m_context, m_setup, m_grid, m_cells, m_reactions, m_coupling};
    Seals m_seals{m_context, m_memory, m_grid, m_cells, m_projection.scratch().convergence};
    Feelers m_feelers{m_context, m_setup, m_grid, m_cells};
    std::unique_ptr<Gauges> m_gauges = makeGauges();
    Foam m_foam{m_context, m_setup, m_grid, m_cells};

    float m_lastDt = 0;       ///< s, of the last substep; 0 before the first
    float m_topSpeed = 0;     ///< m/s
    float m_bulkSpeed = 0;    ///< m/s, without the spray
    double m_secondsLeft = 0; ///< of this step, after the substep that is under way
    qint64 m_substepsWithoutPockets = 0;
    bool m_gatherOutlastsRecording = false;
    StepReport m_report;
    std::vector<double> m_metrics;
    std::vector<Probe> m_zeroedProbes; ///< as they were at the start
    bool m_warnedOfTolerance = false;
    bool m_warnedOfRoom = false;
    bool m_warnedOfSeal = false;
};

} // namespace meniscus::tank
