// The tank's states: as bytes for a file or a snapshot, on the device for rewinding, and from given water.
#include "core/tank/given_water.h"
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
    state.requireFit(roomIn(m_setup, m_particles));
    m_rig.restore(state.rig, state.mayEmit); // the last that can refuse it
    fillFromState(m_context, m_pages, m_particles, m_grid, state);
    resumeFrom(state);
}

bool TankSimulation::replaceWater(std::span<const vec3> positions, std::span<const vec3> velocities)
{
    const std::vector<Position> placed =
        placeGivenWater(m_setup, m_rig.solids().felt(), positions, velocities);
    if (std::ssize(placed) > m_particles.capacity)
        return false;
    TankState state = stateOnHost();
    state.streams = {gpu::bytesOfAll(placed), QByteArray(reinterpret_cast<const char*>(velocities.data()),
                                                         qsizetype(velocities.size_bytes()))};
    for (const Particles::Stream& stream : std::span(m_particles.streams).subspan(2))
        state.streams.append(QByteArray(std::ssize(placed) * stream.entryBytes, 0));
    state.lastDt = 0;
    state.nextId = quint32(placed.size());
    state.metrics = {};
    state.topSpeed = 0;
    for (const vec3& velocity : velocities)
        state.topSpeed = std::max(state.topSpeed, glm::length(velocity));
    m_rig.restore(state.rig, state.mayEmit);
    fillFromState(m_context, m_pages, m_particles, m_grid, state);
    resumeFrom(state);
    if (m_particles.scheme == Scheme::Apic) {
        fillGradients(m_context, m_particles, m_grid);
        m_metrics = adoptParticles(state.topSpeed);
    }
    return true;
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
    fillFromKept(m_context, m_pages, m_particles, m_grid, water);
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
    state.rig = m_rig.save(m_lastDt == 0);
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
    if (m_lastDt == 0)
        m_rig.bodies().setStart(m_rig.seconds() > 0);
    m_particles.nextId = state.nextId;
    m_foam.restore(state.foam);
    m_secondsLeft = 0;
    m_report = {};
    m_metrics = adoptParticles(state.topSpeed);
    if (state.metrics.size() == qsizetype(m_metrics.size()))
        m_metrics = {state.metrics.begin(), state.metrics.end()};
}

} // namespace meniscus::tank
