#include "core/tank/bodies/dynamics.h"

#include "core/tank/tank_setup.h"
#include "shaders/tank/layout.h"

namespace meniscus::tank {
namespace {

/// In cells. Shapes that are nearer than this touch, and may overlap by as much.
constexpr double kTouch = 2e-3;

BodyStates statesAtStart(const Setup& setup)
{
    return {{setup.scene.bodies.begin(), setup.scene.bodies.end()}, {}};
}

} // namespace

Dynamics::Dynamics(const Setup& setup, const Moment& start)
    : m_setup(setup),
      m_start(statesAtStart(setup)),
      m_finder(setup, moversWith(std::vector<Six>(setup.scene.bodies.size()), start)),
      m_passages(setup.scene.bodies.size()),
      m_pushes(m_passages.size())
{
    for (const FreeBody& body : setup.scene.bodies)
        m_lifts.emplace_back(body, setup.settings.cellSize);
}

void Dynamics::setStart(bool isNow)
{
    m_start = isNow ? m_states : statesAtStart(m_setup);
}

const FreeBody& Dynamics::bodyAt(size_t index) const
{
    return m_setup.scene.bodies[index];
}

Freedoms Dynamics::freedomsOf(size_t body) const
{
    return m_states.bodies[body].told.isHeld ? Freedoms() : bodyAt(body).freedoms;
}

Matrix6 Dynamics::massAt(size_t body, const glm::dmat3& turn) const
{
    return movingMassOf(bodyAt(body), turn, m_states.bodies[body].isWet);
}

Matrix6 Dynamics::mobilityOf(size_t body, const glm::dmat3& turn) const
{
    return inverseWithin(freedomsOf(body), massAt(body, turn) + m_states.bodies[body].addedMass);
}

/// With the forces that the tank's turning makes it seem to feel.
Six Dynamics::weightOf(size_t body, const Moment& moment, const Six& motion) const
{
    const BodyState& state = m_states.bodies[body];
    const glm::dvec3 rate = moment.tank.spin, change = moment.tank.change;
    const glm::dvec3 arm = state.center - m_setup.extent() * glm::dvec3(0.5, 0, 0.5);
    const glm::dmat3 inertia = state.turn * bodyAt(body).inertia * glm::transpose(state.turn);
    const glm::dvec3 spin = motion.angular;
    return {bodyAt(body).mass * (moment.tank.gravity - glm::cross(change, arm) -
                                 glm::cross(rate, glm::cross(rate, arm) + 2.0 * motion.linear)),
            inertia * (glm::cross(spin, rate) - change) - glm::cross(rate, inertia * (spin + rate)) -
                glm::cross(spin, inertia * rate)};
}

/// A blow is over by the next substep, as it is for the water's own opening kick.
void Dynamics::limitReaction(size_t body, const Matrix6& mobility, double dt)
{
    constexpr double kSurestCells = 0.03;
    BodyState& state = m_states.bodies[body];
    const double size = state.mover(bodyAt(body), mobility * state.reaction).topSpeed();
    const double most = state.reactionLimit + glm::length(m_setup.settings.gravity) +
                        kSurestCells * m_setup.settings.cellSize / (dt * dt);
    state.reaction = (size > most ? most / size : 1) * state.reaction;
    state.reactionLimit = std::min(size, most);
}

std::vector<Mover> Dynamics::moversWith(const std::vector<Six>& motions, const Moment& moment) const
{
    std::vector<Mover> movers;
    movers.reserve(motions.size() + moment.solids.size());
    for (size_t i = 0; i < motions.size(); ++i)
        movers.push_back(m_states.bodies[i].mover(bodyAt(i), motions[i]));
    movers.insert(movers.end(), moment.solids.begin(), moment.solids.end());
    return movers;
}

/// `reach` is in cells.
std::vector<Contact> Dynamics::contactsOf(const std::vector<Mover>& movers, double reach,
                                          double seconds) const
{
    const Settings& settings = m_setup.settings;
    std::vector<Contact> contacts = m_finder.find(movers, reach * settings.cellSize, seconds);
    inheritForces(m_states.contacts, contacts, settings.maxCfl * settings.cellSize);
    return contacts;
}

void Dynamics::advance(double seconds, double dt, const Moment& before, const Moment& after)
{
    for (size_t i = 0; BodyState& state : m_states.bodies) {
        if (const FreeBody& body = bodyAt(i++); state.told.isHeld && seconds + dt / 2 > body.start) {
            state.told.isHeld = false;
            state.motion = body.motion;
        }
    }
    const std::vector<Six> incoming = openKick(dt, before);
    drift(dt, before, m_states.contacts);
    closeKick(dt, after, incoming);
}

/// Returns the motions that the bodies would have drifted with if they had touched nothing.
std::vector<Six> Dynamics::openKick(double dt, const Moment& moment)
{
    std::vector<Matrix6> mobilities;
    std::vector<Six> motions;
    for (size_t i = 0; i < m_passages.size(); ++i) {
        const BodyState& state = m_states.bodies[i];
        const glm::dmat3 midway = turnAbout(dt / 2 * state.motion.angular) * state.turn;
        Passage& passage = m_passages[i];
        passage = {state.motion,
                   massAt(i, state.turn),
                   state.owed + dt / 2 * (m_pushes[i] + weightOf(i, moment, state.motion)),
                   {}};
        mobilities.push_back(mobilityOf(i, midway));
        limitReaction(i, mobilities[i], dt);
        const Six turning = passage.mass * state.motion - massAt(i, midway) * state.motion;
        motions.push_back(state.motion +
                          mobilities[i] * (passage.impulse + turning + dt / 2 * state.reaction));
    }
    const std::vector<Mover> movers = moversWith(motions, moment);
    Restraints restraints(m_setup, m_states.bodies, movers, mobilities, dt);
    restraints.addLines();
    restraints.addGrip(moment.grip);
    restraints.keepApart(contactsOf(movers, 0.1, 1.25 * dt));
    restraints.solve();
    m_states.contacts = restraints.takeContacts();
    m_tensions = restraints.tensions({});
    for (size_t i = 0; i < m_passages.size(); ++i) {
        m_passages[i].impulse += restraints.members()[i].impulse;
        m_passages[i].drift = restraints.members()[i].motion;
    }
    return motions;
}

/// Overlaps are taken away by a shift, which leaves the bodies no speed.
void Dynamics::drift(double dt, const Moment& moment, const std::vector<Contact>& contacts)
{
    const double touch = kTouch * m_setup.settings.cellSize;
    std::vector<Six> shifts(m_passages.size());
    if (std::ranges::any_of(contacts, [&](const Contact& contact) { return contact.touch.gap < -touch; })) {
        std::vector<Matrix6> mobilities(shifts.size());
        for (size_t i = 0; i < shifts.size(); ++i)
            mobilities[i] = mobilityOf(i, m_states.bodies[i].turn);
        const std::vector<Mover> movers = moversWith(shifts, moment);
        Restraints restraints(m_setup, m_states.bodies, movers, mobilities, dt);
        restraints.part(contacts, touch / 2);
        restraints.solve();
        std::ranges::transform(restraints.members(), shifts.begin(), &ImpulseSolver::Member::motion);
    }
    m_travel = 0;
    for (size_t i = 0; i < shifts.size(); ++i) {
        const Six travel = dt * (m_passages[i].drift + shifts[i]);
        m_travel = std::max(m_travel, m_states.bodies[i].mover(bodyAt(i), travel).topSpeed());
        m_states.bodies[i].center += travel.linear;
        m_states.bodies[i].turnBy(travel.angular);
    }
}

void Dynamics::closeKick(double dt, const Moment& moment, const std::vector<Six>& incoming)
{
    std::vector<Matrix6> mobilities;
    std::vector<Six> motions;
    for (size_t i = 0; i < m_passages.size(); ++i) {
        const BodyState& state = m_states.bodies[i];
        Passage& passage = m_passages[i];
        const Matrix6 mass = massAt(i, state.turn);
        passage.impulse += dt / 2 * (m_pushes[i] + weightOf(i, moment, 2 * passage.drift - passage.motion)) +
                           std::exchange(passage.mass, mass) * passage.motion - mass * passage.motion;
        mobilities.push_back(mobilityOf(i, state.turn));
        motions.push_back(passage.motion + mobilities[i] * (passage.impulse + dt * state.reaction));
    }
    const std::vector<Mover> movers = moversWith(motions, moment);
    Restraints restraints(m_setup, m_states.bodies, movers, mobilities, dt);
    restraints.addLines();
    restraints.addGrip(moment.grip);
    // The drift's turning leaves a gap of the second order where it should have closed.
    restraints.bounce(contactsOf(movers, kTouch, 0.02 * dt), incoming);
    restraints.solve();
    m_states.contacts = restraints.takeContacts();
    m_tensions = restraints.tensions(m_tensions);
    for (size_t i = 0; i < m_passages.size(); ++i) {
        BodyState& state = m_states.bodies[i];
        Passage& passage = m_passages[i];
        passage.impulse += restraints.members()[i].impulse;
        findLift(i, moment.tank.gravity);
        ToWater& told = state.told;
        told.predicted = restraints.members()[i].motion;
        told.lead = 2 / dt * (told.predicted - passage.drift);
        told.unbalanced = 2 / dt * (passage.impulse - passage.mass * (told.predicted - passage.motion)) +
                          state.opening + told.lift;
        told.ahead = passage.mass * (passage.motion - told.predicted) + 1.5 * passage.impulse +
                     dt * (0.5 * state.opening + told.lift);
    }
}

void Dynamics::findLift(size_t body, const glm::dvec3& gravity)
{
    m_up = -gravity / std::max(glm::length(gravity), 1e-100);
    m_lifts[body].tell(bodyAt(body), m_states.bodies[body], gravity, m_setup.settings.density);
}

/// As a closing kick from rest, which moves nothing. Pushes are left out, as they are no part of a saved
/// state.
void Dynamics::readyWeighing(const Moment& start, double dt)
{
    std::vector<Matrix6> mobilities;
    std::vector<Six> motions;
    for (size_t i = 0; i < m_passages.size(); ++i) {
        const BodyState& state = m_states.bodies[i];
        m_passages[i] = {{}, massAt(i, state.turn), dt / 2 * weightOf(i, start, state.motion), {}};
        mobilities.push_back(mobilityOf(i, state.turn));
        motions.push_back(mobilities[i] * (m_passages[i].impulse + dt / 2 * state.reaction));
    }
    std::vector<Mover> movers = moversWith(motions, start);
    for (Mover& solid : std::span(movers).subspan(motions.size()))
        solid.motion = {};
    Restraints restraints(m_setup, m_states.bodies, movers, mobilities, dt);
    restraints.addLines();
    restraints.keepApart(contactsOf(movers, kTouch, 0));
    restraints.solve();
    m_states.contacts = restraints.takeContacts();
    m_tensions = restraints.tensions({});
    for (size_t i = 0; i < m_passages.size(); ++i) {
        m_passages[i].impulse += restraints.members()[i].impulse;
        findLift(i, start.tank.gravity);
        ToWater& told = m_states.bodies[i].told;
        told.predicted = {};
        told.unbalanced = 2 / dt * m_passages[i].impulse + told.lift;
    }
}

void Dynamics::readyJolt()
{
    for (BodyState& state : m_states.bodies) {
        state.told.predicted = state.motion;
        state.told.unbalanced = {};
    }
}

void Dynamics::take(int solveKind, double dt, const std::vector<FromWater>& answers)
{
    for (size_t i = 0; i < answers.size(); ++i) {
        const FromWater& water = answers[i];
        const Passage& passage = m_passages[i];
        BodyState& state = m_states.bodies[i];
        const Six opened = std::exchange(state.opening, water.opening);
        Six motion = state.told.predicted + dt / 2 * water.correction;
        if (solveKind == kJoltSolve) {
            state.owed =
                freePartOf(freedomsOf(i), dt / 2 * (water.closing - passage.mass * water.correction));
            state.motion = motion;
            continue;
        }
        const bool isWeighing = solveKind == kWeighingSolve;
        Six change = motion - passage.motion;
        state.addedMass = water.addedMass;
        state.reaction =
            state.told.isHeld
                ? water.opening
                : (isWeighing ? 2 : 1) / dt * ((passage.mass + water.addedMass) * change - passage.impulse);
        const double ownShare = bodyAt(i).mass / std::max(bodyAt(i).mass, bodyAt(i).unresolvedMass);
        const bool hasLeftWater = state.isWet && !water.isWet;
        if (!isWeighing && !state.isWet && water.isWet) { // it takes on the water that it drags along unseen
            motion = state.told.predicted + ownShare * dt / 2 * water.correction;
            change = motion - passage.motion;
            motion.linear -= m_up * std::min(glm::dot(motion.linear, m_up), 0.0) * (1 - ownShare);
        }
        StillLift::take(bodyAt(i), state, water, m_up,
                        isWeighing ? HUGE_VAL : m_setup.settings.maxCfl * m_setup.settings.cellSize);
        if (isWeighing) {
            state.reactionLimit =
                state.mover(bodyAt(i), mobilityOf(i, state.turn) * state.reaction).topSpeed();
            continue;
        }
        state.motion = motion;
        // The particles took the body for immovable. Spray that outweighs it would throw it back too fast.
        double mass = HUGE_VAL;
        for (int axis = 0; axis < 3; ++axis)
            mass = std::min(mass, passage.mass[axis][axis] + water.addedMass[axis][axis]);
        const Six collisions =
            std::min(mass / std::max(2 * water.collidingMass, 1e-300), 1.0) * water.collisions;
        state.owed = freePartOf(freedomsOf(i), passage.impulse + dt / 2 * (opened + water.closing) +
                                                   collisions - passage.mass * change);
        // That water keeps its share of all that was due to both, or the bare body would be shot away.
        if (hasLeftWater)
            for (Six* due : {&state.owed, &state.opening, &state.reaction})
                *due = ownShare * *due;
    }
}

double Dynamics::topSpeed(double seconds) const
{
    double top = 0;
    for (size_t i = 0; const BodyState& state : m_states.bodies) {
        const FreeBody& body = bodyAt(i++);
        const bool isDue = state.told.isHeld && body.start < seconds + m_setup.settings.step;
        const double speed = state.mover(body, isDue ? body.motion : state.motion).topSpeed();
        top = std::isnan(top) || speed <= top ? top : speed;
    }
    return top;
}

/// At the start they have the velocity that they were given. One that leans on something has the velocity
/// that its contacts left it, as those have yet to take up the last change of the water's load.
std::vector<double> Dynamics::row(bool isAtStart) const
{
    std::vector<double> row;
    for (int body = 0; const BodyState& state : m_states.bodies) {
        const bool leans = std::ranges::any_of(m_states.contacts, [body](const Contact& contact) {
            return (contact.body == body || contact.other == body) && contact.force != glm::dvec3(0);
        });
        const Six& motion = isAtStart || leans ? state.told.predicted : state.motion;
        for (const glm::dvec3& part : {state.center, motion.linear, glm::degrees(state.angles)})
            row.insert(row.end(), {part.x, part.y, part.z});
        ++body;
    }
    const size_t ofBodies = row.size();
    row.insert(row.end(), m_tensions.begin(), m_tensions.end());
    row.resize(ofBodies + m_setup.scene.lines.size());
    return row;
}

} // namespace meniscus::tank
