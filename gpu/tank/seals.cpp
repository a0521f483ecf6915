#include "gpu/tank/seals.h"

#include <bit>

namespace meniscus::tank {

bool Seals::isSuspected(const Tally& tally) const
{
    // A piston that can't move the water raises it a hundred times as much or more.
    constexpr float kLeastShare = 0.1F;
    const Params& params = m_context.params();
    return params.solidSpeed > 0 &&
           std::bit_cast<float>(tally.topRise) * params.dt / 2 > kLeastShare * params.solidSpeed;
}

std::vector<uint> Seals::survey()
{
    constexpr int kStages = 4;
    gpu::Device& device = m_context.device;
    if (m_stages.empty()) {
        m_totals = device.storage(3 * kWord * m_context.layout.fineLength);
        m_findings = device.storage(kWord * m_context.params().solidCount);
        const gpu::Bindings own{{"parents", device.storage(kWord * m_context.layout.fineLength)},
                                {"totals", m_totals},
                                {"findings", m_findings}};
        for (int stage = 0; stage < kStages; ++stage)
            m_stages.push_back(m_context.kernel("solids/seals", m_grid.blocks, m_grid.water, m_grid.pressures,
                                                m_cells, own, m_context.constants("stage", stage)));
    }
    gpu::Frame frame(device);
    frame.pass("seals");
    frame.fill(m_totals);
    frame.fill(m_findings);
    for (const gpu::Kernel& stage : m_stages)
        frame.dispatch(stage, m_context.groupsForList(kNearBlocks));
    const QByteArray& bytes = frame.read(m_findings);
    frame.submit();
    const auto findings = gpu::viewAs<uint>(bytes).first(m_context.params().solidCount);
    return {findings.begin(), findings.end()};
}

} // namespace meniscus::tank
