#include "core/tank/bodies/impulse_solver.h"

#include <algorithm>
#include <numeric>

namespace meniscus::tank {

void ImpulseSolver::add(const Tie& tie)
{
    m_ties.push_back(tie);
    m_links.push_back({{tie.member, -1}});
}

void ImpulseSolver::add(const Stop& stop)
{
    // The first way across lies in the plane of a slice.
    const glm::dvec3 across = glm::normalize(
        glm::cross(stop.normal, std::abs(stop.normal.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0)));
    const glm::dmat3 ways(stop.normal, across, glm::cross(stop.normal, across));
    m_links.push_back(
        {{stop.member, stop.other},
         ways,
         {stop.point - m_members[stop.member].center, stop.point - m_members[std::max(stop.other, 0)].center},
         -stop.groundVelocity * ways - glm::dvec3(stop.parting, 0, 0),
         stop.friction});
    if (stop.guess != glm::dvec3(0))
        give(m_links.size() - 1, stop.guess * ways);
}

glm::dvec3 ImpulseSolver::impulseOfStop(size_t index) const
{
    const Link& link = m_links[m_ties.size() + index];
    return link.ways * link.impulse;
}

Six ImpulseSolver::impulseOn(size_t link, int end, const glm::dvec3& impulse) const
{
    if (link < m_ties.size())
        return impulse.x * m_ties[link].direction;
    return actingAt(m_links[link].arms[end], m_links[link].ways * (end == 0 ? impulse : -impulse));
}

void ImpulseSolver::give(size_t link, const glm::dvec3& change)
{
    m_links[link].impulse += change;
    for (int end = 0; end < 2 && m_links[link].members[end] >= 0; ++end) {
        Member& member = m_members[m_links[link].members[end]];
        const Six impulse = impulseOn(link, end, change);
        member.impulse += impulse;
        member.motion += member.mobility * impulse;
    }
}

const glm::dmat3& ImpulseSolver::mobilityOf(size_t link)
{
    std::optional<glm::dmat3>& known = m_links[link].mobility;
    if (known)
        return *known;
    glm::dmat3& mobility = known.emplace(0);
    for (int end = 0; end < 2 && m_links[link].members[end] >= 0; ++end) {
        std::array<Six, 3> units;
        for (int way = 0; way < 3; ++way)
            units[way] = impulseOn(link, end, glm::dmat3(1)[way]);
        for (int way = 0; way < 3; ++way) {
            const Six response = m_members[m_links[link].members[end]].mobility * units[way];
            mobility[way] +=
                glm::dvec3(dot(units[0], response), dot(units[1], response), dot(units[2], response));
        }
    }
    return mobility;
}

glm::dvec3 ImpulseSolver::changeOfTie(size_t link)
{
    const Tie& tie = m_ties[link];
    const double impulse = m_links[link].impulse.x;
    const double lacking = tie.rest - tie.gain * dot(tie.direction, m_members[tie.member].motion) - impulse;
    return {std::clamp(impulse + lacking / (1 + tie.gain * mobilityOf(link)[0][0]), tie.least, tie.most) -
                impulse,
            0, 0};
}

glm::dvec3 ImpulseSolver::changeOfStop(size_t link)
{
    const Link& stop = m_links[link];
    glm::dvec3 velocity(0);
    for (int end = 0; end < 2 && stop.members[end] >= 0; ++end) {
        const Six& motion = m_members[stop.members[end]].motion;
        velocity += (1.0 - 2 * end) * (motion.linear + glm::cross(motion.angular, stop.arms[end]));
    }
    glm::dvec3 speeds = velocity * stop.ways + stop.offset;
    if (speeds.x >= 0 && stop.impulse == glm::dvec3(0))
        return glm::dvec3(0);
    // Where locked freedoms leave it next to no way to yield, it would take an endless impulse.
    const glm::dmat3& mobility = mobilityOf(link);
    const double least = 1e-6 * (mobility[0][0] + mobility[1][1] + mobility[2][2]);
    if (mobility[0][0] <= least)
        return -stop.impulse;
    const double normal = std::max(stop.impulse.x - speeds.x / mobility[0][0], 0.0);
    speeds += mobility[0] * (normal - stop.impulse.x);
    // One step length for both ways, so that sliding friction comes to oppose the slip.
    const double stiffest = std::max(mobility[1][1], mobility[2][2]) + std::abs(mobility[1][2]);
    const auto across = [&](int way) {
        return mobility[way][way] > least ? stop.impulse[way] - speeds[way] / stiffest : 0;
    };
    const glm::dvec2 friction(across(1), across(2));
    const double size = glm::length(friction);
    return glm::dvec3(normal,
                      size > stop.friction * normal ? friction * (stop.friction * normal / size) : friction) -
           stop.impulse;
}

bool ImpulseSolver::sweep(Island& island, bool isLast)
{
    constexpr double kEnough = 0.002; // of what the first sweep found
    double squares = 0, most = 0;
    for (const size_t link : island.links) {
        const glm::dvec3 change = link < m_ties.size() ? changeOfTie(link) : changeOfStop(link);
        m_links[link].change = change;
        if (change == glm::dvec3(0))
            continue;
        give(link, change);
        const glm::dvec3 speeds = mobilityOf(link) * change;
        squares += glm::dot(change, speeds);
        most = std::max(most, glm::dot(speeds, speeds));
    }
    if (island.lastSquares == 0)
        island.tolerance = std::max(island.tolerance, kEnough * std::sqrt(most));
    if (isLast || !(std::sqrt(most) > island.tolerance))
        return false;
    const double kept = squares < island.lastSquares ? squares / island.lastSquares : 0;
    island.lastSquares = squares;
    for (const size_t link : island.links) {
        glm::dvec3& heading = m_links[link].heading;
        heading *= kept;
        if (heading != glm::dvec3(0))
            give(link, heading);
        heading += m_links[link].change;
    }
    return true;
}

std::vector<ImpulseSolver::Island> ImpulseSolver::findIslands(double tolerance) const
{
    std::vector<int> parents(m_members.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto rootOf = [&](int member) {
        while (parents[member] != member)
            member = parents[member] = parents[parents[member]];
        return member;
    };
    for (const Link& link : m_links)
        if (link.members[1] >= 0)
            parents[rootOf(link.members[0])] = rootOf(link.members[1]);
    std::vector<Island> islands(m_members.size(), {{}, tolerance});
    for (size_t link = 0; link < m_links.size(); ++link)
        islands[rootOf(m_links[link].members[0])].links.push_back(link);
    return islands;
}

void ImpulseSolver::solve(double tolerance)
{
    // A heap gets few sweeps, and goes on from there in the next kick. A few bodies are solved outright.
    constexpr int kLeastSweeps = 8;
    constexpr size_t kLinksToSweep = 6000;
    std::vector<Island> islands = findIslands(tolerance);
    size_t swept = 0;
    for (int round = 1; !islands.empty(); ++round) {
        const bool isLast = round >= kLeastSweeps && swept > kLinksToSweep;
        size_t left = 0;
        for (Island& island : islands) {
            swept += island.links.size();
            if (sweep(island, isLast))
                std::swap(islands[left++], island);
        }
        islands.resize(left);
    }
}

} // namespace meniscus::tank
