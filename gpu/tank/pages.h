// Gives the blocks near water and solids their pages, and makes room for more as the water spreads.
//
// Reads:  the tiles' starts, and the solids near each block.
// Writes: the grid's blocks, the page table, and the fields of fresh pages.
#pragma once

#include "core/tank/page_table.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Pages
{
public:
    /// The context and the memory must outlive it.
    Pages(Context& context, const Memory& memory, const Particles& particles, MacGrid& grid, CutCells& cells);

    /// Makes the whole grid blank, with these pages. The context must have been told the settings.
    void install(const PageTable& table);

    /// After the sort: lists the blocks near the water, and those that wait for a page.
    void listBlocks(gpu::Frame& frame) const;
    /// Gives them theirs. If there are too few, the substep waits.
    void furnish(gpu::Frame& frame) const;

    bool areAwaited() const { return m_context.state().awaited >= kPagesForWater; }
    /// Makes the room that the last frame lacked, and returns its State::awaited, or 0 if it lacked none.
    uint grant();
    /// Between steps, keeps enough in hand for the next. If the device has too little, it throws and changes
    /// nothing.
    void keepReserve();

private:
    qint64 inUse() const;
    void growTo(qint64 wanted, double shareOfMemory);

    Context& m_context;
    const Memory& m_memory;
    MacGrid::Blocks m_blocks;
    gpu::Kernel m_share, m_list, m_furnish;
};

/// As the last frame left it.
PageTable pageTableOf(const Context& context);

} // namespace meniscus::tank
