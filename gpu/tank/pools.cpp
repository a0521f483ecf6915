#include "gpu/tank/pools.h"

namespace meniscus::tank {

Pools::Pools(const Context& context, Memory& memory, const Setup& setup, gpu::Bindings buffers)
    : m_context(context), m_setup(setup)
{
    const gpu::Bindings scratch = scratchIn(memory, setup);
    if (scratch.isEmpty())
        return;
    buffers.insert(scratch);
    for (const int stage : {kLabelStage, kJoinStage, kSumStage})
        m_overWater.push_back(context.kernel("measure/pools", buffers, context.constants("stage", stage)));
    if (samples(setup.scene.probes, Sampler::Shore))
        m_overWater.push_back(context.kernel("measure/runup_probes", buffers));
    if (samples(setup.scene.probes, Sampler::Surface))
        m_elevations = context.kernel("measure/elevation_probes", buffers);
}

gpu::Bindings Pools::scratchIn(Memory& memory, const Setup& setup)
{
    if (!samples(setup.scene.probes, Sampler::Shore) && !samples(setup.scene.probes, Sampler::Surface))
        return {};
    return {{"parents", memory.perCell()}, {"poolSizes", memory.perCell()}};
}

void Pools::measure(gpu::Frame& frame) const
{
    for (const gpu::Kernel& kernel : m_overWater)
        frame.dispatch(kernel, m_context.groupsForNearCells());
    if (m_elevations)
        frame.dispatch(*m_elevations, std::ssize(m_setup.scene.probes));
}

} // namespace meniscus::tank
