// What QRhi can't tell about a device. Another back end would replace the classes named Vulkan….
#pragma once

#include <QtGlobal>

#include <memory>

class QRhi;

namespace meniscus::gpu {

struct VulkanHandles;

struct Limits
{
    qint64 bufferBytes = 0; ///< of one storage buffer
    qint64 sharedBytes = 0;
    qint64 groupSize = 0;
    qint64 groupsAlongAxis = 0;
};

class VulkanBackend
{
public:
    explicit VulkanBackend(QRhi& rhi);
    ~VulkanBackend();
    Q_DISABLE_COPY_MOVE(VulkanBackend)

    Limits limits() const;

    /// What the driver will let this process use in all, or else the size of the card's memory.
    qint64 memoryBudget() const;

    /// Waits for the device. Qt takes a frame that lost it for finished, and hands out stale data.
    void checkForLoss();
    bool isLost() const { return m_isLost; }

private:
    std::unique_ptr<const VulkanHandles> m_handles;
    bool m_isLost = false;
};

} // namespace meniscus::gpu
