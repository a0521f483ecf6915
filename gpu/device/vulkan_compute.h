// Compute kernels in native Vulkan. Through QRhi a dispatch takes twice as long to record, and no pipeline
// can be fitted to the device.
#pragma once

#include "gpu/device/buffer.h"

#include <QString>

#include <memory>
#include <vector>

class QRhi;
class QShader;
struct VkCommandBuffer_T;

namespace meniscus::gpu {

/// It binds buffers only: QRhi must see every use of a texture, to keep track of its layout.
class VulkanCompute
{
public:
    /// A pipeline with its buffers bound. It must outlive the frames that dispatch it.
    struct Binding;

    /// A shader gets these specialization constants: `widestGroup`, its variant, whether it runs on a CPU,
    /// and the width for a group that mostly waits at barriers.
    VulkanCompute(QRhi& rhi, quint32 widestGroup);
    ~VulkanCompute();
    Q_DISABLE_COPY_MOVE(VulkanCompute)

    /// Null if the device can't compile the shader, or has no memory left. It gets `variant` as its
    /// specialization constant 1. The pipelines of the last four variants that were bound are shared. Any
    /// other lasts only as long as its bindings.
    std::shared_ptr<const Binding> bind(const QString& name, const QShader& shader, quint32 variant,
                                        const std::vector<BufferSlot>& buffers);

    void forgetUnusedPipelines();

    /// Call it when a buffer has been made anew.
    void forgetHandles();

    void dispatch(VkCommandBuffer_T* native, const Binding& binding, quint32 columns, quint32 rows) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace meniscus::gpu
