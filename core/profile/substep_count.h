// Counts substeps from the passes that the pieces of a step report.
#pragma once

#include "core/profile/pass_costs.h"

namespace meniscus {

struct SubstepCounts
{
    struct OfPass
    {
        Pass pass;
        int count = 0;
    };

    void add(const Pass& pass, int count);
    void add(const SubstepCounts& other);
    int of(const Pass& pass) const;

    int all = 0;
    std::vector<OfPass> passes{}; ///< in how many of them each has run
};

/// A piece that opens with the first pass of its step begins a substep. Any other goes on with one, as where
/// a solve takes several pieces.
class SubstepCounter
{
public:
    /// What this piece adds. It must be given every piece.
    SubstepCounts count(const PassCosts& piece, bool beginsStep);

private:
    std::vector<Pass> m_passes; ///< of the substep so far
};

} // namespace meniscus
