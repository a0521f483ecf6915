// The few things that QRhi can't do, in native Vulkan. Another back end would replace this class and
// VulkanCompute.
#pragma once

#include <QByteArray>

#include <memory>
#include <vector>

class QRhi;
class QRhiBuffer;
class QRhiCommandBuffer;
struct VkCommandBuffer_T;

namespace meniscus::gpu {

struct Limits
{
    qint64 bufferBytes = 0; ///< of one storage buffer
    qint64 sharedBytes = 0;
    qint64 groupSize = 0;
    qint64 groupsAlongAxis = 0;
};

/// Commands are recorded between QRhi's passes, where that takes no secondary command buffer.
class VulkanBackend
{
public:
    static constexpr int kMaxTimestamps = 128;
    static constexpr qsizetype kMaxUpdateBytes = 65536;

    explicit VulkanBackend(QRhi& rhi);
    ~VulkanBackend();
    Q_DISABLE_COPY_MOVE(VulkanBackend)

    Limits limits() const;

    /// What the driver will let this process use in all, or else the size of the card's memory.
    qint64 memoryBudget() const;

    /// Until sendLead(), native commands go to a command buffer that runs before QRhi's. The last one must
    /// have finished. Both return false if the device is lost or out of memory.
    bool beginLead();
    bool sendLead();

    /// Native commands stand between these two.
    VkCommandBuffer_T* beginNative(QRhiCommandBuffer& commands) const;
    void endNative(QRhiCommandBuffer& commands) const;

    /// Waits for all earlier commands, and writes timestamp `index`. Index 0 forgets the earlier ones.
    void markBoundary(QRhiCommandBuffer& commands, int index);

    /// Milliseconds from each of the first `count` timestamps to the next. Their frame must have finished.
    std::vector<double> intervalsMs(int count) const;

    void fill(QRhiCommandBuffer& commands, QRhiBuffer& buffer, quint32 word);
    /// Takes whole words, and no more than kMaxUpdateBytes. A barrier must follow.
    void update(QRhiCommandBuffer& commands, QRhiBuffer& buffer, const QByteArray& content);
    void copy(QRhiCommandBuffer& commands, QRhiBuffer& from, QRhiBuffer& to);

private:
    struct Native;
    std::unique_ptr<Native> m_native;
    bool m_isLeading = false;
};

} // namespace meniscus::gpu
