// A vertex and a fragment shader with their resources bound. Vertices come from storage buffers or from their
// index.
#pragma once

#include "gpu/device/resource_set.h"

class QRhiGraphicsPipeline;
class QRhiRenderTarget;

namespace meniscus::gpu {

/// It draws triangles, blended with premultiplied alpha.
class Drawing
{
public:
    /// The names are paths under shaders/ without their endings.
    Drawing(Device& device, const QString& vertexShader, const QString& fragmentShader,
            const Bindings& buffers, const Images& images = {});

    /// Made when it is first needed. All targets have one format.
    QRhiGraphicsPipeline& pipelineFor(const QRhiRenderTarget& target);
    QRhiShaderResourceBindings& bindings() const { return m_resources.bindings(); }

private:
    Device* m_device;
    QStringList m_shaders;
    ResourceSet m_resources;
    std::shared_ptr<QRhiGraphicsPipeline> m_pipeline;
};

} // namespace meniscus::gpu
