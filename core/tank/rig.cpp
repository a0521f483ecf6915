#include "core/tank/rig.h"

#include "core/error.h"
#include "core/model/state_stream.h"

#include <glm/glm.hpp>

#include <numbers>

namespace meniscus::tank {
namespace {

bool isSameForm(const Shape& a, const Shape& b)
{
    return a.kind == b.kind && a.mesh == b.mesh &&
           glm::distance(a.halfSize, b.halfSize) < 1e-3 * glm::length(a.halfSize);
}

} // namespace

Rig::Rig(const Setup& setup) : m_setup(setup)
{
    aimJets();
}

std::vector<NewParticle> Rig::advance(Params& params, qint64 room)
{
    const double dt = params.dt;
    std::vector<NewParticle> particles;
    m_hand.advance(dt, particles);
    for (size_t i = 0; i < m_jets.size(); ++i) {
        const Period& period = m_setup.scene.inflows[i].period;
        m_jets[i].emitBetween(period.elapsed(m_seconds), period.elapsed(m_seconds + dt), particles);
    }
    m_mayEmit = std::ssize(particles) < room;
    m_bodies.advance(m_seconds, dt, m_mayEmit);
    m_seconds += dt;
    m_motionAngle += motionRate() * dt;

    const auto isInSolid = [&](const NewParticle& particle) {
        return std::ranges::any_of(m_bodies.solids(), [&](const Shape& solid) {
            return signedDistance(solid, particle.place) < -0.25 * m_setup.settings.cellSize;
        });
    };
    std::erase_if(particles, isInSolid);
    m_isFull = std::ssize(particles) > room;
    particles.resize(std::min<qint64>(std::ssize(particles), room));

    describeForces(params);
    placeBodies(params, m_bodies.swept());
    params.solidTravel = float(m_bodies.topSpeed() * dt / m_setup.settings.cellSize);
    return particles;
}

void Rig::describeAll(Params& params)
{
    m_bodies.advance(m_seconds, 0, m_mayEmit);
    describeForces(params);
    params.up = upwards(m_setup.settings.gravity);
    placeBodies(params, {{0, 0, 0}, m_setup.extent()});
}

void Rig::followEdit(const TankScene& before)
{
    m_bodies.followEdit(before, m_seconds);
    aimJets();
}

QByteArray Rig::save() const
{
    QByteArray bytes;
    StateStream stream(&bytes);
    stream << m_seconds << m_motionAngle;
    m_bodies.save(stream);
    return bytes;
}

void Rig::restore(const QByteArray& bytes, bool mayEmit)
{
    if (bytes.size() != save().size())
        throw badInput(
            "The saved state is of another scene. Restore it with the preset that it was saved from.");
    StateStream stream(bytes);
    double seconds = 0;
    double motionAngle = 0;
    stream >> seconds >> motionAngle;
    expect(stream, seconds >= 0 && isPlausible(seconds) && isPlausible(motionAngle));
    m_bodies.restore(stream, seconds);
    stream.requireWhole("the tank");
    m_seconds = seconds;
    m_motionAngle = motionAngle;
    m_mayEmit = mayEmit;
}

double Rig::motionRate() const
{
    return 2 * std::numbers::pi * m_setup.settings.motionFrequency;
}

void Rig::describeForces(Params& params) const
{
    const Settings& settings = m_setup.settings;
    const double rate = motionRate();
    const double angle = m_motionAngle + glm::radians(settings.motionPhase);
    const double roll = glm::radians(settings.roll);
    const glm::dvec3 acceleration(-settings.sway * rate * rate * std::sin(angle), 0, 0);
    const glm::dvec3 felt = m_hand.felt(settings.gravity) - acceleration;
    params.gravity = vec4(felt * turnAbout({0, 0, roll * std::sin(angle)}), 0);

    Forces& forces = params.forces;
    forces.roll = vec4(roll * rate * std::cos(angle), -roll * rate * rate * std::sin(angle), 0, 0);
    forces.wallFriction = float(settings.wallFriction);
    forces.beachLength = float(settings.beachLength / settings.cellSize);
    // Twice the frequency of a deep wave as long as the beach. A stiffer beach reflects from its own slope.
    forces.beachRate = float(2 * std::sqrt(2 * std::numbers::pi * glm::length(settings.gravity) /
                                           std::max(settings.beachLength, settings.cellSize)));
    m_hand.exert(forces);
    const bool isNeeded =
        roll != 0 || forces.wallFriction > 0 || forces.beachLength > 0 || forces.handPlace.w > 0;
    params.hasForces = isNeeded;
}

void Rig::placeBodies(Params& params, const Box& changed) const
{
    params.solidCount = m_bodies.solidCount();
    params.bodyCount = int(m_bodies.list().size());
    const double cell = m_setup.settings.cellSize;
    const glm::dvec3 blocks(m_setup.cells / kBlockSide + 1);
    const double margin = kMaxClearance + 1;
    const ivec3 first =
        glm::clamp(glm::floor((changed.min / cell - margin) / double(kBlockSide)), glm::dvec3(0), blocks);
    const ivec3 end =
        glm::clamp(glm::ceil((changed.max / cell + margin) / double(kBlockSide)), glm::dvec3(0), blocks);
    const ivec3 count = glm::max(end - first, 0);
    params.firstCutBlock = ivec4(first, 0);
    params.cutBlocks = ivec4(count, count.x * count.y * count.z);
}

void Rig::aimJets()
{
    m_jets.clear();
    for (const Opening& inflow : m_setup.scene.inflows)
        m_jets.emplace_back(inflow.shape, inflow.velocity, m_setup);
}

ivec4 upwards(const glm::dvec3& gravity)
{
    const glm::dvec3 size = glm::abs(gravity);
    const int axis = size.y >= std::max(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    ivec4 up(0, 0, 0, axis);
    up[axis] = gravity[axis] > 0 ? -1 : 1;
    return up;
}

bool isRearranged(const TankScene& before, const TankScene& after)
{
    const auto sameForm = [](const auto& a, const auto& b) { return isSameForm(a.shape, b.shape); };
    return std::ranges::equal(before.obstacles, after.obstacles, sameForm) &&
           std::ranges::equal(before.inflows, after.inflows, sameForm) &&
           std::ranges::equal(before.drains, after.drains, sameForm);
}

void keepMeshDistances(const TankScene& before, TankScene& after)
{
    const auto keep = [](const auto& from, auto& to) {
        for (size_t i = 0; i < to.size(); ++i) {
            to[i].shape.distances = from[i].shape.distances;
            to[i].shape.meshScale = from[i].shape.meshScale;
        }
    };
    keep(before.obstacles, after.obstacles);
    keep(before.inflows, after.inflows);
    keep(before.drains, after.drains);
}

} // namespace meniscus::tank
