#include "core/tank/bodies/body_state.h"

#include "core/model/state_stream.h"

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace meniscus::tank {
namespace {

/// Of all the angles that give a turn, those nearest to the last.
glm::dvec3 anglesOf(const glm::dmat3& turn, const glm::dvec3& last)
{
    constexpr double kHalfTurn = std::numbers::pi;
    const double level = std::hypot(turn[0].x, turn[0].z);
    // When its x axis is upright, the other two turns are about one line.
    const double yaw = level > 1e-7 ? std::atan2(-turn[0].z, turn[0].x) : last.y;
    const glm::dmat3 rest = turnAbout({0, -yaw, 0}) * turn;
    const glm::dvec3 one(std::atan2(rest[1].z, rest[2].z), yaw, std::atan2(rest[0].y, rest[0].x));
    const auto nearLast = [&](const glm::dvec3& angles) {
        return angles + 2 * kHalfTurn * glm::round((last - angles) / (2 * kHalfTurn)) + 0.0;
    };
    const glm::dvec3 first = nearLast(one);
    const glm::dvec3 second = nearLast({one.x + kHalfTurn, one.y + kHalfTurn, kHalfTurn - one.z});
    return glm::distance(first, last) <= glm::distance(second, last) ? first : second;
}

/// Calls `visit` with each number and flag, in the order of a checkpoint.
template <typename State, typename Visit>
void forEachPart(State& state, const Visit& visit)
{
    const auto vectors = [&](auto&... each) { ((visit(each.x), visit(each.y), visit(each.z)), ...); };
    const auto sixes = [&](auto&... each) { (vectors(each.linear, each.angular), ...); };
    auto& told = state.told;
    vectors(state.center, state.turn[0], state.turn[1], state.turn[2], state.angles, state.level, told.level);
    sixes(state.motion, state.owed, state.opening, state.reaction, told.predicted, told.unbalanced, told.lead,
          told.lift);
    sixes(state.hidden, told.hidden, told.ahead);
    for (auto& column : state.addedMass)
        sixes(column);
    visit(state.reactionLimit);
    visit(told.liftKind);
    for (auto* flag : {&state.isWet, &state.isBesideSolid, &told.isWet, &told.isHeld})
        visit(*flag);
}

template <typename AnyContact, typename Visit>
void forEachOfContact(AnyContact& contact, const Visit& visit)
{
    visit(contact.body);
    visit(contact.other);
    for (auto* vector : {&contact.touch.point, &contact.touch.normal, &contact.force})
        for (int axis = 0; axis < 3; ++axis)
            visit((*vector)[axis]);
}

} // namespace

BodyState::BodyState(const FreeBody& body) : center(body.center)
{
    told.isHeld = body.start > 0;
    motion = told.isHeld ? Six() : body.motion;
}

void BodyState::turnBy(const glm::dvec3& radians)
{
    if (radians == glm::dvec3(0))
        return;
    turn = glm::mat3_cast(glm::normalize(glm::quat_cast(turnAbout(radians) * turn)));
    angles = anglesOf(turn, angles);
}

glm::dvec3 BodyState::placeOf(const FreeBody& body, const glm::dvec3& point) const
{
    return center + turn * (point - body.center);
}

Mover BodyState::mover(const FreeBody& body, const Six& withMotion) const
{
    Mover placed{body.shape, center, withMotion};
    placed.shape.center = placeOf(body, body.shape.center);
    placed.shape.turn = turn * body.shape.turn;
    return placed;
}

Matrix6 massOf(const FreeBody& body, const glm::dmat3& turn)
{
    const glm::dmat3 inertia = turn * body.inertia * glm::transpose(turn);
    Matrix6 mass{};
    for (int axis = 0; axis < 3; ++axis) {
        mass[axis].linear[axis] = body.mass;
        mass[3 + axis].angular = inertia[axis];
    }
    return mass;
}

Matrix6 movingMassOf(const FreeBody& body, const glm::dmat3& turn, bool isWet)
{
    Matrix6 mass = massOf(body, turn);
    // It stands in for the body's own as far as that is lacking, so that a heavy one keeps its momentum.
    for (Six& column : mass)
        column = (isWet ? std::max(body.unresolvedMass / body.mass, 1.0) : 1) * column;
    return mass;
}

void BodyStates::save(QDataStream& stream) const
{
    const auto write = [&](const auto& part) { stream << part; };
    for (const BodyState& body : bodies)
        forEachPart(body, write);
    stream << quint32(contacts.size());
    for (const Contact& contact : contacts)
        forEachOfContact(contact, write);
}

void BodyStates::restore(QDataStream& stream)
{
    const auto read = [&](auto& part) {
        stream >> part;
        expect(stream, std::abs(double(part)) < 1e30);
    };
    for (BodyState& body : bodies) {
        forEachPart(body, read);
        expect(stream,
               isPlausible(glm::length(body.center)) && std::abs(glm::determinant(body.turn) - 1) < 1e-6);
    }
    contacts.clear();
    readEach(stream, [&] { forEachOfContact(contacts.emplace_back(), read); });
}

} // namespace meniscus::tank
