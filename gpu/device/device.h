// A QRhi with what the simulations need around it: limits, buffers and shared pipelines.
#pragma once

#include "gpu/device/buffer.h"
#include "gpu/device/vulkan_backend.h"
#include "gpu/device/vulkan_commands.h"
#include "gpu/device/vulkan_compute.h"
#include "gpu/device/vulkan_stream.h"

#include <QString>

#include <map>
#include <optional>
#include <utility>

class QRhiComputePipeline;
class QRhiShaderResourceBindings;
class QShader;

namespace meniscus::gpu {

/// Buffers, kernels, simulations and renderers must be destroyed before their device.
class Device
{
public:
    explicit Device(std::unique_ptr<QRhi> rhi);
    ~Device();
    Q_DISABLE_COPY_MOVE(Device)

    QRhi& rhi() const { return *m_rhi; }
    VulkanBackend& backend() { return m_backend; }
    VulkanCompute& compute() { return m_compute; }
    VulkanCommands& commands() { return m_commands; }
    VulkanStream& stream() { return m_stream; }
    const Limits& limits() const { return m_limits; }

    QString name() const;
    QString backendName() const;
    bool isSoftware() const;
    bool isLost() const;

    /// The memory that Meniscus may use here, and how much of it the buffers hold now.
    qint64 memoryBudget() const { return m_givenBudget.value_or(m_backend.memoryBudget()); }
    qint64 allocatedBytes() const { return *m_allocatedBytes; }

    /// In place of the driver's, to stand for a smaller card.
    void setMemoryBudget(std::optional<qint64> bytes) { m_givenBudget = bytes; }

    /// Qt only queues what is destroyed, and frees it some frames later. This waits for the device, and frees
    /// it.
    void freeReleasedMemory();

    /// Its content is undefined until it is written. It can also be bound as vertex input.
    Buffer storage(qint64 bytes);
    /// A storage buffer that is filled with zeros before the next pass, and before any upload.
    Buffer cleared(qint64 bytes);
    std::vector<std::weak_ptr<QRhiBuffer>> takeClears() { return std::exchange(m_clears, {}); }
    /// A storage buffer that starts with this content.
    Buffer storage(const QByteArray& content);
    /// Gives a storage buffer another size, for all that are bound to it. It keeps its first `keptBytes`, and
    /// has zeros after them. It takes a frame of its own.
    void resize(const Buffer& buffer, qint64 bytes, qint64 keptBytes);
    /// A uniform buffer that starts with this content.
    Buffer uniforms(const QByteArray& content);

    /// Writes the start of the buffer before the next pass. It stages the whole buffer, so keep it for small
    /// ones.
    void upload(const Buffer& buffer, const QByteArray& content);
    std::map<Buffer, QByteArray> takeUploads() { return std::exchange(m_uploads, {}); }
    [[noreturn]] void failToAllocate() const;
    /// For the results of a frame that has failed, which Qt fills in as late as when the device ends.
    void keepToTheEnd(std::shared_ptr<void> result) { m_orphans.push_back(std::move(result)); }

    /// `name` is the path under shaders/, such as "tank/gather.comp".
    static QShader shader(const QString& name);
    /// Compiled once, and shared by every kernel that runs the shader.
    std::shared_ptr<QRhiComputePipeline> computePipeline(const QString& name,
                                                         const QRhiShaderResourceBindings& layout);
    /// Frees all that was compiled, but for the kernels that exist now.
    void forgetUnusedKernels();
    [[noreturn]] void failToCompile(const QString& name) const;

private:
    struct Pipeline;

    quint32 widestGroup() const;
    Buffer adopt(QRhiBuffer* buffer);

    std::vector<std::shared_ptr<void>> m_orphans;
    std::unique_ptr<QRhi> m_rhi;
    VulkanBackend m_backend{*m_rhi};
    Limits m_limits = m_backend.limits();
    VulkanCompute m_compute{*m_rhi, widestGroup()};
    VulkanCommands m_commands{*m_rhi};
    VulkanStream m_stream{*this};
    std::shared_ptr<qint64> m_allocatedBytes = std::make_shared<qint64>(0);
    std::optional<qint64> m_givenBudget;
    std::vector<std::weak_ptr<QRhiBuffer>> m_clears;
    std::map<Buffer, QByteArray> m_uploads;
    std::map<QString, std::shared_ptr<Pipeline>> m_pipelines;
};

} // namespace meniscus::gpu
