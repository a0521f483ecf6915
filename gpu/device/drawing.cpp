#include "gpu/device/drawing.h"

#include "core/error.h"

#include <rhi/qrhi.h>

namespace meniscus::gpu {

Drawing::Drawing(Device& device, const QString& vertexShader, const QString& fragmentShader,
                 const Bindings& buffers, const Images& images)
    : m_device(&device),
      m_shaders{vertexShader + ".vert", fragmentShader + ".frag"},
      m_resources(device, m_shaders, buffers, images)
{
}

QRhiGraphicsPipeline& Drawing::pipelineFor(const QRhiRenderTarget& target)
{
    if (m_pipeline)
        return *m_pipeline;

    std::shared_ptr<QRhiGraphicsPipeline> pipeline(m_device->rhi().newGraphicsPipeline());
    pipeline->setShaderStages({{QRhiShaderStage::Vertex, Device::shader(m_shaders[0])},
                               {QRhiShaderStage::Fragment, Device::shader(m_shaders[1])}});
    QRhiGraphicsPipeline::TargetBlend blend;
    blend.enable = true;
    pipeline->setTargetBlends({blend});
    pipeline->setShaderResourceBindings(&bindings());
    pipeline->setRenderPassDescriptor(target.renderPassDescriptor());
    if (!pipeline->create())
        throw runFailed(
            QString("%1 can't compile the shaders %2. Update its driver, or choose another device.")
                .arg(m_device->name(), m_shaders.join(" and ")));
    m_pipeline = pipeline;
    return *m_pipeline;
}

} // namespace meniscus::gpu
