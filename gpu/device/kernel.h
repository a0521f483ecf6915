// A compute shader with its resources bound. Make it once: a set of bindings takes about 50 µs to create.
#pragma once

#include "gpu/device/resource_set.h"

namespace meniscus::gpu {

/// It must outlive the frames that dispatch it.
class Kernel
{
public:
    /// `name` is the path under shaders/ without its ending, such as "tank/gather". One without images is
    /// compiled with `variant` as its specialization constant 1.
    Kernel(Device& device, const QString& name, const Bindings& buffers, const Images& images = {},
           quint32 variant = 0);

    /// Null for a kernel that uses images. QRhi runs those, with the next two.
    const VulkanCompute::Binding* native() const { return m_native.get(); }
    QRhiComputePipeline& pipeline() const { return *m_pipeline; }
    QRhiShaderResourceBindings& bindings() const { return m_resources->bindings(); }

private:
    std::shared_ptr<const VulkanCompute::Binding> m_native;
    std::shared_ptr<const ResourceSet> m_resources;
    std::shared_ptr<QRhiComputePipeline> m_pipeline;
};

inline qint64 groupsFor(qint64 items, qint64 itemsPerGroup)
{
    return (items + itemsPerGroup - 1) / itemsPerGroup;
}

} // namespace meniscus::gpu
