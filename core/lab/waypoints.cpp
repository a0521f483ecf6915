#include "core/lab/waypoints.h"

namespace meniscus {

bool Waypoints::wants(qint64 steps, double workMs) const
{
    const auto isNear = [&](const Waypoint& kept) {
        return kept.steps() == steps || std::abs(kept.workMs - workMs) < std::max(m_gapMs, 10 * m_costMs);
    };
    return m_budget > 0 && std::ranges::none_of(m_spread, isNear);
}

void Waypoints::add(Waypoint waypoint)
{
    const auto next = std::ranges::upper_bound(m_spread, waypoint.steps(), {}, &Waypoint::steps);
    m_spread.insert(next, std::move(waypoint));
    fitBudget();
}

void Waypoints::halveBudget()
{
    m_budget = bytes() / 2;
    fitBudget();
}

void Waypoints::setNearby(Waypoint waypoint)
{
    m_nearby = std::move(waypoint);
    fitBudget();
}

void Waypoints::dropAfter(qint64 steps, qsizetype edits)
{
    const auto isLater = [&](const Waypoint& kept) { return kept.steps() > steps || kept.edits > edits; };
    std::erase_if(m_spread, isLater);
    if (m_nearby && isLater(*m_nearby))
        m_nearby.reset();
}

const Waypoint* Waypoints::before(qint64 steps) const
{
    const auto next = std::ranges::upper_bound(m_spread, steps, {}, &Waypoint::steps);
    const Waypoint* found = next == m_spread.begin() ? nullptr : &next[-1];
    if (m_nearby && m_nearby->steps() <= steps && (!found || m_nearby->steps() > found->steps()))
        return &*m_nearby;
    return found;
}

qint64 Waypoints::bytes() const
{
    qint64 sum = m_nearby ? m_nearby->state.bytes : 0;
    for (const Waypoint& kept : m_spread)
        sum += kept.state.bytes;
    return sum;
}

void Waypoints::fitBudget()
{
    while (m_spread.size() > 2 && (m_spread.size() > kMost || bytes() > m_budget)) {
        const auto gapWithout = [&](size_t i) { return m_spread[i + 1].workMs - m_spread[i - 1].workMs; };
        size_t least = 1;
        for (size_t i = 2; i + 1 < m_spread.size(); ++i)
            least = gapWithout(i) < gapWithout(least) ? i : least;
        m_gapMs = std::max(m_gapMs, gapWithout(least) / 2);
        m_spread.erase(m_spread.begin() + std::ptrdiff_t(least));
    }
    if (bytes() > m_budget)
        m_nearby.reset();
    // The start goes first, as the preset gives it again.
    while (bytes() > m_budget) {
        m_gapMs = std::max(m_gapMs, m_spread.back().workMs / 2);
        m_spread.erase(m_spread.begin());
        m_budget = m_spread.empty() ? 0 : m_budget;
    }
}

} // namespace meniscus
