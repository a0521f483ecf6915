// The tank's states: as bytes for a file or a snapshot, and on the device for rewinding.
#include "gpu/tank/fill.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {
namespace {

struct KeptTank
{
    TankState rest;
    KeptWater water;
};

} // namespace

QByteArray TankSimulation::saveState()
{
    TankState state = stateOnHost();
    readWater(m_context, m_particles, m_grid, state);
    return state.toBytes();
}

void TankSimulation::restoreState(const QByteArray& bytes)
{
    const TankState state = TankState::fromBytes(bytes);
    state.requireFit(roomIn(m_setup, m_context.layout, m_particles));
    m_rig.restore(state.rig, state.mayEmit); // the last that can refuse it
    fillFromState(m_context, m_particles, m_grid, state);
    resumeFrom(state);
}

Memento TankSimulation::keep()
{
    const KeptTank kept{stateOnHost(), keepWater(m_context, m_particles, m_grid)};
    return {kept, kept.water.bytes + kept.rest.foam.size()};
}

void TankSimulation::recall(const Memento& memento)
{
    const auto& [rest, water] = std::any_cast<const KeptTank&>(memento.content);
    m_rig.restore(rest.rig, rest.mayEmit);
    fillFromKept(m_context, m_particles, m_grid, water);
    resumeFrom(rest);
}

/// The rest is for pictures, for a second run beside this one, and for other programs.
qint64 TankSimulation::roomForMementos() const
{
    const gpu::Device& device = m_context.device;
    const qint64 share = (device.memoryBudget() - device.allocatedBytes()) / 4;
    return device.isSoftware() ? std::min(share, kHostMementoBytes) : share;
}

/// All but the water.
TankState TankSimulation::stateOnHost() const
{
    TankState state;
    state.lastDt = m_lastDt;
    state.rig = m_rig.save();
    state.mayEmit = m_rig.mayEmit();
    state.foam = m_foam.save();
    state.nextId = m_particles.nextId;
    state.topSpeed = m_topSpeed;
    state.metrics = {m_metrics.begin(), m_metrics.end()};
    return state;
}

/// Follows the rig and the water.
void TankSimulation::resumeFrom(const TankState& state)
{
    m_projection.pressure().forget();
    if (m_viscosity)
        m_viscosity->solve().forget();
    m_lastDt = state.lastDt;
    m_particles.nextId = state.nextId;
    m_foam.restore(state.foam);
    m_secondsLeft = 0;
    m_report = {};
    m_metrics = adoptParticles(state.topSpeed);
    if (state.metrics.size() == qsizetype(m_metrics.size()))
        m_metrics = {state.metrics.begin(), state.metrics.end()};
}

} // namespace meniscus::tank
