#include "core/tank/rig.h"

#include "core/angles.h"
#include "core/error.h"
#include "core/mesh/distance_grid.h"
#include "core/model/state_stream.h"
#include "core/tank/thin_shapes.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

bool isSameForm(const Shape& a, const Shape& b)
{
    return a.kind == b.kind && a.mesh == b.mesh && (!a.profile || a.profile->hasFormOf(*b.profile)) &&
           glm::all(glm::lessThanEqual(glm::abs(a.halfSize - b.halfSize), 1e-3 * a.halfSize));
}

/// A mesh has no distances beyond what was sampled of it.
bool canGlideTo(const Obstacle& a, const Obstacle& b)
{
    Motion motion = a.motion;
    motion.pivot = b.motion.pivot; // which moves with it
    const bool staysPut = a.shape.center == b.shape.center && a.shape.turn == b.shape.turn;
    return isSameForm(a.shape, b.shape) && motion == b.motion && a.period == b.period &&
           (staysPut || !a.shape.distances || a.shape.distances->covers(*a.shape.mesh));
}

bool liesIn(const std::vector<Shape>& solids, double depth, const glm::dvec3& place)
{
    return std::ranges::any_of(solids, [&](const Shape& solid) {
        return signedDistance(solid, place) < (solid.walls ? 0 : -depth);
    });
}

bool isBarred(const std::vector<Shape>& solids, const glm::dvec3& from, const glm::dvec3& to)
{
    return liesIn(solids, 0, to) || std::ranges::any_of(solids, [&](const Shape& solid) {
               return solid.walls && crossesWall(solid, from, to);
           });
}

std::vector<Shape> othersNear(const std::vector<Shape>& solids, size_t one, double reach)
{
    const Box own = bounds(solids[one]);
    std::vector<Shape> near;
    for (size_t i = 0; i < solids.size(); ++i)
        if (const Box box = bounds(solids[i]); i != one &&
                                               glm::all(glm::lessThan(box.min, own.max + reach)) &&
                                               glm::all(glm::lessThan(own.min - reach, box.max)))
            near.push_back(solids[i]);
    return near;
}

/// As Forces has them. Their rates are a few times the frequency of a deep wave of their own length: a
/// stiffer beach reflects from its own slope.
vec4 beachesOf(const Setup& setup)
{
    const Settings& settings = setup.settings;
    const auto rateFor = [&](double length) {
        return std::sqrt(kFullTurn * glm::length(settings.gravity) / std::max(length, settings.cellSize));
    };
    return {settings.beachLength / settings.cellSize, 2 * rateFor(settings.beachLength),
            settings.sideBeachWidth / settings.cellSize, 3 * rateFor(settings.sideBeachWidth)};
}

} // namespace

Rig::Rig(const Setup& setup) : m_setup(setup)
{
    aimJets();
}

Surroundings Rig::advance(double dt, qint64 room)
{
    std::vector<NewParticle> particles;
    m_solids.feelSurface(m_rise, m_seconds);
    Moment before = momentAt(0, dt);
    m_hand.advance(dt, particles);
    if (!m_setup.scene.bodies.empty()) {
        before.grip = m_hand.reachFor(m_solids.bodyShapes());
        Moment after = momentAt(dt, dt);
        after.grip = before.grip;
        m_bodies.advance(m_seconds, dt, before, after);
        carryBodies(true);
    }
    const std::vector<Shape>& felt = m_solids.felt();
    const double cell = m_setup.settings.cellSize;
    std::erase_if(particles,
                  [&](const NewParticle& particle) { return liesIn(felt, 0.25 * cell, particle.place); });
    for (size_t i = 0; i < m_jets.size(); ++i) {
        const Opening& inflow = m_setup.scene.inflows[i];
        if (std::ranges::count(m_paused, i) > 0)
            continue;
        const std::vector<Shape> near =
            othersNear(felt, solidOfInflow(i), glm::length(inflow.velocity) * dt + cell);
        m_jets[i].emitBetween(inflow.period.elapsed(m_seconds), inflow.period.elapsed(m_seconds + dt),
                              std::bind_front(isBarred, std::cref(near)), particles);
    }
    m_channel.advance(m_seconds, dt, m_isInletPaused, felt, room, particles);
    m_mayEmit = std::ssize(particles) < room;
    m_solids.advance(m_seconds, dt, m_mayEmit);
    m_seconds += dt;
    m_motionAngle += motionRate() * dt;

    m_isFull = std::ssize(particles) > room;
    particles.resize(std::min<qint64>(std::ssize(particles), room));

    Surroundings surroundings = describe(m_solids.swept(), dt);
    surroundings.solidTravel = std::max(surroundings.solidSpeed * dt, m_bodies.travel());
    surroundings.arrivals = std::move(particles);
    return surroundings;
}

Surroundings Rig::present(int solveKind, double dt)
{
    if (solveKind == kWeighingSolve) {
        m_bodies.readyWeighing(momentAt(0, dt), dt);
        m_channel.startOutlet();
    }
    if (solveKind == kJoltSolve) {
        m_bodies.readyJolt();
        m_channel.startInlet(m_seconds);
    }
    carryBodies(false);
    m_solids.advance(m_seconds, 0, m_mayEmit);
    return describe({{0, 0, 0}, m_setup.extent()}, dt);
}

/// Tells the list of solids where the bodies are, or if `isMoving`, where they are about to be.
void Rig::carryBodies(bool isMoving)
{
    for (size_t i = 0; const BodyState& state : m_bodies.states().bodies) {
        const Placement now{state.center, state.turn * m_setup.scene.bodies[i].shape.turn};
        m_solids.carry(i, {isMoving ? m_solids.all()[m_solids.firstBody() + i].placementAt(m_seconds) : now,
                           now, state.told.predicted});
        ++i;
    }
}

void Rig::followEdit()
{
    m_solids.followEdit(m_seconds);
    aimJets();
}

bool Rig::pauseNozzles(const std::vector<uint>& findings)
{
    const auto isSealed = [&](size_t inflow) {
        return (findings[solidOfInflow(inflow)] & (kMouthIsSealed | kMouthIsVented)) == kMouthIsSealed;
    };
    const auto before = std::pair(std::exchange(m_paused, {}), m_isInletPaused);
    for (size_t i = 0; i < m_jets.size(); ++i)
        if (isSealed(i))
            m_paused.push_back(i);
    m_isInletPaused = isSealed(m_jets.size());
    return before != std::pair(m_paused, m_isInletPaused);
}

QString Rig::pauseWarning() const
{
    return (m_paused.empty()
                ? "The inlet"
                : itemLabel("inflows", m_paused.front(), m_setup.scene.inflows[m_paused.front()].name)) +
           " has filled a sealed space, so it pauses until there is room.";
}

void Rig::requireRoom(const std::vector<uint>& findings) const
{
    const std::vector<Obstacle>& obstacles = m_setup.scene.obstacles;
    for (size_t i = 0; i < solidOfInflow(0); ++i) {
        if ((findings[i] & kSqueezes) != 0 && m_solids.all()[i].role != Solid::Role::Body) // that gives way
            throw runFailed(
                QString(
                    "%1 leaves the water nowhere to go at %2 s. Stop it sooner, or give the water a way out: "
                    "a drain, or an opening to the air.")
                    .arg(i < obstacles.size() ? itemLabel("obstacles", i, obstacles[i].name)
                                              : "The wave paddle")
                    .arg(m_seconds, 0, 'g', 4));
    }
}

QByteArray Rig::save(bool isUnweighed) const
{
    QByteArray bytes;
    StateStream stream(&bytes);
    stream << m_seconds << m_motionAngle;
    if (!m_setup.scene.bodies.empty())
        (isUnweighed ? m_bodies.start() : m_bodies.states()).save(stream);
    if (m_setup.isOpen())
        m_channel.state().save(stream);
    m_solids.save(stream);
    return bytes;
}

void Rig::restore(const QByteArray& bytes, bool mayEmit)
{
    // Only the number of contacts varies, and whether the state has its obstacles' lags in turning.
    const qsizetype missing = save().size() - bytes.size();
    if (m_setup.scene.bodies.empty() && missing != 0 &&
        missing != std::ssize(m_setup.scene.obstacles) * qsizetype(sizeof(Prescribed::turnLag)))
        throw badInput(
            "The saved state is of another scene. Restore it with the preset that it was saved from.");
    StateStream stream(bytes);
    double seconds = 0;
    double motionAngle = 0;
    stream >> seconds >> motionAngle;
    expect(stream, seconds >= 0 && isPlausible(seconds) && isPlausible(motionAngle));
    BodyStates states = m_bodies.states();
    if (!states.bodies.empty())
        states.restore(stream);
    Channel::State ends = m_channel.state();
    if (m_setup.isOpen())
        ends.restore(stream);
    m_solids.restore(stream, seconds);
    stream.requireWhole("the tank");
    m_bodies.setStates(states);
    m_channel.setState(ends);
    m_seconds = seconds;
    m_motionAngle = motionAngle;
    m_mayEmit = mayEmit;
}

double Rig::motionRate() const
{
    return kFullTurn * m_setup.settings.motionFrequency;
}

Moment Rig::momentAt(double ahead, double span) const
{
    return {motionAt(ahead, span),
            m_setup.scene.bodies.empty() ? std::vector<Mover>() : m_solids.driven(m_seconds, ahead, span)};
}

TankMotion Rig::motionAt(double ahead, double span) const
{
    return tankMotionAt(m_setup, m_hand.felt(m_setup.settings.gravity), m_motionAngle + motionRate() * ahead,
                        m_seconds + ahead, span);
}

Surroundings Rig::describe(const Box& changed, double dt) const
{
    Surroundings now{
        .bodies = m_solids.bodies(), .solidCount = int(m_solids.felt().size()), .changed = changed};
    now.solidSpeed = m_solids.topSpeed();
    // A repeated solve must be told the same, whatever the first has done to the bodies.
    for (size_t i = 0; const BodyState& state : m_bodies.states().bodies) {
        now.bodies[m_solids.firstBody() + i].level =
            vec4(state.told.level / m_setup.settings.cellSize, state.told.isWet);
        now.solidSpeed =
            std::max(now.solidSpeed, state.mover(m_setup.scene.bodies[i++], state.told.predicted).topSpeed());
    }
    now.coupling = packCoupling(m_setup, m_bodies.states().bodies,
                                std::span(m_solids.felt()).subspan(m_solids.firstBody()));
    for (const size_t inflow : m_paused)
        now.bodies[solidOfInflow(inflow)].jet = vec4(0);

    const Settings& settings = m_setup.settings;
    now.inletSpeed = m_mayEmit && !m_isInletPaused ? m_channel.state().inletSpeed : 0;
    now.outletLevel = m_channel.state().outletLevel;
    if (const Wavemaker* paddle = m_solids.wavemaker())
        now.gaugeX =
            std::max(paddle->plan->position + paddle->strokeAt(m_seconds), 0.0) + paddle->plan->site.gauge;

    const TankMotion motion = motionAt(0, dt);
    now.gravity = vec4(motion.gravity, 0);
    Forces& forces = now.forces;
    forces.spin = vec4(motion.spin, motion.spin != glm::dvec3(0) || motion.change != glm::dvec3(0));
    forces.spinChange = vec4(motion.change, 0);
    forces.wallFriction = float(settings.wallFriction);
    forces.beaches = beachesOf(m_setup);
    m_hand.exert(forces);
    now.hasForces = forces.spin.w != 0 || forces.wallFriction > 0 || forces.beaches.x > 0 ||
                    forces.beaches.z > 0 || forces.handPlace.w > 0;
    return now;
}

void Rig::aimJets()
{
    m_jets.clear();
    for (const Opening& inflow : m_setup.scene.inflows)
        m_jets.emplace_back(inflow.shape, inflow.velocity, m_setup);
}

bool hasSameSolids(const TankScene& before, const TankScene& after)
{
    const auto sameForm = [](const auto& a, const auto& b) { return isSameForm(a.shape, b.shape); };
    return std::ranges::equal(before.obstacles, after.obstacles, canGlideTo) &&
           std::ranges::equal(before.inflows, after.inflows, sameForm) &&
           std::ranges::equal(before.drains, after.drains, sameForm);
}

void keepSampledShapes(const TankScene& before, TankScene& after)
{
    const auto keep = [](const auto& from, auto& to) {
        for (size_t i = 0; i < to.size(); ++i) {
            to[i].shape.distances = from[i].shape.distances;
            to[i].shape.profile = from[i].shape.profile;
            to[i].shape.walls = from[i].shape.walls;
            to[i].shape.meshScale = from[i].shape.meshScale;
        }
    };
    keep(before.obstacles, after.obstacles);
    for (size_t i = 0; FreeBody& body : after.bodies) {
        const QString name = body.name;
        body = before.bodies[i++];
        body.name = name;
    }
    keep(before.inflows, after.inflows);
    keep(before.drains, after.drains);
}

} // namespace meniscus::tank
