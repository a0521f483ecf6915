// The few things that QRhi can't do, in native Vulkan. Another back end would replace this class and
// VulkanCompute.
#pragma once

#include <QtGlobal>

#include <memory>
#include <vector>

class QRhi;
class QRhiBuffer;
class QRhiCommandBuffer;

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

    explicit VulkanBackend(QRhi& rhi);
    ~VulkanBackend();
    Q_DISABLE_COPY_MOVE(VulkanBackend)

    Limits limits() const;

    /// What the driver will let this process use in all, or else the size of the card's memory.
    qint64 memoryBudget() const;

    /// Call it after a frame. Qt takes a frame that lost the device for finished, and hands out stale data.
    void checkForLoss();
    bool isLost() const { return m_isLost; }

    /// Waits for all earlier commands, and writes timestamp `index`. Index 0 forgets the earlier ones.
    void markBoundary(QRhiCommandBuffer& commands, int index);

    /// Milliseconds from each of the first `count` timestamps to the next. Their frame must have finished.
    std::vector<double> intervalsMs(int count) const;

    void fill(QRhiCommandBuffer& commands, QRhiBuffer& buffer, quint32 word);
    void copy(QRhiCommandBuffer& commands, QRhiBuffer& from, QRhiBuffer& to);

private:
    struct Native;
    std::unique_ptr<Native> m_native;
    bool m_isLost = false;
};

} // namespace meniscus::gpu
