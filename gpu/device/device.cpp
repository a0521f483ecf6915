#include "gpu/device/device.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "gpu/device/frame.h"
#include "gpu/device/vulkan_handles.h"

#include <rhi/qrhi.h>

namespace meniscus::gpu {

struct Device::Pipeline
{
    std::unique_ptr<QRhiShaderResourceBindings> layout;
    std::unique_ptr<QRhiComputePipeline> pipeline;
};

Device::Device(std::unique_ptr<QRhi> rhi) : m_rhi(std::move(rhi)) {}

Device::~Device() = default;

QString Device::name() const
{
    return QString::fromUtf8(m_rhi->driverInfo().deviceName);
}

QString Device::backendName() const
{
    return m_rhi->backendName();
}

bool Device::isSoftware() const
{
    return m_rhi->driverInfo().deviceType == QRhiDriverInfo::CpuDevice;
}

bool Device::isLost() const
{
    return m_rhi->isDeviceLost() || m_backend.isLost();
}

void Device::freeReleasedMemory()
{
    // A buffer that waits for an upload is held by nothing else if its simulation has gone.
    std::erase_if(m_uploads, [](const auto& upload) { return upload.first.use_count() == 1; });
    m_rhi->finish();
}

Buffer Device::storage(qint64 bytes)
{
    // Qt checks no limit, and can report success for a buffer that can't exist.
    if (bytes > m_limits.bufferBytes)
        throw badInput(QString("This needs a buffer of %1, and %2 allows %3. Choose a smaller size.")
                           .arg(dataSize(double(bytes)), name(), dataSize(double(m_limits.bufferBytes))));
    // Shaders can write an Immutable buffer, and a Static one would keep full-size staging copies.
    return adopt(m_rhi->newBuffer(QRhiBuffer::Immutable, QRhiBuffer::StorageBuffer | QRhiBuffer::VertexBuffer,
                                  quint32(std::max<qint64>(bytes, 16))));
}

Buffer Device::cleared(qint64 bytes)
{
    Buffer buffer = storage(bytes);
    m_clears.push_back(buffer);
    return buffer;
}

Buffer Device::storage(const QByteArray& content)
{
    Buffer buffer = storage(content.size());
    upload(buffer, content);
    return buffer;
}

void Device::resize(const Buffer& buffer, qint64 bytes, qint64 keptBytes)
{
    Frame frame(*this, Frame::Route::Stream);
    frame.pass("resize");
    VkBuffer before = handleOf(*buffer); // which lasts until freeReleasedMemory()
    *m_allocatedBytes += bytes - buffer->size();
    buffer->setSize(quint32(bytes));
    if (!buffer->create())
        failToAllocate();
    m_compute.forgetHandles();
    frame.fill(buffer);
    m_commands.copy(std::array{VulkanCommands::Copy{before, handleOf(*buffer), 0, 0, quint64(keptBytes)}});
    frame.submit();
    freeReleasedMemory();
}

Buffer Device::uniforms(const QByteArray& content)
{
    Buffer buffer =
        adopt(m_rhi->newBuffer(QRhiBuffer::Immutable, QRhiBuffer::UniformBuffer, quint32(content.size())));
    upload(buffer, content);
    return buffer;
}

Buffer Device::adopt(QRhiBuffer* buffer)
{
    *m_allocatedBytes += buffer->size();
    Buffer shared(buffer, [allocated = m_allocatedBytes](QRhiBuffer* released) {
        *allocated -= released->size();
        delete released;
    });
    if (!buffer->create())
        failToAllocate();
    return shared;
}

void Device::upload(const Buffer& buffer, const QByteArray& content)
{
    if (!content.isEmpty())
        m_uploads[buffer] = content;
}

void Device::failToAllocate() const
{
    throw runFailed(name() +
                    " is out of memory. Close other programs that use it, or choose a smaller size.");
}

QShader Device::shader(const QString& name)
{
    constexpr qint64 kMaxShaderBytes = 10'000'000;
    return QShader::fromSerialized(readFile(":/shaders/" + name + ".qsb", kMaxShaderBytes));
}

std::shared_ptr<QRhiComputePipeline> Device::computePipeline(const QString& name,
                                                             const QRhiShaderResourceBindings& layout)
{
    std::shared_ptr<Pipeline>& cached = m_pipelines[name];
    if (!cached) {
        auto made = std::make_shared<Pipeline>();
        made->layout.reset(m_rhi->newShaderResourceBindings());
        made->layout->setBindings(layout.cbeginBindings(), layout.cendBindings());
        made->pipeline.reset(m_rhi->newComputePipeline());
        made->pipeline->setShaderStage({QRhiShaderStage::Compute, shader(name)});
        made->pipeline->setShaderResourceBindings(made->layout.get());
        if (!made->layout->create() || !made->pipeline->create())
            failToCompile(name);
        cached = std::move(made);
    }
    return {cached, cached->pipeline.get()};
}

void Device::forgetUnusedKernels()
{
    std::erase_if(m_pipelines, [](const auto& named) { return named.second.use_count() <= 1; });
    m_compute.forgetUnusedPipelines();
}

void Device::failToCompile(const QString& name) const
{
    throw runFailed(QString("%1 can't compile the kernel %2. Update its driver, or choose another device.")
                        .arg(this->name(), name));
}

/// For the kernels that run as a single group. A CPU runs a group on one core, so it gains nothing by width.
quint32 Device::widestGroup() const
{
    return quint32(std::min<qint64>(m_limits.groupSize, isSoftware() ? 32 : 1024));
}

} // namespace meniscus::gpu
