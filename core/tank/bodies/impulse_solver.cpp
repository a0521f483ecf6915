#include "core/tank/bodies/impulse_solver.h"

#include <algorithm>

namespace meniscus::tank {

ImpulseSolver::Row ImpulseSolver::rowOf(const std::array<int, 2>& members,
                                        const std::array<Six, 2>& directions) const
{
    Row row{members, directions};
    for (int end = 0; end < 2 && members[end] >= 0; ++end) {
        row.responses[end] = m_members[members[end]].mobility * directions[end];
        row.mobility += dot(directions[end], row.responses[end]);
    }
    return row;
}

void ImpulseSolver::add(const Tie& tie)
{
    m_ties.push_back({tie, rowOf({tie.member, -1}, {tie.direction, {}})});
}

void ImpulseSolver::add(const Stop& stop)
{
    // The first way across lies in the plane of a slice.
    const glm::dvec3 across = glm::normalize(
        glm::cross(stop.normal, std::abs(stop.normal.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0)));
    const glm::dmat3 ways(stop.normal, across, glm::cross(stop.normal, across));
    StopRows added{{}, stop.friction};
    for (int i = 0; i < 3; ++i) {
        added.rows[i] =
            rowOf({stop.member, stop.other},
                  {actingAt(stop.point - m_members[stop.member].center, ways[i]),
                   stop.other < 0 ? Six() : actingAt(stop.point - m_members[stop.other].center, -ways[i])});
        added.rows[i].offset = -glm::dot(stop.groundVelocity, ways[i]) - (i == 0 ? stop.parting : 0);
    }
    // Where locked freedoms leave it next to no way to yield, it would take an endless impulse.
    double scale = 0;
    for (const Row& row : added.rows)
        scale += row.mobility;
    for (int i = 0; i < 3; ++i) {
        Row& row = added.rows[i];
        row.mobility =
            row.mobility > 1e-6 * scale && (i == 0 || added.rows[0].mobility > 0) ? row.mobility : 0;
        if (row.mobility > 0)
            give(row, glm::dot(stop.guess, ways[i]));
    }
    m_stops.push_back(added);
}

glm::dvec3 ImpulseSolver::impulseOfStop(size_t index) const
{
    glm::dvec3 impulse(0);
    for (const Row& row : m_stops[index].rows)
        impulse += row.impulse * row.directions[0].linear;
    return impulse;
}

double ImpulseSolver::speedOf(const Row& row) const
{
    double speed = row.offset;
    for (int end = 0; end < 2 && row.members[end] >= 0; ++end)
        speed += dot(row.directions[end], m_members[row.members[end]].motion);
    return speed;
}

double ImpulseSolver::give(Row& row, double impulse)
{
    const double change = impulse - std::exchange(row.impulse, impulse);
    for (int end = 0; end < 2 && row.members[end] >= 0 && change != 0; ++end)
        m_members[row.members[end]].motion += change * row.responses[end];
    return std::abs(change) * row.mobility;
}

double ImpulseSolver::relax(TieRow& tie)
{
    const auto& [given, row] = tie;
    const double change =
        (given.rest - given.gain * speedOf(row) - row.impulse) / (1 + given.gain * row.mobility);
    return give(tie.row, std::clamp(row.impulse + change, given.least, given.most));
}

double ImpulseSolver::relax(StopRows& stop)
{
    auto& [normal, first, second] = stop.rows;
    if (normal.mobility == 0)
        return 0;
    const double change = give(normal, std::max(normal.impulse - speedOf(normal) / normal.mobility, 0.0));
    if (normal.impulse == 0 && first.impulse == 0 && second.impulse == 0)
        return change;
    // One step length for both ways, so that sliding friction comes to oppose the slip.
    const glm::dvec2 slip(first.mobility > 0 ? speedOf(first) : 0, second.mobility > 0 ? speedOf(second) : 0);
    glm::dvec2 friction = glm::dvec2(first.impulse, second.impulse) -
                          slip / std::max({first.mobility, second.mobility, 1e-300});
    friction *= std::min(stop.friction * normal.impulse / std::max(glm::length(friction), 1e-300), 1.0);
    return std::max({change, give(first, friction.x), give(second, friction.y)});
}

void ImpulseSolver::solve(double tolerance)
{
    // A heap gets few rounds, and goes on from there in the next substep. A few bodies are solved outright.
    constexpr int kLeastRounds = 8;
    constexpr int kRelaxations = 1000;
    std::vector<int> lastStirred(m_members.size() + 1, 0); // the first is for no member
    int relaxed = 0;
    for (int round = 1; round <= kLeastRounds || relaxed < kRelaxations; ++round) {
        const int before = relaxed;
        const auto visit = [&](const Row& row, auto& constraint) {
            if (std::max(lastStirred[row.members[0] + 1], lastStirred[row.members[1] + 1]) < round - 1)
                return;
            ++relaxed;
            if (relax(constraint) > tolerance)
                for (int end = 0; end < 2 && row.members[end] >= 0; ++end)
                    lastStirred[row.members[end] + 1] = round;
        };
        for (TieRow& tie : m_ties)
            visit(tie.row, tie);
        for (StopRows& stop : m_stops)
            visit(stop.rows[0], stop);
        if (relaxed == before)
            break;
    }
    const auto count = [&](const Row& row) {
        for (int end = 0; end < 2 && row.members[end] >= 0; ++end)
            m_members[row.members[end]].impulse += row.impulse * row.directions[end];
    };
    for (const TieRow& tie : m_ties)
        count(tie.row);
    for (const StopRows& stop : m_stops)
        std::ranges::for_each(stop.rows, count);
}

} // namespace meniscus::tank
