#include "core/profile/substep_count.h"

namespace meniscus {

void SubstepCounts::add(const Pass& pass, int count)
{
    const auto found = std::ranges::find(passes, pass, &OfPass::pass);
    if (found == passes.end())
        passes.push_back({pass, count});
    else
        found->count += count;
}

void SubstepCounts::add(const SubstepCounts& other)
{
    all += other.all;
    for (const auto& [pass, count] : other.passes)
        add(pass, count);
}

int SubstepCounts::of(const Pass& pass) const
{
    const auto found = std::ranges::find(passes, pass, &OfPass::pass);
    return found == passes.end() ? 0 : found->count;
}

SubstepCounts SubstepCounter::count(const PassCosts& piece, bool beginsStep)
{
    const std::vector<PassCost>& costs = piece.list();
    SubstepCounts counts;
    if (beginsStep || m_passes.empty() || (!costs.empty() && costs.front().pass == m_passes.front())) {
        m_passes.clear();
        counts.all = 1;
    }
    for (const PassCost& cost : costs) {
        if (std::ranges::find(m_passes, cost.pass) == m_passes.end()) {
            m_passes.push_back(cost.pass);
            counts.add(cost.pass, 1);
        }
    }
    return counts;
}

} // namespace meniscus
