#include "core/tank/hand.h"

#include "core/tank/seeding.h"
#include "core/tank/substeps.h"

#include <glm/glm.hpp>

#include <span>

namespace meniscus::tank {
namespace {

constexpr double kMostTilt = 0.8; // rad
/// How much faster than in water it moves a body.
constexpr double kThrowingHaste = 3;

glm::dvec3 limitedTo(const glm::dvec3& vector, double length)
{
    return vector * std::min(1.0, length / std::max(glm::length(vector), 1e-30));
}

} // namespace

void Hand::point(const Pointer& pointer)
{
    const bool isNew = std::exchange(m_state.tool, pointer.tool) != pointer.tool || pointer.click;
    if (isNew)
        m_state.grip = {};
    if (m_state.tool.isEmpty())
        return;
    // It works where the line of sight crosses the middle of the tank: the upright or level plane that faces
    // it most. With a body in hand, that plane lies where it took hold.
    const glm::dvec3 facing = glm::abs(pointer.direction);
    const int axis = facing.z >= std::max(facing.x, facing.y) ? 2 : facing.x >= facing.y ? 0 : 1;
    m_state.eye = pointer.eye;
    m_state.sight = pointer.direction;
    const double plane = m_state.grip.body < 0 ? m_setup.extent()[axis] / 2 : m_state.pressed[axis];
    m_state.goal = pointer.eye + m_state.sight * (plane - pointer.eye[axis]) / m_state.sight[axis];
    if (isNew) {
        m_state.place = m_state.pressed = m_state.goal;
        m_state.jet.reset();
    }
    m_state.hasBall = isNew && m_state.tool == "ball";
}

void Hand::advance(double dt, std::vector<NewParticle>& particles)
{
    const double speed = gentleSpeed(m_setup.settings);
    const double haste = m_state.grip.body < 0 ? 1 : kThrowingHaste;
    m_state.velocity =
        limitedTo((m_state.goal - m_state.place) / std::max(dt, reach() / speed), 0.6 * haste * speed);
    m_state.place += m_state.velocity * dt;
    carryTank(dt);
    if (std::exchange(m_state.hasBall, false))
        dropBall(particles);
    if (m_state.tool == "pour")
        pour(dt, particles);
}

Grasp Hand::reachFor(const std::vector<Shape>& bodies)
{
    Grasp& grip = m_state.grip;
    const double touch = 0.25 * m_setup.settings.cellSize;
    const double furthest = glm::length(m_state.eye) + glm::length(m_setup.extent());
    for (double along = 0; m_state.tool == "grab" && grip.body < 0 && along < furthest;) {
        const glm::dvec3 place = m_state.eye + along * m_state.sight;
        const auto apart = [&](const Shape& body) { return signedDistance(body, place); };
        const auto nearest = std::ranges::min_element(bodies, {}, apart);
        // A body in a slice is drawn only between the tank's sides.
        if (apart(*nearest) < touch && place.z >= 0 && place.z <= m_setup.extent().z) {
            grip = {int(nearest - bodies.begin()), (place - nearest->center) * nearest->turn};
            m_state.place = m_state.pressed = m_state.goal = place;
            m_state.velocity = glm::dvec3(0);
        }
        along += std::max(apart(*nearest) / 2, touch);
    }
    grip.place = m_state.place;
    grip.velocity = m_state.velocity;
    grip.rate = gentleSpeed(m_setup.settings) / reach();
    return grip;
}

void Hand::exert(Forces& forces) const
{
    const bool stirs = m_state.tool == "stir";
    const double speed = gentleSpeed(m_setup.settings);
    const double rate = speed / reach();
    forces.handPlace =
        vec4(m_state.place, stirs || m_state.tool == "push" ? reach() : 0) / float(m_setup.settings.cellSize);
    forces.handAlong = vec4(m_state.sight, stirs ? 4 * rate : 0);
    forces.handVelocity = vec4(m_state.velocity, stirs ? 0 : 1.5 * speed * rate);
}

glm::dvec3 Hand::felt(const glm::dvec3& gravity) const
{
    return (gravity - m_state.shiftAcceleration) * turnAbout(m_state.tilt);
}

double Hand::reach() const
{
    const glm::dvec3 extent = m_setup.extent();
    return std::max(0.16 * std::min(extent.y, std::max(extent.x, extent.z)), 2 * m_setup.settings.cellSize);
}

/// The nearest place to the hand where something of this radius is in the tank, as far as it fits.
glm::dvec3 Hand::spout(double radius) const
{
    const glm::dvec3 margin = glm::min(glm::dvec3(radius), m_setup.extent() / 2.0);
    return glm::clamp(m_state.place, margin, m_setup.extent() - margin);
}

void Hand::dropBall(std::vector<NewParticle>& particles) const
{
    const double cell = m_setup.settings.cellSize;
    const Shape ball = sphereShape(spout(0.8 * reach()), 0.8 * reach());
    const glm::ivec3 first = glm::max(glm::floor(bounds(ball).min / cell), 0.0);
    const glm::ivec3 size = glm::min(glm::ivec3(glm::ceil(bounds(ball).max / cell)), m_setup.cells) - first;
    const std::vector<glm::dvec3> lattice = cellLattice(m_setup.settings.particlesPerCell);
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
        const glm::dvec3 corner = first + glm::ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y);
        for (const glm::dvec3& point : lattice)
            if (signedDistance(ball, (corner + point) * cell) < 0)
                particles.push_back({(corner + point) * cell, {0, 0, 0}});
    }
}

void Hand::pour(double dt, std::vector<NewParticle>& particles)
{
    const double radius = 0.45 * reach();
    // Tracing a jet takes longer than a small substep, so it is traced once, in the middle of the tank.
    const glm::dvec3 middle = m_setup.extent() / 2.0;
    if (!m_state.jet)
        m_state.jet.emplace(cylinderShape(middle, middle + glm::dvec3(0, radius / 2, 0), radius),
                            glm::dvec3(0, -0.6 * gentleSpeed(m_setup.settings), 0), m_setup);
    const size_t first = particles.size();
    m_state.jet->emitBetween(
        m_state.pouredSeconds, m_state.pouredSeconds + dt,
        [](const glm::dvec3&, const glm::dvec3&) { return false; }, particles);
    for (NewParticle& particle : std::span(particles).subspan(first))
        particle.place += spout(radius) - middle;
    m_state.pouredSeconds += dt;
}

void Hand::carryTank(double dt)
{
    const glm::dvec3 drag = m_state.goal - m_state.pressed;
    const glm::dvec3 level(drag.x, 0, drag.z);
    const double rate = std::min(5 * gentleSpeed(m_setup.settings) / m_setup.extent().y, 0.5 / dt);

    const glm::dvec3 tilt =
        limitedTo(glm::cross(glm::dvec3(0, 1, 0), level) / m_setup.extent().x * 1.5, kMostTilt);
    m_state.tilt += ((m_state.tool == "tilt" ? tilt : glm::dvec3(0)) - m_state.tilt) * rate * dt;

    // A critically damped spring ties the tank to the pointer.
    const glm::dvec3 shift =
        m_state.tool == "shake" ? limitedTo(0.4 * drag, m_setup.extent().y / 4) : glm::dvec3(0);
    m_state.shiftAcceleration = rate * (rate * (shift - m_state.shift) - 2.0 * m_state.shiftRate);
    m_state.shiftRate += m_state.shiftAcceleration * dt;
    m_state.shift += m_state.shiftRate * dt;
}

} // namespace meniscus::tank
