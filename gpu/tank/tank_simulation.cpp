#include "gpu/tank/tank_simulation.h"

#include "core/error.h"
#include "core/tank/bodies/overlaps.h"
#include "core/tank/liquid_terms.h"
#include "core/tank/substeps.h"
#include "core/text.h"
#include "gpu/tank/fill.h"
#include "gpu/tank/sharing.h"

#include <bit>
#include <cmath>

namespace meniscus::tank {
namespace {

/// A pocket that comes unexpectedly costs about as much as expecting one in vain for so many substeps.
constexpr int kPocketMemory = 12;
/// The level round a body is found the more slowly, the wider the seam under it is.
constexpr int kMostWeighings = 24;

Setup sampledSetup(const Preset& preset)
{
    Setup setup(preset);
    setup.sampleMeshes();
    requireBodiesApart(setup);
    return setup;
}

} // namespace

/// One substep: a half kick, a drift, and another half kick, whose pressure makes the flow incompressible. It
/// ends with the solve, so that between steps the grid describes the water as it is. A solve that needs more
/// iterations than were recorded goes on in the next call, and so does a substep that needs more pages or
/// finds an unexpected pocket.
bool TankSimulation::advance(PassCosts& costs)
{
    const bool isNew = !isPending();
    if (isNew) {
        QElapsedTimer planning;
        planning.start();
        planSubstep();
        if (m_context.features & kFreeBodies)
            costs.add({"contact", Processor::Cpu}, elapsedMs(planning));
    }
    const uint granted = m_pages.grant();
    // Streaming saves 0.3 ms of the case 4m's 2.0 on an H100.
    gpu::Frame frame(m_context.device, gpu::Frame::Route::Stream);
    if (isNew && m_gatherOutlastsRecording)
        frame.sendRestAtOnce();
    if (isNew)
        recordMotion(frame);
    if (!isSolving())
        recordForces(frame, granted);
    const bool endsStep = m_secondsLeft == 0;
    recordFromSolve(frame, endsStep);
    if (endsStep)
        m_foam.record(frame, m_rig.seconds());

    const std::optional<Tally> tally = finishFrame(frame);
    costs.add(frame.costs());
    if (isNew)
        m_gatherOutlastsRecording = frame.wasRestRecordedInTime();
    if (!tally)
        return false;
    m_rig.channel().count(*tally);
    if (m_context.state().pocketCount > 0)
        m_substepsWithoutPockets = 0;
    m_lastDt = m_context.params().dt;
    m_topSpeed = std::bit_cast<float>(tally->topSpeed);
    const bool mayBeSealed =
        ((m_rig.solids().topSpeed() > 0 || m_rig.channel().topSpeed() > 0) && m_seals.isSuspected(*tally)) ||
        m_rig.hasPausedNozzle();
    if (!mayBeSealed || !pausesOtherNozzles(true)) {
        finishSubstep(*tally);
        return endsStep;
    }
    // The water never feels the pressure of a nozzle that has just filled its vessel.
    solveInPlace({.solveKind = kRepeatedSolve, .impulseUnit = m_context.params().impulseUnit}, false,
                 std::bind_front(&TankSimulation::finishSubstep, this));
    return endsStep;
}

/// Returns whether that has changed which of them pause.
bool TankSimulation::pausesOtherNozzles(bool refusesSqueeze)
{
    const std::vector<uint> findings = m_seals.survey();
    const bool hasChanged = m_rig.pauseNozzles(findings);
    if (m_rig.hasPausedNozzle() && !std::exchange(m_warnedOfSeal, true))
        warn(m_rig.pauseWarning());
    if (refusesSqueeze && !hasChanged)
        m_rig.requireRoom(findings);
    return hasChanged;
}

void TankSimulation::takeFindings(int solveKind, const Tally& tally)
{
    m_bulkSpeed = std::bit_cast<float>(tally.bulkSpeed);
    m_feelers.tell(m_rig, tally);
    const std::vector<FromWater> onBodies = m_floaters.answers(m_rig.bodies().states().bodies);
    m_gauges->loads().take(solveKind, onBodies, m_rig.solids().bodies());
    if (solveKind != kRepeatedSolve)
        m_rig.bodies().take(solveKind, m_context.params().dt, onBodies);
}

std::vector<double> TankSimulation::rowOf(const Tally& tally, const StepReport& report)
{
    std::vector<double> row = m_gauges->row(tally, report, m_rig.channel().volumes());
    std::ranges::copy(m_rig.bodies().row(m_lastDt == 0), std::back_inserter(row));
    return row;
}

void TankSimulation::finishSubstep(const Tally& tally)
{
    takeFindings(kClosingSolve, tally);
    reviewSubstep(tally);
    if (m_secondsLeft == 0)
        m_metrics = rowOf(tally, m_report);
}

void TankSimulation::recordMotion(gpu::Frame& frame)
{
    m_context.clearTally();
    m_gauges->loads().clearImpulses(frame);
    m_transfer.gather(frame);
    m_solids.collide(frame);
    m_transfer.emitter().record(frame);
    m_solids.list(frame);
    m_transfer.sort(frame, m_pages);
}

bool TankSimulation::isSolving() const
{
    return m_projection.pressure().isPending() || (m_viscosity && m_viscosity->solve().isPending());
}

/// If pages have just been granted, it goes on from where they were lacking.
void TankSimulation::recordForces(gpu::Frame& frame, uint granted)
{
    if (granted == kTrappedAir)
        m_context.expectPockets();
    if (granted != 0)
        frame.pass(granted == kTrappedAir ? "air" : "sort");
    m_pages.furnish(frame);
    if (granted != kTrappedAir) {
        m_solids.cutCells(frame);
        m_transfer.scatter(frame);
        m_projection.findContents(frame);
    }
    m_projection.findSurfaceForces(frame);
    if (m_context.params().hasStress)
        m_viscosity->setUpEquations(frame);
}

/// From the viscous solve on.
void TankSimulation::recordEquations(gpu::Frame& frame)
{
    if (m_context.params().hasStress) {
        frame.pass("viscosity");
        m_viscosity->solve().record(frame);
    }
    m_projection.setUpEquations(frame);
    m_seals.balance(frame);
}

void TankSimulation::recordFromSolve(gpu::Frame& frame, bool measures)
{
    if (!m_projection.pressure().isPending())
        recordEquations(frame);
    m_projection.solve(frame, m_setup.settings.volumeCorrection);
    m_projection.subtractGradients(frame);
    m_solids.slip(frame);
    m_floaters.measure(frame);
    m_feelers.measure(frame);
    if (!measures)
        return m_gauges->loads().measure(frame);
    frame.pass("metrics");
    frame.sideBySide({[&] { m_gauges->loads().measure(frame); }, [&] { m_gauges->measure(frame); },
                      [&] { m_gauges->measureVolume(frame); },
                      [&] { m_projection.pressure().measureTrueResidual(frame); },
                      [&] { m_transfer.measureParticles(frame); }});
}

/// Nothing while the substep is pending.
std::optional<Tally> TankSimulation::finishFrame(gpu::Frame& frame)
{
    const Tally tally = m_context.finish(frame);
    if (m_pages.areAwaited())
        return {};
    if (m_context.params().hasStress && !m_projection.pressure().isPending())
        m_viscosity->solve().review();
    m_projection.pressure().review();
    if (isPending())
        return {};
    return tally;
}

void TankSimulation::planSubstep()
{
    if (m_secondsLeft == 0) {
        makeRoom();
        m_secondsLeft = m_setup.settings.step;
        m_report = {};
    }
    const double topSpeed = std::max<double>(m_rig.topSpeed(), m_topSpeed);
    const double pace = std::max(m_rig.topSpeed(), paceOf(m_topSpeed, m_bulkSpeed));
    const int count = countSubsteps(m_setup, m_rig.seconds(), m_secondsLeft, pace);
    const double share = m_secondsLeft / count;
    m_secondsLeft = count == 1 ? 0 : m_secondsLeft - share;
    const auto dt = float(share);
    const qint64 limit = m_setup.isFed() ? m_particles.capacity : m_setup.settings.maxParticles;
    const qint64 room = std::min(m_particles.capacity, limit) - m_context.state().particleCount;
    tell(m_rig.advance(dt, std::max<qint64>(room, 0)),
         {.dt = dt,
          .impulseUnit = m_gauges->loads().impulseUnit(topSpeed, dt),
          .expectsPockets = m_substepsWithoutPockets++ < kPocketMemory});
    if (m_rig.isFull() && !std::exchange(m_warnedOfRoom, true))
        warnOfNoRoom();
}

void TankSimulation::tell(const Surroundings& surroundings, Substep substep)
{
    substep.lastDt = m_lastDt;
    substep.particleCount = m_context.state().particleCount;
    m_context.tell(paramsOf(m_setup, m_context.layout(), surroundings, substep));
    if (m_context.params().tension > 0)
        m_memory.widen(m_grid.water.tension);
    if (m_context.params().hasStress && !m_viscosity)
        m_viscosity =
            std::make_unique<Viscosity>(m_context, m_memory, m_grid, m_cells, m_reactions, m_coupling);
    m_solids.load(surroundings.bodies);
    m_floaters.load(surroundings.coupling);
    m_transfer.emitter().load(surroundings.arrivals);
}

void TankSimulation::warnOfNoRoom()
{
    const bool isLimit = !m_setup.isFed() && m_particles.capacity >= m_setup.settings.maxParticles;
    warn(isLimit ? QString("The tank has reached particles.max, which is %1, so no more water comes in until "
                           "some drains. Raise it for more.")
                       .arg(groupedNumber(m_setup.settings.maxParticles))
                 : QString("The tank has no room for more than %1 particles, so no more water comes in until "
                           "some drains.")
                       .arg(groupedNumber(double(m_particles.capacity))));
}

void TankSimulation::reviewSubstep(const Tally& tally)
{
    const Solve& solve = m_projection.pressure().scalars();
    if (!std::isfinite(m_topSpeed) || !std::isfinite(solve.residualSquared))
        throw runFailed("The simulation diverged: its speed or pressure is no longer a finite number. Lower "
                        "time.max_cfl, transfer.flip_blend or pressure.tolerance.");
    if (tally.overflowed)
        throw runFailed(
            QString("The simulation diverged: particles piled up to %1 times the density of water. %2")
                .arg(kMaxCrowding)
                .arg(m_setup.settings.volumeCorrection
                         ? "Lower time.max_cfl, or leave the water more room between the solids."
                         : "Turn volume.correction on."));

    const auto relative = [&](double squared) {
        return solve.rhsSquared > 0 ? std::sqrt(squared / solve.rhsSquared) : 0;
    };
    const double residual = relative(solve.residualSquared);
    ++m_report.substeps;
    m_report.totalIterations += solve.iterations;
    m_report.worstIterations = std::max(m_report.worstIterations, solve.iterations);
    m_report.worstResidual = std::max(m_report.worstResidual, residual);
    m_report.trueResidual = relative(solve.trueResidualSquared);

    const Settings& settings = m_setup.settings;
    const bool missed =
        solve.iterations == settings.maxIterations && settings.tolerance > 0 && residual > settings.tolerance;
    if (missed && !std::exchange(m_warnedOfTolerance, true))
        warn(QString("The pressure solve missed its tolerance of %1: the residual was %2 after %3 "
                     "iterations. Raise pressure.max_iterations.")
                 .arg(settings.tolerance)
                 .arg(residual, 0, 'g', 2)
                 .arg(solve.iterations));
}

double TankSimulation::metric(const QString& key) const
{
    const std::vector<Metric> columns = metrics();
    return m_metrics.at(std::ranges::find(columns, key, &Metric::key) - columns.begin());
}

std::optional<Convergence> TankSimulation::convergence() const
{
    Convergence result{"Pressure residual", {}, m_setup.settings.tolerance};
    const Solve& solve = m_projection.pressure().scalars();
    if (solve.rhsSquared <= 0)
        return result;
    const auto add = [&](int iteration, double squared) {
        result.residuals.append({double(iteration), std::sqrt(squared / solve.rhsSquared)});
    };
    for (int iteration = 0; iteration < std::min(solve.iterations, kKeptResiduals); ++iteration)
        add(iteration, solve.residualsSquared[iteration]);
    add(solve.iterations, solve.residualSquared);
    return result;
}

TankSimulation::TankSimulation(gpu::Device& device, const Preset& preset, qint64 leastParticleRoom)
    : TankSimulation(device, sampledSetup(preset), leastParticleRoom)
{
    m_givenScene = preset.scene;
    m_foam.apply(preset);
}

TankSimulation::TankSimulation(gpu::Device& device, const Setup& setup, qint64 leastParticleRoom)
    : TankSimulation(device, setup, seedLiquid(setup), leastParticleRoom)
{
}

TankSimulation::TankSimulation(gpu::Device& device, Setup setup, const Seeding& seeding,
                               qint64 leastParticleRoom)
    : m_setup(std::move(setup)),
      m_context(device, GridLayout(m_setup.cells, startingPages(m_setup)), m_setup.features()),
      m_particles(m_memory, m_setup.settings.scheme,
                  qint64(m_setup.particleCapacity(
                      double(std::max<qint64>(seeding.particleCount, leastParticleRoom)))))
{
    for (const QString& warning : m_setup.warnings())
        warn(warning);
    const PackedMeshes& meshes = m_rig.solids().meshes();
    device.upload(m_cells.meshDistances, gpu::bytesOfAll(meshes.distances));
    device.upload(m_cells.wallBins, gpu::bytesOfAll(meshes.bins));
    device.upload(m_cells.wallTriangles, gpu::bytesOfAll(meshes.triangles));
    tell({}, {});
    m_pages.install(PageTable(m_context.layout().fine()));
    fillFromScene(m_context, m_particles, m_setup, seeding);
    m_metrics = adoptParticles(seeding.topSpeed);
    zeroElevations();
}

std::vector<qint64> TankSimulation::bufferSizes(const Setup& setup, qint64 particleCapacity)
{
    const GridLayout layout(setup.cells, startingPages(setup));
    Memory memory(layout);
    const Particles particles(memory, setup.settings.scheme, particleCapacity);
    const std::tuple parts{MacGrid(memory, setup),     CutCells(memory, setup, {}),
                           Reactions(memory, setup),   Coupling(memory, setup),
                           Sort::tileCountsIn(memory), Projection::Scratch(memory, particles)};
    if (setup.features() & kThinWalls)
        Seals::scratchIn(memory);
    Pools::scratchIn(memory, setup);
    if (LiquidTerms(setup.settings).hasStress)
        std::ignore = Viscosity::Scratch(memory);
    return memory.sizes();
}

gpu::Bindings TankSimulation::bindings() const
{
    return m_context.bind(m_particles, named("presentVelocities", presentVelocitiesIn(m_particles)),
                          m_grid.flow, m_grid.water, m_grid.pressures, m_cells);
}

std::unique_ptr<Gauges> TankSimulation::makeGauges()
{
    return std::make_unique<Gauges>(m_context, m_memory, m_setup, m_particles, m_grid, m_cells, m_reactions,
                                    int(m_rig.solids().felt().size()));
}

/// Brings the grid in line with particles that no substep has put there, or with new settings. So the grid
/// always follows from the saved state and the preset alone. Returns the metrics.
std::vector<double> TankSimulation::adoptParticles(float topSpeed)
{
    m_topSpeed = topSpeed;
    std::vector<double> row;
    bool mayBeSealed = false, isLevelFound = false;
    const auto solve = [&](int kind, bool isFirst) {
        solveInPlace({.solveKind = kind}, isFirst, [&](const Tally& tally) {
            if (kind == kWeighingSolve)
                isLevelFound = m_floaters.haveSinkingBodiesFoundTheirLevels();
            takeFindings(kind, tally);
            row = rowOf(tally, {});
            mayBeSealed = tally.hasCorner || m_rig.hasPausedNozzle();
        });
    };
    if (m_lastDt == 0) {
        m_rig.bodies().reset();
        m_rig.channel().forgetWater();
    }
    solve(m_lastDt > 0 ? kRepeatedSolve : kWeighingSolve, true);
    const bool hasPaused =
        mayBeSealed && (!m_setup.scene.inflows.empty() || m_setup.isFed()) && pausesOtherNozzles(false);
    if (m_lastDt > 0) {
        if (hasPaused)
            solve(kRepeatedSolve, true);
        return row;
    }
    // Corners under solids are tied to the past, and the first solve had none, nor an outlet's level. A free
    // body has to find the level of the water round it, and then what its contacts bear.
    const bool needsSecond = m_hasBodies || m_setup.settings.farEnd == FarEnd::Level;
    const int least = m_setup.scene.bodies.empty() ? int(needsSecond) : 4;
    for (int done = 0; done < least || (!isLevelFound && done < kMostWeighings); ++done)
        solve(kWeighingSolve, false);
    solve(kJoltSolve, false);
    return row;
}

void TankSimulation::solveInPlace(Substep substep, bool isFirst,
                                  const std::function<void(const Tally&)>& finish)
{
    substep.dt = m_lastDt > 0 ? m_lastDt : float(m_setup.settings.step);
    substep.knownTopSpeed = m_topSpeed;
    m_context.restartState(m_context.state().particleCount); // or the sort would take back what has drained
    tell(m_rig.present(substep.solveKind, substep.dt), substep);
    while (true) {
        const bool isNew = !isPending();
        const uint granted = m_pages.grant();
        gpu::Frame frame(m_context.device);
        if (isNew) {
            m_context.clearTally();
            frame.pass("adopt");
            if (substep.impulseUnit == 0) // or else those of the substep still count
                m_gauges->loads().clearImpulses(frame);
            m_projection.choosePast(frame, isFirst);
            m_solids.list(frame);
            m_transfer.adoptParticles(frame, m_pages);
        }
        if (!isSolving())
            recordForces(frame, granted);
        recordFromSolve(frame, true);
        if (const std::optional<Tally> tally = finishFrame(frame))
            return finish(*tally);
    }
}

} // namespace meniscus::tank
