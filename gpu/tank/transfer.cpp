#include "gpu/tank/transfer.h"

namespace meniscus::tank {
namespace {

/// With no sort to copy them back, the particles move where they are.
gpu::Bindings inPlace(const Fields& fields)
{
    gpu::Bindings bindings;
    for (const Stream& stream : particleStreams(fields.scheme))
        bindings[stream.moved] = fields.buffers[stream.sorted];
    return bindings;
}

std::vector<gpu::Buffer> gatheredStreams(const Fields& fields, bool sorts)
{
    std::vector<gpu::Buffer> buffers;
    for (const Stream& stream : particleStreams(fields.scheme))
        buffers.push_back(fields.buffers[sorts ? stream.moved : stream.sorted]);
    return buffers;
}

} // namespace

Transfer::Transfer(Fields& fields, Scatter path, bool needsOldPlaces)
    : m_fields(fields),
      m_isTiled(path == Scatter::Tiled),
      m_sort(m_isTiled || needsOldPlaces ? std::make_unique<Sort>(fields) : nullptr),
      m_emitter(fields, gatheredStreams(fields, m_sort != nullptr)),
      m_gather(fields.schemeKernel(m_isTiled ? "transfer/gather_tiled" : "transfer/gather_simple",
                                   m_sort ? gpu::Bindings() : inPlace(fields))),
      m_scatter(fields.schemeKernel(m_isTiled ? "transfer/scatter_tiled" : "transfer/scatter_simple",
                                    {{"followsSort", fields.constants(m_sort != nullptr)}})),
      m_normalize(fields.schemeKernel("transfer/normalize"))
{
}

void Transfer::adoptParticles(gpu::Frame& frame) const
{
    frame.fill(m_fields.buffers["nearness"], kNearBlock); // the water may have been anywhere
    if (m_sort)
        for (const Stream& stream : particleStreams(m_fields.scheme))
            frame.copy(m_fields.buffers[stream.sorted], m_fields.buffers[stream.moved]);
    sort(frame);
}

void Transfer::gather(gpu::Frame& frame) const
{
    frame.pass("gather");
    frame.dispatch(m_gather, groups());
}

void Transfer::sort(gpu::Frame& frame) const
{
    if (m_sort)
        m_sort->record(frame);
}

void Transfer::scatter(gpu::Frame& frame) const
{
    frame.pass("scatter");
    frame.dispatch(m_scatter, groups());
    frame.dispatch(m_listBlocks, gpu::groupsFor(countOf(m_fields.layout.fine().blocks), kGroupSize));
    frame.dispatch(m_normalize, m_fields.groupsForList(kNearBlocks));
}

void Transfer::findPresentVelocities(gpu::Frame& frame) const
{
    frame.pass("metrics");
    frame.dispatch(m_present, gpu::groupsFor(m_fields.particleCount(), kParticlesPerGroup));
}

qint64 Transfer::groups() const
{
    return m_isTiled ? m_fields.groupsForList(kOccupiedTiles) : m_fields.groupsForParticles();
}

} // namespace meniscus::tank
