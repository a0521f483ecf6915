// Watches for water that is sealed in, with no way out for what a nozzle or a solid drives into it.
//
// Reads: the grid's blocks and water, and the cut cells, after a solve.
#pragma once

#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Seals
{
public:
    /// All three must outlive it.
    Seals(const Context& context, const MacGrid& grid, const CutCells& cells)
        : m_context(context), m_grid(grid), m_cells(cells)
    {
    }

    /// Whether the pressure has risen as it does in such water. A blow under a roof does that too.
    bool isSuspected(const Tally& tally) const;

    /// For each solid: kMouthIsSealed, kMouthIsVented and kSqueezes. It takes a frame of its own.
    std::vector<uint> survey();

private:
    const Context& m_context;
    const MacGrid& m_grid;
    const CutCells& m_cells;
    /// Most tanks never need these.
    gpu::Buffer m_totals;
    gpu::Buffer m_findings;
    std::vector<gpu::Kernel> m_stages;
};

} // namespace meniscus::tank
