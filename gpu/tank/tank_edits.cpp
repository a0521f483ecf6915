// How a running tank takes an edit, and what its probes' zeros do meanwhile.
#include "core/tank/liquid_terms.h"
#include "core/tank/substeps.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {

void TankSimulation::apply(const Preset& preset)
{
    const bool wasTooCoarse = !stepWarnings(m_setup).isEmpty();
    const Settings before = std::exchange(m_setup.settings, settingsKnobs().read(preset.knobs));
    const Settings& now = m_setup.settings;
    m_foam.apply(preset);
    if (preset.scene == m_givenScene && now == before)
        return;
    const std::vector<Metric> columns = metrics();
    if (preset.scene != m_givenScene)
        rearrange(preset.scene);
    else if (now.gravity != before.gravity)
        soundProbesAgain(m_setup.scene.probes);
    for (FreeBody& body : m_setup.scene.bodies)
        resolve(body, now.cellSize, now.density);
    for (const QString& warning : wasTooCoarse ? QStringList() : stepWarnings(m_setup))
        warn(warning);
    if (now.maxIterations != before.maxIterations || now.tolerance != before.tolerance)
        m_warnedOfTolerance = false;
    if (now.solver != before.solver)
        m_projection.chooseSolver(now.solver);
    if (now.scatter != before.scatter)
        m_transfer.choosePath(now.scatter);
    if (!LiquidTerms(now).hasStress) // or pages that are freed meanwhile would keep what it left in them
        m_viscosity.reset();
    std::vector<double> row = adoptParticles(m_topSpeed);
    if (metrics() != columns)
        m_metrics = std::move(row);
}

void TankSimulation::rearrange(const Scene& given)
{
    TankScene scene = readScene(given, m_setup.extent().z);
    keepSampledShapes(m_setup.scene, scene);
    const TankScene before = std::exchange(m_setup.scene, scene);
    soundProbesAgain(before.probes);
    m_rig.followEdit();
    if (std::ranges::equal(before.probes, scene.probes, {}, &Probe::kind, &Probe::kind)) {
        m_gauges->followEdit();
    } else {
        if (m_setup.scene.bodies.empty()) // or else it has room already
            m_reactions.faceMass = Reactions(m_memory, m_setup).faceMass;
        m_transfer.choosePath(m_setup.settings.scatter);
        m_gauges = makeGauges();
    }
    m_givenScene = given;
}

EditRules TankSimulation::editRules() const
{
    const auto mustRestartFor = [scene = m_setup.scene, width = m_setup.extent().z,
                                 waves = m_setup.waves](const Preset& before, const Preset& after) {
        if (waves ? !waves->stillHolds(after) : wantsPaddle(settingsKnobs().read(after.knobs)))
            return true;
        const auto differIn = [&](const char* list) {
            return physicalPartOf(before.scene).value(list) != physicalPartOf(after.scene).value(list);
        };
        return before.scene != after.scene && (differIn("liquid") || differIn("bodies") ||
                                               !hasSameSolids(scene, readScene(after.scene, width)));
    };
    const auto onlyObserves = [](const Preset& before, const Preset& after) {
        return before.knobs == after.knobs && physicalPartOf(before.scene) == physicalPartOf(after.scene);
    };
    return {mustRestartFor, onlyObserves};
}

/// The particles' surface at the start lies a little off the scene's.
void TankSimulation::zeroElevations()
{
    const std::vector<Metric> columns = metrics();
    for (Probe& probe : m_setup.scene.probes) {
        const auto column = std::ranges::find(columns, probe.columns().front().key, &Metric::key);
        if (probe.sampler() == Sampler::Surface)
            probe.datum += std::exchange(m_metrics[column - columns.begin()], 0);
    }
    m_zeroedProbes = m_setup.scene.probes;
}

/// A probe that stays where it was, or comes back to where it started, keeps its zero.
void TankSimulation::soundProbesAgain(std::vector<Probe> before)
{
    m_setup.soundProbes();
    before.insert(before.end(), m_zeroedProbes.begin(), m_zeroedProbes.end());
    for (Probe& probe : m_setup.scene.probes)
        for (const Probe& was : before)
            if (was.kind == probe.kind && was.at.x == probe.at.x && was.at.z == probe.at.z)
                probe.datum = was.datum;
}

} // namespace meniscus::tank
