// A compute shader with its resources bound. Make it once: a set of bindings takes about 50 µs to create.
#pragma once

#include "gpu/device/resource_set.h"

namespace meniscus::gpu {

class Kernel
{
public:
    /// `name` is the path under shaders/ without its ending, such as "tank/gather".
    Kernel(Device& device, const QString& name, const Bindings& buffers, const Images& images = {})
        : m_resources(device, {name + ".comp"}, buffers, images),
          m_pipeline(&device.computePipeline(name + ".comp", m_resources.bindings()))
    {
    }

    QRhiComputePipeline& pipeline() const { return *m_pipeline; }
    QRhiShaderResourceBindings& bindings() const { return m_resources.bindings(); }

private:
    ResourceSet m_resources;
    QRhiComputePipeline* m_pipeline;
};

inline qint64 groupsFor(qint64 items, qint64 itemsPerGroup)
{
    return (items + itemsPerGroup - 1) / itemsPerGroup;
}

} // namespace meniscus::gpu
