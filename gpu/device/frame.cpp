#include "gpu/device/frame.h"

#include "core/error.h"

#include <QScopedValueRollback>
#include <rhi/qrhi.h>

#include <array>

namespace meniscus::gpu {
namespace {

/// An instalment is sent once the frame has so many dispatches, and keeps the device busy while the next is
/// recorded. There are no more, as each leaves a gap, and takes about as long to send.
constexpr std::array kInstalments{1, 17};
constexpr double kGapMs = 0.013; // on an H100

void requireSuccess(bool hasSucceeded, const Device& device)
{
    if (!hasSucceeded || device.isLost())
        throw runFailed(device.name() + " was lost. Its driver may have been reset, or it ran out of memory: "
                                        "try again, with a smaller size if it recurs.");
}

} // namespace

Frame::Frame(Device& device, Route route) : m_device(device)
{
    m_recording.start();
    requireSuccess(true, device); // first, as Qt never ends the frame that lost it
    if (device.rhi().isRecordingFrame() || device.stream().isOpen())
        throw runFailed("A frame was started inside another. This is a fault in Meniscus.");
    if (route == Route::Stream)
        device.stream().begin();
    else
        requireSuccess(device.rhi().beginOffscreenFrame(&m_commands) == QRhi::FrameOpSuccess, device);
    m_mustEnd = true;
}

Frame::~Frame()
{
    // There is something left to do only if an error cut the recording short.
    endStretch();
    if (m_reads)
        m_reads->release();
    if (isStreamed() && m_device.stream().isOpen())
        m_device.stream().abandon();
    else if (!isStreamed() && m_mustEnd)
        m_device.rhi().endOffscreenFrame();
    if (!isStreamed() && m_device.isLost())
        for (auto& result : m_readbacks)
            m_device.keepToTheEnd(std::move(result));
}

void Frame::pass(const char* name)
{
    if (m_lane)
        return;
    uploadWaiting();
    markBoundary();
    if (isStreamed() && m_sentInstalments < (m_sendsRestAtOnce ? 1 : kInstalments.size()) &&
        m_dispatches >= kInstalments[m_sentInstalments])
        sendInstalment();
    m_passes.push_back(name);
}

void Frame::dispatch(const Kernel& kernel, qint64 groups)
{
    if (groups > 0 && m_lane)
        m_lane->push_back({&kernel, groups, {}, 0});
    else if (groups > 0)
        launch(kernel, groups, true);
}

void Frame::sideBySide(std::initializer_list<std::function<void()>> lanes)
{
    std::vector<std::vector<Deferred>> recorded;
    size_t longest = 0;
    for (const auto& lane : lanes) {
        const QScopedValueRollback during(m_lane, &recorded.emplace_back());
        lane();
        longest = std::max(longest, m_lane->size());
    }
    for (size_t i = 0; i < longest; ++i) {
        bool waits = true;
        for (const auto& lane : recorded) {
            if (i < lane.size() && lane[i].kernel) // a CPU runs one at a time anyway
                launch(*lane[i].kernel, lane[i].groups, std::exchange(waits, m_device.isSoftware()));
            else if (i < lane.size())
                fill(lane[i].filled, lane[i].word);
        }
    }
}

void Frame::launch(const Kernel& kernel, qint64 groups, bool waits)
{
    const qint64 rows = groupsFor(groups, m_device.limits().groupsAlongAxis);
    const qint64 columns = groupsFor(groups, rows);
    ++m_dispatches;
    if (const VulkanCompute::Binding* native = kernel.native()) {
        m_device.compute().dispatch(nativeCommands().forDispatch(waits), *native, quint32(columns),
                                    quint32(rows));
        return;
    }
    if (!m_computing) {
        rhiCommands().beginComputePass();
        m_computing = true;
    }
    m_commands->setComputePipeline(&kernel.pipeline());
    m_commands->setShaderResources(&kernel.bindings());
    m_commands->dispatch(int(columns), int(rows), 1);
}

void Frame::fill(const Buffer& buffer, quint32 word)
{
    if (m_lane)
        m_lane->push_back({nullptr, 0, buffer, word});
    else
        nativeCommands().fill(*buffer, word);
}

void Frame::copy(const Buffer& from, const Buffer& to)
{
    nativeCommands().copy(*from, *to);
}

void Frame::upload(const Texture& texture, const QImage& image)
{
    QRhiResourceUpdateBatch* batch = m_device.rhi().nextResourceUpdateBatch();
    batch->uploadTexture(texture.rhi(), image);
    transfer(*batch, 1);
}

void Frame::beginDrawing(const Target& target, const QColor& background)
{
    rhiCommands().beginPass(&target.rhi(), background, {1, 0});
    m_target = &target;
}

void Frame::draw(Drawing& drawing, qint64 vertices, qint64 instances)
{
    if (vertices <= 0 || instances <= 0)
        return;
    const QSize size = m_target->size();
    const int below = m_target->rhi().pixelSize().height() - size.height(); // Qt counts from the bottom
    m_commands->setGraphicsPipeline(&drawing.pipelineFor(m_target->rhi()));
    m_commands->setViewport({0, float(below), float(size.width()), float(size.height())});
    m_commands->setShaderResources(&drawing.bindings());
    m_commands->draw(quint32(vertices), quint32(instances));
}

void Frame::present(const Texture& picture, const Target& target, const QPoint& origin,
                    const QColor& background)
{
    if (picture.size() != target.size())
        beginDrawing(target, background);
    QRhiTextureCopyDescription place;
    place.setPixelSize(picture.size());
    place.setDestinationTopLeft(origin);
    QRhiResourceUpdateBatch* batch = m_device.rhi().nextResourceUpdateBatch();
    batch->copyTexture(target.texture().rhi(), picture.rhi(), place);
    rhiCommands().resourceUpdate(batch);
}

const QByteArray& Frame::read(const Buffer& buffer, qint64 bytes)
{
    static const QByteArray nothing;
    if (bytes == 0)
        return nothing;
    const quint32 size = bytes < 0 ? buffer->size() : quint32(bytes);
    QRhiReadbackResult& result = *m_readbacks.emplace_back(std::make_unique<QRhiReadbackResult>());
    if (isStreamed())
        m_device.stream().read(buffer, size, result.data);
    else
        rhiReads().readBackBuffer(buffer.get(), 0, size, &result);
    return result.data;
}

const QByteArray& Frame::read(const Texture& texture)
{
    QRhiReadbackResult& result = *m_readbacks.emplace_back(std::make_unique<QRhiReadbackResult>());
    QRhiReadbackDescription content(texture.rhi());
    content.setRect({{}, texture.size()});
    rhiReads().readBackTexture(content, &result);
    return result.data;
}

void Frame::submit()
{
    markBoundary();
    endStretch();
    if (m_reads)
        transfer(*std::exchange(m_reads, nullptr), m_readbacks.size());
    m_recordedMs = elapsedMs(m_recording);
    m_leadMs = m_leadMs.value_or(m_recordedMs);
    m_mustEnd = false;
    if (isStreamed())
        return requireSuccess(m_device.stream().finish(), m_device);
    const QRhi::FrameOpResult result = m_device.rhi().endOffscreenFrame();
    m_device.backend().checkForLoss();
    requireSuccess(result == QRhi::FrameOpSuccess, m_device);
}

PassCosts Frame::costs(const char* recording) const
{
    PassCosts costs;
    double waitedMs = m_leadMs.value_or(0);
    const std::vector<double> intervals = m_device.commands().intervalsMs(int(m_passes.size()) + 1);
    for (size_t i = 0; i < m_passes.size(); ++i) {
        if (m_passes[i])
            costs.add({m_passes[i], Processor::Gpu}, intervals[i]);
        else
            waitedMs += intervals[i];
    }
    costs.add({recording, Processor::Cpu}, waitedMs);
    return costs;
}

bool Frame::wasRestRecordedInTime() const
{
    const double restMs = m_recordedMs - m_leadMs.value_or(0);
    return m_device.commands().intervalsMs(2).front() + kGapMs * double(m_sentInstalments) > restMs;
}

VulkanCommands& Frame::nativeCommands()
{
    if (!isStreamed() && !m_isBorrowed) {
        m_device.commands().borrow(rhiCommands());
        m_isBorrowed = true;
    }
    return m_device.commands();
}

/// Outside any pass of QRhi's.
QRhiCommandBuffer& Frame::rhiCommands()
{
    if (isStreamed())
        throw runFailed("A streamed frame was to use a texture. This is a fault in Meniscus.");
    endStretch();
    return *m_commands;
}

QRhiResourceUpdateBatch& Frame::rhiReads()
{
    if (!m_reads)
        m_reads = m_device.rhi().nextResourceUpdateBatch();
    return *m_reads;
}

void Frame::uploadWaiting()
{
    for (const auto& waiting : m_device.takeClears())
        if (const Buffer buffer = waiting.lock())
            fill(buffer);
    const auto uploads = m_device.takeUploads();
    if (uploads.empty())
        return;
    if (isStreamed())
        return m_device.stream().upload(uploads);
    QRhiResourceUpdateBatch* batch = m_device.rhi().nextResourceUpdateBatch();
    for (const auto& [buffer, content] : uploads)
        batch->uploadStaticBuffer(buffer.get(), 0, content);
    transfer(*batch, uploads.size());
}

/// The device may run dry before the next one, so that has a timestamp of its own.
void Frame::sendInstalment()
{
    m_leadMs = m_leadMs.value_or(elapsedMs(m_recording));
    m_device.stream().send();
    ++m_sentInstalments;
    m_passes.push_back(nullptr);
    markBoundary();
}

/// Each transfer needs a staging buffer. Qt skips one that gets none, and only its count of allocations
/// tells.
void Frame::transfer(QRhiResourceUpdateBatch& batch, size_t transfers)
{
    const quint32 before = m_device.rhi().statistics().allocCount;
    rhiCommands().resourceUpdate(&batch);
    if (m_device.rhi().statistics().allocCount < before + transfers)
        m_device.failToAllocate();
}

/// Ends the run of native commands, of dispatches or of draws that is open, if any.
void Frame::endStretch()
{
    if (std::exchange(m_isBorrowed, false))
        m_device.commands().giveBack(*m_commands);
    if (std::exchange(m_computing, false))
        m_commands->endComputePass();
    if (std::exchange(m_target, nullptr))
        m_commands->endPass();
}

void Frame::markBoundary()
{
    if (m_passes.size() >= VulkanCommands::kMaxTimestamps)
        throw runFailed("A frame has more passes than timestamps. This is a fault in Meniscus.");
    nativeCommands().markBoundary(int(m_passes.size()));
}

QByteArray download(Device& device, const Buffer& buffer, qint64 bytes)
{
    Frame frame(device, Frame::Route::Stream);
    frame.pass("download");
    const QByteArray& content = frame.read(buffer, bytes);
    frame.submit();
    return content;
}

} // namespace meniscus::gpu
