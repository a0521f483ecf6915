#include "core/tank/solid_list.h"

#include "core/model/state_stream.h"
#include "core/tank/bodies/lines.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// Velocities are taken over this share of a step, which is far more than the clock's rounding.
constexpr double kMomentSteps = 1e-2;

bool isSameMotion(const Body& a, const Body& b)
{
    return a.velocity == b.velocity && a.spin == b.spin && a.jet == b.jet;
}

/// A thin one's cells look back to where it was, so they change once more when it has stopped.
bool hasJustMoved(const Body& body)
{
    return body.before.center != body.after.center || !std::ranges::equal(body.before.axes, body.after.axes);
}

/// Just after that time.
bool isAtWork(const Solid& solid, double seconds, const Setup& setup)
{
    const double moment = kMomentSteps * setup.settings.step;
    return solid.period.elapsed(seconds + moment) - solid.period.elapsed(seconds) > moment / 2;
}

} // namespace

SolidList::SolidList(const Setup& setup) : m_setup(setup)
{
    advance(0, 0, false);
}

void SolidList::advance(double seconds, double dt, bool mayEmit)
{
    const std::vector<Shape> feltBefore = std::exchange(m_felt, {});
    const std::vector<Body> bodiesBefore = std::exchange(m_bodies, {});
    m_seconds = seconds + dt;
    m_swept = {glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (Solid& solid : m_solids) {
        const Placement start = solid.placementAt(seconds);
        solid = solid.after(dt, m_setup.settings);
        const Shape after = solid.feltAt(seconds + dt, m_setup);
        if (solid.role == Solid::Role::Drain) {
            const bool staysOpen = isAtWork(solid, seconds + dt, m_setup);
            if (staysOpen || solid.period.elapsed(seconds + dt) > solid.period.elapsed(seconds))
                m_bodies.emplace_back(m_packer.pack(after, after)).mouth.w = staysOpen;
            continue;
        }
        // Both poses must be of one form, even where a box has just left a wall.
        Shape before = after;
        const glm::dvec3 anchor = solid.placementAt(seconds + dt).center;
        before.center -= anchor - start.center;
        before.center += (start.turn - after.turn) * ((after.center - anchor) * after.turn);
        before.turn = start.turn;

        const size_t i = m_felt.size();
        m_felt.push_back(after);
        m_bodies.push_back(moving(solid, before, after, seconds + dt, mayEmit));
        const Shape& gridHas = feltBefore.empty() ? after : feltBefore[i];
        if (feltBefore.empty() || gridHas.center != after.center || gridHas.turn != after.turn ||
            !isSameMotion(bodiesBefore[i], m_bodies[i]) || hasJustMoved(bodiesBefore[i]))
            for (const Box& box : {bounds(gridHas), bounds(after)})
                m_swept = {glm::min(m_swept.min, box.min), glm::max(m_swept.max, box.max)};
    }
}

/// With the velocities that it has just after `seconds`, so that the water knows of a sudden start before it
/// is hit.
Body SolidList::moving(const Solid& solid, const Shape& before, const Shape& after, double seconds,
                       bool mayEmit) const
{
    const double moment = kMomentSteps * m_setup.settings.step;
    Body body = m_packer.pack(before, after);
    m_packer.addMotion(body, solid.placementAt(seconds),
                       solid.after(moment, m_setup.settings).placementAt(seconds + moment), moment);
    if (mayEmit && isAtWork(solid, seconds, m_setup))
        body.jet = vec4(solid.jet, 0);
    if (body.jet != vec4(0))
        body.mouth = vec4(glm::normalize(solid.jet), 0);
    body.velocity.w = body.velocity != vec4(0) || body.spin != vec4(0) || body.jet != vec4(0);
    return body;
}

void SolidList::followEdit(double seconds)
{
    std::vector<Solid> edited = solidsOf(m_setup);
    for (size_t i = 0; i < edited.size(); ++i) {
        if (auto* now = std::get_if<Prescribed>(&edited[i].driver)) {
            now->takeOver(std::get<Prescribed>(m_solids[i].driver), seconds);
        } else if (edited[i].role == Solid::Role::Paddle || edited[i].role == Solid::Role::Body) {
            edited[i].driver = m_solids[i].driver;
        }
    }
    m_solids = std::move(edited);
}

const Wavemaker* SolidList::wavemaker() const
{
    return m_setup.waves ? &std::get<Wavemaker>(m_solids[firstBody() + m_setup.scene.bodies.size()].driver)
                         : nullptr;
}

void SolidList::feelSurface(double rise, double seconds)
{
    for (Solid& solid : m_solids)
        if (auto* driver = std::get_if<Wavemaker>(&solid.driver))
            driver->feel(rise, seconds, m_setup.settings);
}

std::vector<Body> SolidList::drawn(double seconds) const
{
    std::vector<Body> list;
    for (const Solid& solid : m_solids)
        if (const Shape shape = solid.seenAt(seconds); solid.role != Solid::Role::Drain)
            list.push_back(m_packer.pack(shape, shape));
    return list;
}

std::vector<Mover> SolidList::driven(double seconds, double ahead, double span) const
{
    std::vector<Mover> movers;
    const double then = seconds + ahead;
    for (const Solid& solid : m_solids) {
        if (solid.role == Solid::Role::Body || solid.role == Solid::Role::Drain)
            continue;
        const Solid moved = solid.after(ahead, m_setup.settings);
        const Placement from = moved.placementAt(then),
                        to = moved.after(span, m_setup.settings).placementAt(then + span);
        movers.push_back(
            {solid.role == Solid::Role::Paddle ? moved.feltAt(then, m_setup) : moved.seenAt(then),
             from.center, 1 / span * Six{to.center - from.center, turnBetween(from.turn, to.turn)}});
    }
    return movers;
}

std::vector<Shape> SolidList::bodyShapes() const
{
    std::vector<Shape> shapes;
    for (const Solid& solid : std::span(m_solids).subspan(firstBody(), m_setup.scene.bodies.size()))
        shapes.push_back(solid.seenAt(0));
    return shapes;
}

std::vector<std::vector<glm::dvec3>> SolidList::linePaths() const
{
    std::vector<std::vector<glm::dvec3>> paths;
    for (const Line& line : m_setup.scene.lines) {
        const FreeBody& body = m_setup.scene.bodies[line.body];
        const Placement now = m_solids[firstBody() + line.body].placementAt(0);
        paths.push_back(pathOf(line, now.center + now.turn * ((line.at - body.center) * body.shape.turn)));
    }
    return paths;
}

double SolidList::topSpeed() const
{
    double top = 0;
    for (const Solid& solid : m_solids)
        top = std::max(top, solid.topSpeed(m_seconds, m_setup.settings));
    return top;
}

/// A wavemaker's stroke, whether there is one or not, what it absorbs if it does, each obstacle's lag, and
/// then each one's lag in turning. An older state lacks those.
void SolidList::save(QDataStream& stream) const
{
    const Wavemaker paddle = wavemaker() ? *wavemaker() : Wavemaker{nullptr};
    stream << paddle.amplitude << paddle.angle;
    if (paddle.plan && paddle.plan->absorber)
        stream << paddle.absorbed.stroke << paddle.absorbed.speed << paddle.absorbed.surprise;
    for (const auto lag : {&Prescribed::lag, &Prescribed::turnLag})
        for (const Solid& solid : m_solids)
            if (const auto* driver = std::get_if<Prescribed>(&solid.driver))
                stream << (driver->*lag).x << (driver->*lag).y << (driver->*lag).z;
}

void SolidList::restore(QDataStream& stream, double seconds)
{
    Wavemaker paddle = wavemaker() ? *wavemaker() : Wavemaker{nullptr};
    stream >> paddle.amplitude >> paddle.angle;
    if (Absorber::State& absorbed = paddle.absorbed; paddle.plan && paddle.plan->absorber) {
        stream >> absorbed.stroke >> absorbed.speed >> absorbed.surprise;
        expect(stream, isPlausible(std::hypot(absorbed.stroke, absorbed.speed, absorbed.surprise)));
    }
    std::vector<Solid> restored = m_solids;
    const auto readLag = [&] {
        glm::dvec3 lag(0);
        stream >> lag.x >> lag.y >> lag.z;
        expect(stream, isPlausible(glm::length(lag)));
        return lag;
    };
    for (Solid& solid : restored) {
        if (auto* driver = std::get_if<Prescribed>(&solid.driver))
            driver->lag = readLag();
        else if (std::holds_alternative<Wavemaker>(solid.driver))
            solid.driver = paddle;
    }
    for (const bool hasTurns = !stream.atEnd(); Solid& solid : restored)
        if (auto* driver = std::get_if<Prescribed>(&solid.driver))
            driver->turnLag = hasTurns ? readLag() : glm::dvec3(0);
    if (!expect(stream, paddle.amplitude >= 0 && isPlausible(paddle.amplitude) && isPlausible(paddle.angle)))
        return;
    m_solids = std::move(restored);
    advance(seconds, 0, false);
}

} // namespace meniscus::tank
