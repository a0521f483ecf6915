// Watches for water that is sealed in, with no way out for what a nozzle or a solid drives into it.
//
// Reads:  the grid's blocks and water, and the cut cells.
// Writes: the right-hand side of the pressure solve, in a tank with thin walls.
#pragma once

#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Seals
{
public:
    /// The context and the memory must outlive it.
    Seals(const Context& context, Memory& memory, const MacGrid& grid, const CutCells& cells,
          const gpu::Buffer& convergence);

    /// A tank with thin walls has these from the start.
    static gpu::Bindings scratchIn(Memory& memory);

    /// Before the solve: takes from sealed water what the steps of thin walls would add to it.
    void balance(gpu::Frame& frame) const;

    /// Whether the pressure has risen as it does in such water. A blow under a roof does that too.
    bool isSuspected(const Tally& tally) const;

    /// For each solid: kMouthIsSealed, kMouthIsVented and kSqueezes. It takes a frame of its own.
    std::vector<uint> survey();

private:
    /// The stages that end in a report, or in the balance.
    std::vector<gpu::Kernel> kernelsUpTo(int last);

    const Context& m_context;
    Memory& m_memory;
    gpu::Bindings m_buffers; ///< its own are added once they are needed, which in most tanks is never
    gpu::Buffer m_findings;
    std::vector<gpu::Kernel> m_balance;
    std::vector<gpu::Kernel> m_survey;
};

} // namespace meniscus::tank
