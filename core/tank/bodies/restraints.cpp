#include "core/tank/bodies/restraints.h"

#include "core/tank/bodies/lines.h"
#include "core/tank/tank_setup.h"

namespace meniscus::tank {
namespace {

std::vector<ImpulseSolver::Member> membersOf(const std::vector<Mover>& movers,
                                             const std::vector<Matrix6>& mobilities)
{
    std::vector<ImpulseSolver::Member> members;
    members.reserve(mobilities.size());
    for (size_t i = 0; i < mobilities.size(); ++i)
        members.push_back({mobilities[i], movers[i].pivot, movers[i].motion});
    return members;
}

glm::dvec3 velocityAt(const glm::dvec3& arm, const Six& motion)
{
    return motion.linear + glm::cross(motion.angular, arm);
}

} // namespace

Restraints::Restraints(const Setup& setup, const std::vector<BodyState>& states,
                       const std::vector<Mover>& movers, const std::vector<Matrix6>& mobilities, double dt)
    : m_setup(setup), m_states(states), m_movers(movers), m_dt(dt), m_solver(membersOf(movers, mobilities))
{
}

/// A spring that would ring faster than the substeps can follow takes the force of the stretch that it is
/// about to have. That damps it, so a softer one does this less and less. Returns the share, from 0 to 1.
double Restraints::stiffShareOf(int body, const Six& direction, double stiffness) const
{
    const double ringing = 2 * stiffness * m_dt * m_dt * dot(direction, members()[body].mobility * direction);
    return ringing / (1 + ringing);
}

void Restraints::addLines()
{
    std::vector<ImpulseSolver::Tie> steadying;
    for (const Line& line : m_setup.scene.lines) {
        const BodyState& state = m_states[line.body];
        const glm::dvec3 end = state.placeOf(m_setup.scene.bodies[line.body], line.at),
                         arm = end - state.center;
        const LinePull pull = pullOf(line, end);
        const Six direction = actingAt(arm, pull.direction);
        const double share = m_stiffShares.emplace_back(stiffShareOf(line.body, direction, pull.stiffness));
        const double damping = line.pushes || pull.tension > 0 ? line.damping : 0;
        m_solver.add(ImpulseSolver::Tie{line.body, direction, pull.tension * m_dt / 2,
                                        (pull.stiffness * share * m_dt + damping) * m_dt / 2,
                                        line.pushes ? -HUGE_VAL : 0, HUGE_VAL});
        // Its tension is a spring too, to a light body that turns or swings on it.
        const double tension = std::max(pull.tension, 0.0);
        const double span = std::max(glm::distance(end, line.anchor), m_setup.settings.cellSize);
        for (int axis = 0; axis < 3; ++axis) {
            const glm::dvec3 across = glm::cross(pull.direction, glm::dmat3(1)[axis]);
            for (const auto& [way, stiffness] : {std::pair(Six{{}, across}, tension * glm::length(arm)),
                                                 std::pair(actingAt(arm, across), tension / span)})
                if (const double stiff = stiffShareOf(line.body, way, stiffness); stiff > 0.1)
                    steadying.push_back({line.body, way, 0, stiffness * (stiff - 0.1) / 0.9 * m_dt * m_dt / 2,
                                         -HUGE_VAL, HUGE_VAL});
        }
    }
    for (const ImpulseSolver::Tie& tie : steadying)
        m_solver.add(tie);
}

void Restraints::addGrip(const Grasp& grip)
{
    if (grip.body < 0)
        return;
    const Mover& held = m_movers[grip.body];
    const FreeBody& body = m_setup.scene.bodies[grip.body];
    const glm::dvec3 point = held.shape.center + held.shape.turn * grip.point;
    const glm::dvec3 wanted = grip.velocity + grip.rate * (grip.place - point);
    // It is strong enough to lift the body or to duck it, and too weak to force it through another.
    const glm::dvec3 size = 2.0 * held.shape.halfSize;
    const double mass = body.mass + m_setup.settings.density * size.x * size.y *
                                        (body.throughWidth > 0 ? body.throughWidth : size.z);
    const double most = 3 * mass *
                        std::max(glm::length(m_setup.settings.gravity), grip.rate * glm::length(wanted)) *
                        m_dt / 2;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 way = glm::dmat3(1)[axis];
        m_solver.add(ImpulseSolver::Tie{grip.body, actingAt(point - held.pivot, way), mass * wanted[axis],
                                        mass, -most, most});
        const double inertia = massOf(body, m_states[grip.body].turn)[3 + axis].angular[axis];
        m_solver.add(ImpulseSolver::Tie{
            grip.body, {glm::dvec3(0), way}, 0, 2 * grip.rate * inertia * m_dt, -HUGE_VAL, HUGE_VAL});
    }
}

double Restraints::meanOf(double FreeBody::* property, const Contact& contact) const
{
    const std::vector<FreeBody>& bodies = m_setup.scene.bodies;
    const bool isBody = contact.other >= 0 && contact.other < std::ssize(bodies);
    return (bodies[contact.body].*property + bodies[isBody ? contact.other : contact.body].*property) / 2;
}

ImpulseSolver::Stop Restraints::stopOf(const Contact& contact) const
{
    const bool isDriven = contact.other >= std::ssize(m_states);
    const Touch& touch = contact.touch;
    return {.member = contact.body,
            .other = isDriven ? -1 : contact.other,
            .point = touch.point,
            .normal = touch.normal,
            .groundVelocity = isDriven ? velocityAt(touch.point - m_movers[contact.other].pivot,
                                                    m_movers[contact.other].motion)
                                       : glm::dvec3(0),
            .parting = 0,
            .friction = meanOf(&FreeBody::friction, contact),
            .guess = contact.force * (m_dt / 2)};
}

void Restraints::keepApart(std::vector<Contact> contacts)
{
    m_contacts = std::move(contacts);
    for (const Contact& contact : m_contacts) {
        ImpulseSolver::Stop stop = stopOf(contact);
        stop.parting = -std::max(contact.touch.gap, 0.0) / m_dt;
        m_solver.add(stop);
    }
}

void Restraints::bounce(std::vector<Contact> contacts, const std::vector<Six>& incoming)
{
    // What gravity does in a substep or two is no blow.
    const double leastBlow = 2 * glm::length(m_setup.settings.gravity) * m_dt;
    m_contacts = std::move(contacts);
    for (const Contact& contact : m_contacts) {
        ImpulseSolver::Stop stop = stopOf(contact);
        const auto velocityOf = [&](int body) {
            return velocityAt(stop.point - m_movers[body].pivot, incoming[body]);
        };
        const double blow = glm::dot((stop.other < 0 ? stop.groundVelocity : velocityOf(stop.other)) -
                                         velocityOf(stop.member),
                                     stop.normal);
        stop.parting = blow > leastBlow ? meanOf(&FreeBody::restitution, contact) * blow : 0;
        m_solver.add(stop);
    }
}

void Restraints::part(std::vector<Contact> contacts, double leftOver)
{
    constexpr double kShare = 0.5;
    const double furthest = 0.1 * m_setup.settings.cellSize;
    m_contacts = std::move(contacts);
    for (const Contact& contact : m_contacts) {
        ImpulseSolver::Stop stop = stopOf(contact);
        const double overlap = -contact.touch.gap - leftOver;
        stop.parting = std::min({overlap, kShare * overlap, furthest}) / m_dt;
        stop.friction = 0;
        stop.groundVelocity = stop.guess = glm::dvec3(0);
        m_solver.add(stop);
    }
}

void Restraints::solve()
{
    m_solver.solve(1e-6 * m_setup.settings.cellSize / m_dt);
    for (size_t i = 0; i < m_contacts.size(); ++i)
        m_contacts[i].force = m_solver.impulseOfStop(i) / (m_dt / 2);
}

std::vector<double> Restraints::tensions(const std::vector<double>& opening) const
{
    std::vector<double> tensions(m_stiffShares.size());
    for (size_t i = 0; i < tensions.size(); ++i) {
        const double own = m_solver.impulseOfTie(i) / (m_dt / 2);
        tensions[i] = opening.empty() ? own : std::lerp(own, opening[i], m_stiffShares[i] / 2);
    }
    return tensions;
}

} // namespace meniscus::tank
