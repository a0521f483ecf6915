#include "gpu/device/kernel.h"

#include <rhi/qshader.h>

namespace meniscus::gpu {

Kernel::Kernel(Device& device, const QString& name, const Bindings& buffers, const Images& images,
               quint32 variant)
{
    const QString file = name + ".comp";
    const QShader shader = Device::shader(file);
    const QShaderDescription declared = shader.description();
    if (declared.combinedImageSamplers().isEmpty() && declared.storageImages().isEmpty()) {
        m_native = device.compute().bind(file, shader, variant, bufferSlots(shader, file, buffers));
        if (!m_native)
            device.failToCompile(file);
    } else {
        m_resources = std::make_shared<ResourceSet>(device, QStringList{file}, buffers, images);
        m_pipeline = device.computePipeline(file, m_resources->bindings());
    }
}

} // namespace meniscus::gpu
