#include "tests/support/tank_rig.h"

#include "core/preset/preset_file.h"
#include "tests/support/test_device.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace meniscus::test {

Preset tankPreset(const QString& knobs, const QString& scene)
{
    const QString json = QString(R"({"simulation": "tank", "knobs": {%1}, "scene": {%2}})").arg(knobs, scene);
    return parsePreset(json.toUtf8(), {&tank::tankType()}, {});
}

QString listText(const glm::dvec3& vector)
{
    return toText(QList<double>{vector.x, vector.y, vector.z});
}

QString sized(const glm::dvec3& size, double cell, double step, const QString& more)
{
    return QString(R"("tank.size": %1, "grid.cell_size": %2, "time.step": %3 %4)")
        .arg(listText(size), toText(cell), toText(step), more);
}

QString pool(const glm::dvec3& max)
{
    return QString(R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": %1}])").arg(listText(max));
}

TankRig::TankRig(const Preset& preset) : simulation(device(), preset), m_preset(preset) {}

void TankRig::step(int steps)
{
    PassCosts costs;
    for (int i = 0; i < steps; ++i)
        simulation.step(costs);
    m_time += steps * simulation.stepSeconds();
}

void TankRig::runFor(double seconds)
{
    step(int(std::lround(seconds / simulation.stepSeconds())));
}

void TankRig::set(const QString& assignment)
{
    applyAssignment(m_preset, assignment);
    simulation.apply(m_preset);
}

void TankRig::setVelocities(const std::function<glm::dvec3(const glm::dvec3&)>& velocityAt)
{
    tank::TankState state = tank::TankState::fromBytes(simulation.saveState());
    std::vector<glm::vec3> velocities;
    for (const tank::Position& position : gpu::viewAs<tank::Position>(state.streams[0])) {
        velocities.emplace_back(velocityAt({position.x, position.y, position.z}));
        state.topSpeed = std::max(state.topSpeed, glm::length(velocities.back()));
    }
    state.streams[1] = gpu::bytesOfAll(velocities);
    state.metrics.clear();
    simulation.restoreState(state.toBytes());
}

double TankRig::operator[](const QString& metric) const
{
    return simulation.metric(metric);
}

double TankRig::rmsSpeed() const
{
    return std::sqrt(2 * (*this)["kinetic_energy_j"] / mass());
}

double TankRig::mass() const
{
    const tank::Settings& settings = simulation.setup().settings;
    return (*this)["particles"] / settings.particlesPerCell * std::pow(settings.cellSize, 3) *
           settings.density;
}

glm::dvec3 TankRig::momentum() const
{
    glm::dvec3 sum(0);
    for (const auto& [id, particle] : particles())
        sum += particle.velocity;
    return sum * mass() / (*this)["particles"];
}

std::map<uint, Particle> TankRig::particles(const QByteArray& velocities) const
{
    const QByteArray positions = gpu::download(device(), simulation.particles().positions().sorted);
    const QByteArray speeds = velocities == "presentVelocities"
                                  ? simulation.transfer().downloadPresentVelocities()
                                  : gpu::download(device(), simulation.bindings()[velocities]);
    std::map<uint, Particle> particles;
    for (uint i = 0; i < simulation.context().state().particleCount; ++i) {
        const tank::Position position = gpu::viewAs<tank::Position>(positions)[i];
        particles[position.id] = {{position.x, position.y, position.z}, gpu::viewAs<glm::vec3>(speeds)[i]};
    }
    return particles;
}

std::vector<float> TankRig::field(const QByteArray& name) const
{
    const gpu::Bindings buffers =
        gpu::with(simulation.bindings(), {{"convergence", simulation.projection().scratch().convergence}});
    const QByteArray bytes = gpu::download(device(), buffers[name]);
    const auto values = gpu::viewAs<float>(bytes);
    return {values.begin(), values.end()};
}

} // namespace meniscus::test
