// A vertex and a fragment shader with their resources bound. Vertices come from storage buffers or from their
// index.
#pragma once

#include "gpu/device/resource_set.h"

class QRhiGraphicsPipeline;
class QRhiRenderTarget;

namespace meniscus::gpu {

struct DrawStyle
{
    enum class Topology { Triangles, Points };

    Topology topology = Topology::Triangles;
    bool testsDepth = false;
    bool writesDepth = false;
    bool blends = false; ///< with premultiplied alpha
};

class Drawing
{
public:
    /// The names are paths under shaders/ without their endings.
    Drawing(Device& device, const QString& vertexShader, const QString& fragmentShader, DrawStyle style,
            const Bindings& buffers, const Images& images = {});

    /// Made when it is first needed, and again if the target's format is another.
    QRhiGraphicsPipeline& pipelineFor(const QRhiRenderTarget& target);
    QRhiShaderResourceBindings& bindings() const { return m_resources.bindings(); }

private:
    Device* m_device;
    QStringList m_shaders;
    DrawStyle m_style;
    ResourceSet m_resources;
    QList<quint32> m_targetFormat;
    std::shared_ptr<QRhiGraphicsPipeline> m_pipeline;
};

} // namespace meniscus::gpu
