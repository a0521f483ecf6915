#include "gpu/tank/seals.h"

#include <rhi/qrhi.h>

#include <bit>

namespace meniscus::tank {

Seals::Seals(const Context& context, Memory& memory, const MacGrid& grid, const CutCells& cells,
             const gpu::Buffer& convergence)
    : m_context(context),
      m_memory(memory),
      m_buffers(
          context.bind(grid.blocks, grid.water, grid.pressures, cells, named("convergence", convergence))),
      m_findings(context.device.storage(kWord * (cells.bodies->size() / qint64(sizeof(Body)) + 1)))
{
    if (context.features & kThinWalls)
        m_balance = kernelsUpTo(kBalanceStage);
}

gpu::Bindings Seals::scratchIn(Memory& memory)
{
    return {{"parents", memory.perCell()}, {"totals", memory.perCell(sizeof(ivec4))}};
}

std::vector<gpu::Kernel> Seals::kernelsUpTo(int last)
{
    if (!m_buffers.contains("parents"))
        m_buffers.insert(scratchIn(m_memory));
    std::vector<gpu::Kernel> kernels;
    for (const int stage : {kLabelStage, kJoinStage, kSumStage, last})
        kernels.push_back(m_context.kernel("solids/seals", m_buffers, named("findings", m_findings),
                                           m_context.constants("stage", stage, last == kReportStage)));
    return kernels;
}

void Seals::balance(gpu::Frame& frame) const
{
    if (m_context.params().solveKind != kWeighingSolve)
        for (const gpu::Kernel& stage : m_balance)
            frame.dispatch(stage, m_context.groupsForList(kNearBlocks));
}

bool Seals::isSuspected(const Tally& tally) const
{
    // Water that is driven into a sealed space raises it by hundreds of times the speed that drives it, and a
    // blow by a few times the water's. But a tank that is full to the lid has a firm tie in its highest
    // corner.
    constexpr float kBeyondBlow = 8;
    constexpr float kAtFirmTie = 0.1F;
    const Params& params = m_context.params();
    const float driving = std::max(params.solidSpeed, params.inletSpeed);
    const float least = tally.liquidCells == countOf(params.levels[0].cells)
                            ? kAtFirmTie * driving
                            : kBeyondBlow * std::max(driving, std::bit_cast<float>(tally.topSpeed));
    return driving > 0 && std::bit_cast<float>(tally.topRise) * params.dt / 2 > least;
}

std::vector<uint> Seals::survey()
{
    if (m_survey.empty())
        m_survey = kernelsUpTo(kReportStage);
    gpu::Frame frame(m_context.device);
    frame.pass("seals");
    frame.fill(m_findings);
    for (const gpu::Kernel& stage : m_survey)
        frame.dispatch(stage, m_context.groupsForList(kNearBlocks));
    const QByteArray& bytes = frame.read(m_findings);
    frame.submit();
    const auto findings = gpu::viewAs<uint>(bytes).first(m_context.params().solidCount + 1);
    return {findings.begin(), findings.end()};
}

} // namespace meniscus::tank
