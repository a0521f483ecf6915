#include "gpu/device/frame.h"

#include "core/error.h"

#include <rhi/qrhi.h>

namespace meniscus::gpu {
namespace {

void requireSuccess(QRhi::FrameOpResult result, const Device& device)
{
    if (result != QRhi::FrameOpSuccess || device.isLost())
        throw runFailed(device.name() + " was lost. Its driver may have been reset, or it ran out of memory: "
                                        "try again, with a smaller size if it recurs.");
}

} // namespace

Frame::Frame(Device& device) : m_device(device)
{
    m_recording.start();
    if (device.rhi().isRecordingFrame() && device.isLost()) // Qt never ends the frame that lost it
        requireSuccess(QRhi::FrameOpDeviceLost, device);
    if (device.rhi().isRecordingFrame())
        throw runFailed("A frame was started inside another. This is a fault in Meniscus.");
    requireSuccess(device.rhi().beginOffscreenFrame(&m_commands), device);
    m_mustEnd = true;
}

Frame::Frame(Device& device, QRhiCommandBuffer& commands) : m_device(device), m_commands(&commands)
{
    m_recording.start();
}

Frame::~Frame()
{
    // There is something left to do only if an error cut the recording short.
    endStretch();
    if (m_reads)
        m_reads->release();
    if (m_mustEnd)
        m_device.rhi().endOffscreenFrame();
}

void Frame::pass(const char* name)
{
    endStretch();
    if (const auto uploads = m_device.takeUploads(); !uploads.empty()) {
        QRhiResourceUpdateBatch* batch = m_device.rhi().nextResourceUpdateBatch();
        for (const auto& [buffer, content] : uploads)
            batch->uploadStaticBuffer(buffer.get(), 0, content);
        transfer(*batch, uploads.size());
    }
    markBoundary();
    m_passes.push_back(name);
}

void Frame::dispatch(const Kernel& kernel, qint64 groups)
{
    if (groups <= 0)
        return;
    const qint64 rows = groupsFor(groups, m_device.limits().groupsAlongAxis);
    const qint64 columns = groupsFor(groups, rows);
    if (const VulkanCompute::Binding* native = kernel.native()) {
        if (!m_computingNatively) {
            endStretch();
            m_device.compute().begin(*m_commands);
            m_computingNatively = true;
        }
        m_device.compute().dispatch(*native, quint32(columns), quint32(rows));
        return;
    }
    if (!m_computing) {
        endStretch();
        m_commands->beginComputePass();
        m_computing = true;
    }
    m_commands->setComputePipeline(&kernel.pipeline());
    m_commands->setShaderResources(&kernel.bindings());
    m_commands->dispatch(int(columns), int(rows), 1);
}

void Frame::fill(const Buffer& buffer, quint32 word)
{
    endStretch();
    m_device.backend().fill(*m_commands, *buffer, word);
}

void Frame::copy(const Buffer& from, const Buffer& to)
{
    endStretch();
    m_device.backend().copy(*m_commands, *from, *to);
}

void Frame::upload(QRhiTexture& texture, const QImage& image)
{
    endStretch();
    QRhiResourceUpdateBatch* batch = m_device.rhi().nextResourceUpdateBatch();
    batch->uploadTexture(&texture, image);
    if (texture.flags().testFlag(QRhiTexture::UsedWithGenerateMips))
        batch->generateMips(&texture);
    transfer(*batch, 1);
}

void Frame::beginDrawing(QRhiRenderTarget& target, const QColor& background)
{
    endStretch();
    m_commands->beginPass(&target, background, {1, 0});
    m_target = &target;
}

void Frame::draw(Drawing& drawing, qint64 vertices, qint64 instances)
{
    if (vertices <= 0 || instances <= 0)
        return;
    const QSizeF size = m_target->pixelSize();
    m_commands->setGraphicsPipeline(&drawing.pipelineFor(*m_target));
    m_commands->setViewport({0, 0, float(size.width()), float(size.height())});
    m_commands->setShaderResources(&drawing.bindings());
    m_commands->draw(quint32(vertices), quint32(instances));
}

void Frame::present(QRhiTexture& picture, QRhiRenderTarget& target, const QPoint& origin,
                    const QColor& background)
{
    if (picture.pixelSize() != target.pixelSize())
        beginDrawing(target, background);
    endStretch();
    QRhiTextureCopyDescription place;
    place.setDestinationTopLeft(origin);
    QRhiResourceUpdateBatch* batch = m_device.rhi().nextResourceUpdateBatch();
    batch->copyTexture(
        static_cast<QRhiTextureRenderTarget&>(target).description().colorAttachmentAt(0)->texture(), &picture,
        place);
    m_commands->resourceUpdate(batch);
}

QRhiReadbackResult& Frame::addReadback()
{
    if (!m_reads)
        m_reads = m_device.rhi().nextResourceUpdateBatch();
    return *m_readbacks.emplace_back(std::make_unique<QRhiReadbackResult>());
}

const QByteArray& Frame::read(const Buffer& buffer, qint64 bytes)
{
    static const QByteArray nothing;
    if (bytes == 0)
        return nothing;
    QRhiReadbackResult& result = addReadback();
    m_reads->readBackBuffer(buffer.get(), 0, bytes < 0 ? buffer->size() : quint32(bytes), &result);
    return result.data;
}

const QByteArray& Frame::read(QRhiTexture& texture)
{
    QRhiReadbackResult& result = addReadback();
    m_reads->readBackTexture(QRhiReadbackDescription(&texture), &result);
    return result.data;
}

void Frame::submit()
{
    endStretch();
    markBoundary();
    if (m_reads)
        transfer(*std::exchange(m_reads, nullptr), m_readbacks.size());
    m_recordMs = elapsedMs(m_recording);
    if (!std::exchange(m_mustEnd, false))
        return;
    const QRhi::FrameOpResult result = m_device.rhi().endOffscreenFrame();
    m_device.backend().checkForLoss();
    requireSuccess(result, m_device);
}

PassCosts Frame::costs() const
{
    PassCosts costs;
    const std::vector<double> intervals = m_device.backend().intervalsMs(int(m_passes.size()) + 1);
    for (size_t i = 0; i < m_passes.size(); ++i)
        costs.add({m_passes[i], Processor::Gpu}, intervals[i]);
    costs.add({"record", Processor::Cpu}, m_recordMs);
    return costs;
}

/// Each transfer needs a staging buffer. Qt skips one that gets none, and only its count of allocations
/// tells.
void Frame::transfer(QRhiResourceUpdateBatch& batch, size_t transfers)
{
    const quint32 before = m_device.rhi().statistics().allocCount;
    m_commands->resourceUpdate(&batch);
    if (m_device.rhi().statistics().allocCount < before + transfers)
        m_device.failToAllocate();
}

/// Ends the run of dispatches or of draws that is open, if any.
void Frame::endStretch()
{
    if (std::exchange(m_computingNatively, false))
        m_device.compute().end(*m_commands);
    if (std::exchange(m_computing, false))
        m_commands->endComputePass();
    if (std::exchange(m_target, nullptr))
        m_commands->endPass();
}

void Frame::markBoundary()
{
    if (m_passes.size() >= VulkanBackend::kMaxTimestamps)
        throw runFailed("A frame has more passes than timestamps. This is a fault in Meniscus.");
    m_device.backend().markBoundary(*m_commands, int(m_passes.size()));
}

QByteArray download(Device& device, const Buffer& buffer, qint64 bytes)
{
    Frame frame(device);
    frame.pass("download");
    const QByteArray& content = frame.read(buffer, bytes);
    frame.submit();
    return content;
}

} // namespace meniscus::gpu
