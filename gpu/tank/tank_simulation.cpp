#include "gpu/tank/tank_simulation.h"

#include "core/error.h"
#include "core/tank/substeps.h"
#include "core/text.h"
#include "gpu/tank/fill.h"

#include <glm/vector_relational.hpp>

#include <bit>
#include <cmath>

namespace meniscus::tank {
namespace {

/// In Pa, of the atmosphere and of water at 20 °C.
constexpr double kAirPressure = 101325;
constexpr double kVapourPressure = 2339;

Setup sampledSetup(const Preset& preset)
{
    Setup setup(preset);
    setup.sampleMeshes();
    return setup;
}

} // namespace

/// One substep: a half kick, a drift, and another half kick, whose pressure makes the flow incompressible. It
/// ends with the solve, so that between steps the grid describes the water as it is.
void TankSimulation::recordSubstep(gpu::Frame& frame, bool endsStep)
{
    if (!m_fields.state.solve.pending) {
        m_transfer->gather(frame);
        m_solids.collide(frame);
        m_transfer->emitter().record(frame);
        m_solids.cutCells(frame);
        m_transfer->sort(frame);
    }
    recordSolve(frame, endsStep);
    if (endsStep)
        m_foam.record(frame, m_rig.seconds());
}

void TankSimulation::recordSolve(gpu::Frame& frame, bool measures)
{
    if (!m_fields.state.solve.pending) {
        m_transfer->scatter(frame);
        m_projection->setUpEquations(frame);
        if (m_setup.settings.volumeCorrection)
            m_projection->correctVolume(frame);
    }
    m_projection->solvePressure(frame);
    if (measures)
        m_projection->measureTrueResidual(frame);
    m_projection->subtractGradients(frame);
    m_solids.slip(frame);
    m_gauges->loads().measure(frame);
    if (measures) {
        m_transfer->findPresentVelocities(frame);
        m_gauges->measure(frame);
    }
}

bool TankSimulation::advance(PassCosts& costs)
{
    if (!m_fields.state.solve.pending)
        planSubstep();
    const bool endsStep = m_secondsLeft == 0;

    // Streaming saves 0.3 ms of the case 4m's 2.0 on an H100.
    gpu::Frame frame(m_fields.device, gpu::Frame::Route::Stream);
    startFrame(frame);
    recordSubstep(frame, endsStep);
    const Tally tally = finishFrame(frame);
    costs.add(frame.costs());
    if (m_fields.state.solve.pending)
        return false;

    m_fields.params.lastDt = m_fields.params.dt;
    reviewSubstep(tally);
    if (endsStep)
        m_metrics = m_gauges->row(tally, m_report);
    return endsStep;
}

void TankSimulation::planSubstep()
{
    if (m_secondsLeft == 0) {
        m_secondsLeft = m_setup.settings.step;
        m_report = {};
    }
    const double topSpeed = std::max<double>(m_topSpeed, m_rig.bodies().topSpeed());
    const int count = countSubsteps(m_setup.settings, m_secondsLeft, topSpeed);
    const double dt = m_secondsLeft / count;
    m_secondsLeft = count == 1 ? 0 : m_secondsLeft - dt;
    m_fields.params.dt = float(dt);
    m_fields.params.solveKind = kClosingSolve;
    m_fields.params.knownTopSpeed = 0;
    m_fields.params.impulseUnit = m_gauges->loads().impulseUnit(topSpeed);
    const qint64 room =
        std::min<qint64>(m_fields.capacity, m_setup.settings.maxParticles) - m_fields.state.particleCount;
    m_transfer->emitter().load(m_rig.advance(m_fields.params, std::max<qint64>(room, 0)));
    if (m_rig.isFull() && !std::exchange(m_warnedOfRoom, true))
        warnOfNoRoom();
}

void TankSimulation::warnOfNoRoom()
{
    const bool isLimit = m_fields.capacity >= m_setup.settings.maxParticles;
    warn(isLimit ? QString("The tank has reached particles.max, which is %1, so no more water comes in until "
                           "some drains. Raise it for more.")
                       .arg(groupedNumber(m_setup.settings.maxParticles))
                 : QString("The tank has no room for more than %1 particles, so no more water comes in until "
                           "some drains.")
                       .arg(groupedNumber(double(m_fields.capacity))));
}

void TankSimulation::reviewSubstep(const Tally& tally)
{
    const Solve& solve = m_fields.state.solve;
    m_topSpeed = std::bit_cast<float>(tally.topSpeed);
    if (!std::isfinite(m_topSpeed) || !std::isfinite(solve.residualSquared))
        throw runFailed("The simulation diverged: its speed or pressure is no longer a finite number. Lower "
                        "time.max_cfl, transfer.flip_blend or pressure.tolerance.");
    if (tally.overflowed)
        throw runFailed(
            QString("The simulation diverged: particles piled up to %1 times the density of water. Turn "
                    "volume.correction on, or let the pressure solve converge.")
                .arg(kMaxCrowding));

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
    const Solve& solve = m_fields.state.solve;
    if (solve.rhsSquared <= 0)
        return result;
    const auto add = [&](int iteration, double squared) {
        result.residuals.append({double(iteration), std::sqrt(squared / solve.rhsSquared)});
    };
    for (int iteration = 0; iteration < std::min(solve.iterations, kKeptResiduals); ++iteration)
        add(iteration, m_fields.state.residualsSquared[iteration]);
    add(solve.iterations, solve.residualSquared);
    return result;
}

TankSimulation::TankSimulation(gpu::Device& device, const Preset& preset)
    : TankSimulation(device, sampledSetup(preset))
{
    m_givenScene = preset.scene;
    m_foam.apply(preset);
}

TankSimulation::TankSimulation(gpu::Device& device, const Setup& setup)
    : TankSimulation(device, setup, seedLiquid(setup))
{
}

TankSimulation::TankSimulation(gpu::Device& device, Setup setup, const Seeding& seeding)
    : m_setup(std::move(setup)),
      m_fields(device, m_setup, m_rig.bodies(), qint64(m_setup.particleCapacity(seeding.particleCount))),
      m_transfer(std::make_unique<Transfer>(m_fields, m_setup.settings.scatter, m_hasBodies)),
      m_projection(std::make_unique<Projection>(m_fields, m_setup.settings.solver))
{
    for (const QString& warning : m_setup.warnings())
        warn(warning);
    takeSettings();
    fillFromScene(m_fields, m_setup, seeding);
    m_metrics = adoptParticles(seeding.topSpeed);
}

void TankSimulation::apply(const Preset& preset)
{
    const Settings before = std::exchange(m_setup.settings, settingsKnobs().read(preset.knobs));
    const Settings& now = m_setup.settings;
    m_foam.apply(preset);
    if (preset.scene == m_givenScene && now == before)
        return;
    const std::vector<Metric> columns = metrics();
    if (preset.scene != m_givenScene)
        rearrange(preset.scene);
    takeSettings();
    if (now.maxIterations != before.maxIterations || now.tolerance != before.tolerance)
        m_warnedOfTolerance = false;
    if (now.solver != before.solver) {
        m_projection = std::make_unique<Projection>(m_fields, now.solver);
        m_fields.state.solve.iterations = 0; // the other solver's count is no guide
    }
    if (now.scatter != before.scatter)
        m_transfer = std::make_unique<Transfer>(m_fields, now.scatter, m_hasBodies);
    std::vector<double> row = adoptParticles(m_topSpeed);
    if (metrics() != columns)
        m_metrics = std::move(row);
}

void TankSimulation::rearrange(const Scene& given)
{
    TankScene scene = readScene(given);
    keepMeshDistances(m_setup.scene, scene);
    const TankScene before = std::exchange(m_setup.scene, scene);
    m_rig.followEdit(before);
    if (std::ranges::equal(before.probes, scene.probes, {}, &Probe::kind, &Probe::kind)) {
        m_gauges->followEdit();
    } else {
        m_fields.fitProbes(m_setup);
        m_transfer = std::make_unique<Transfer>(m_fields, m_setup.settings.scatter, m_hasBodies);
        m_gauges = std::make_unique<Gauges>(m_fields, m_setup, m_rig.bodies().solidCount());
    }
    m_givenScene = given;
}

bool TankSimulation::mustRestartFor(const Preset& before, const Preset& after) const
{
    if (settingsKnobs().read(after.knobs).waveStrength > 0 && !m_rig.bodies().hasPaddle())
        return true;
    return before.scene != after.scene &&
           (physicalPartOf(before.scene).value("liquid") != physicalPartOf(after.scene).value("liquid") ||
            !isRearranged(m_setup.scene, readScene(after.scene)));
}

bool TankSimulation::onlyObserves(const Preset& before, const Preset& after) const
{
    return before.knobs == after.knobs && physicalPartOf(before.scene) == physicalPartOf(after.scene);
}

QByteArray TankSimulation::saveState()
{
    TankState state = readState(m_fields);
    state.rig = m_rig.save();
    state.mayEmit = m_rig.mayEmit();
    state.foam = m_foam.save();
    state.topSpeed = m_topSpeed;
    state.metrics = {m_metrics.begin(), m_metrics.end()};
    return state.toBytes();
}

void TankSimulation::restoreState(const QByteArray& bytes)
{
    const TankState state = TankState::fromBytes(bytes);
    state.requireFit(roomIn(m_fields));
    m_rig.restore(state.rig, state.mayEmit); // the last that can refuse it
    fillFromState(m_fields, state);
    m_foam.restore(state.foam);
    m_secondsLeft = 0;
    m_report = {};
    m_metrics = adoptParticles(state.topSpeed);
    if (state.metrics.size() == qsizetype(m_metrics.size()))
        m_metrics = {state.metrics.begin(), state.metrics.end()};
}

/// Brings the grid in line with particles that no substep has put there, or with new settings. So the grid
/// always follows from the saved state and the preset alone. Returns the metrics.
std::vector<double> TankSimulation::adoptParticles(float topSpeed)
{
    Params& params = m_fields.params;
    m_topSpeed = params.knownTopSpeed = topSpeed;
    m_rig.describeAll(params);
    m_transfer->emitter().load({});
    if (params.lastDt > 0) {
        params.dt = params.lastDt;
        return solveInPlace(kRepeatedSolve, true);
    }
    params.dt = float(m_setup.settings.step);
    solveInPlace(kWeighingSolve, true);
    if (m_hasBodies) // corners under solids are tied to the past, and the first solve had none
        solveInPlace(kWeighingSolve, false);
    return solveInPlace(kJoltSolve, false);
}

std::vector<double> TankSimulation::solveInPlace(int kind, bool isFirst)
{
    m_fields.params.solveKind = kind;
    while (true) {
        gpu::Frame frame(m_fields.device);
        startFrame(frame);
        if (!m_fields.state.solve.pending) {
            frame.pass("adopt");
            m_projection->choosePast(frame, isFirst);
            m_solids.cutCells(frame);
            m_transfer->adoptParticles(frame);
        }
        recordSolve(frame, true);
        const Tally tally = finishFrame(frame);
        if (!m_fields.state.solve.pending)
            return m_gauges->row(tally, {});
    }
}

void TankSimulation::takeSettings()
{
    const Settings& settings = m_setup.settings;
    Params& params = m_fields.params;
    params.gravity = vec4(settings.gravity, 0);
    params.listEveryBlock = settings.scatter == Scatter::Simple;
    params.cellSize = float(settings.cellSize);
    params.flipBlend = settings.scheme == Scheme::Flip ? float(settings.flipBlend) : 0;
    params.volumeGain = float(settings.volumeGain);
    const uint weightUnit = (1u << 31) / kMaxCrowding / std::bit_ceil(uint(settings.particlesPerCell));
    params.weightUnit = float(weightUnit);
    params.fullWeight = params.weightUnit * float(settings.particlesPerCell);
    params.jitter = float(settings.jitter / std::cbrt(settings.particlesPerCell));
    params.tolerance = float(settings.tolerance);
    params.maxIterations = settings.maxIterations;
    params.seed = settings.seed;
    params.vapourPressure = float((kVapourPressure - kAirPressure) / (settings.density * settings.cellSize));
}

void TankSimulation::startFrame(gpu::Frame& frame)
{
    m_fields.device.upload(m_fields.buffers["params"], gpu::bytesOf(m_fields.params));
    if (m_fields.params.bodyCount > 0)
        m_fields.device.upload(m_fields.buffers["bodies"], gpu::bytesOfAll(m_rig.bodies().list()));
    if (m_fields.state.solve.pending)
        return;
    frame.fill(m_fields.buffers["tally"]);
    m_gauges->loads().clearImpulses(frame);
}

Tally TankSimulation::finishFrame(gpu::Frame& frame)
{
    const QByteArray& state = frame.read(m_fields.buffers["state"]);
    const QByteArray& tallyBytes = frame.read(m_fields.buffers["tally"]);
    frame.submit();
    m_fields.state = gpu::viewAs<State>(state).front();
    if (!m_fields.state.solve.pending)
        m_gauges->loads().take();
    return gpu::viewAs<Tally>(tallyBytes).front();
}

} // namespace meniscus::tank
