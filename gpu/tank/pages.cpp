#include "gpu/tank/pages.h"

#include "core/error.h"
#include "core/text.h"

#include <ranges>

namespace meniscus::tank {
namespace {

/// Few blocks wait in a substep, and each group ends in an atomic on one word.
constexpr qint64 kFurnishingGroups = 128;
/// Water spreads by less than this share of its pages in a step.
constexpr qint64 kReserveDivisor = 32;
/// The rest of the device's memory is left for a step in which it spreads by more.
constexpr double kPlannedShare = 0.95;

} // namespace

Pages::Pages(Context& context, const Memory& memory, const Particles& particles, MacGrid& grid,
             CutCells& cells)
    : m_context(context),
      m_memory(memory),
      m_blocks(grid.blocks),
      m_share(context.kernel("pages/share", grid.flow, grid.water, grid.pressures, cells)),
      m_list(context.kernel("pages/list_blocks", particles, grid.blocks, cells)),
      m_furnish(context.kernel("pages/furnish", grid.blocks, grid.flow, grid.water, grid.pressures, cells))
{
}

void Pages::install(const PageTable& table)
{
    const qint64 opened = table.length() / kBlockCells;
    growTo(opened, 1);

    // Each block waits for its page, and the list of free ones is in such an order that it gets that.
    std::vector<uint> fresh, entries(table.firstCells.size());
    std::vector<bool> isTaken(opened);
    for (size_t block = 0; block < entries.size(); ++block) {
        isTaken[table.firstCells[block] / kBlockCells] = true;
        entries[block] = uint(fresh.size());
        if (table.hasOwnPage(block))
            fresh.push_back(uint(block));
    }
    std::vector<int> free;
    for (int page = kSharedPages; page < opened; ++page)
        if (!isTaken[page])
            free.push_back(page * kBlockCells);
    for (const uint block : fresh | std::views::reverse)
        free.push_back(table.firstCells[block]);

    gpu::Device& device = m_context.device;
    device.upload(m_context.pageTable(), gpu::bytesOfAll(PageTable(table.grid).firstCells));
    device.upload(m_blocks.fresh, gpu::bytesOfAll(fresh));
    device.upload(m_blocks.freshEntries, gpu::bytesOfAll(entries));
    device.upload(m_blocks.freePages, gpu::bytesOfAll(free));
    State state{};
    state.openedPages = uint(opened);
    state.listSizes[kFreshBlocks] = uint(fresh.size());
    state.listSizes[kFreePages] = uint(free.size());
    m_context.setState(state);

    gpu::Frame frame(device, gpu::Frame::Route::Stream);
    frame.pass("adopt");
    m_memory.clear(frame);
    frame.dispatch(m_share, kSharedPages);
    furnish(frame);
    m_context.finish(frame);
}

void Pages::listBlocks(gpu::Frame& frame) const
{
    frame.dispatch(m_list, gpu::groupsFor(m_context.layout().blocks(), kGroupSize));
}

void Pages::furnish(gpu::Frame& frame) const
{
    frame.dispatch(m_furnish, m_context.device.isSoftware() ? 2 : kFurnishingGroups);
}

uint Pages::grant()
{
    if (!areAwaited())
        return 0;
    State state = m_context.state();
    growTo(inUse() + state.listSizes[kFreshBlocks], 1);
    const uint purpose = std::exchange(state.awaited, 0);
    m_context.setState(state);
    return purpose;
}

void Pages::keepReserve()
{
    growTo(std::min(inUse() + inUse() / kReserveDivisor, mostPages(m_context.layout().fine().cells)),
           kPlannedShare);
}

qint64 Pages::inUse() const
{
    return m_context.state().openedPages - m_context.state().listSizes[kFreePages];
}

void Pages::growTo(qint64 wanted, double shareOfMemory)
{
    const GridLayout& layout = m_context.layout();
    if (wanted <= layout.pages())
        return;
    const gpu::Device& device = m_context.device;
    const auto budget = double(device.memoryBudget());
    const auto within = [&](double share) {
        return m_memory.pagesWithin(qint64(share * budget) - device.allocatedBytes());
    };
    if (wanted > within(shareOfMemory))
        throw runFailed(
            QString("The water has spread over more of the tank than %1 has memory for, which is %2. "
                    "Raise grid.cell_size, or use a device with more memory.")
                .arg(device.name(), dataSize(budget)));
    const qint64 lengthBefore = layout.fineLength;
    m_context.setPages(
        std::max(wanted, std::min(roomForPages(wanted, layout.fine().cells), within(kPlannedShare))));
    m_memory.grow(lengthBefore);
}

PageTable pageTableOf(const Context& context)
{
    PageTable table(context.layout().fine());
    const QByteArray bytes =
        gpu::download(context.device, context.pageTable(), kWord * context.layout().blocks());
    std::ranges::copy(gpu::viewAs<int>(bytes), table.firstCells.begin());
    return table;
}

} // namespace meniscus::tank
