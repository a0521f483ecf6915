// Binds buffers and textures to shaders by the names that the shaders declare, so no binding number is
// written twice.
#pragma once

#include "gpu/device/device.h"

class QRhiSampler;
class QRhiTexture;

namespace meniscus::gpu {

/// A sampled texture or, without a sampler, a storage image. It must outlive the set.
struct Image
{
    QRhiTexture* texture = nullptr;
    QRhiSampler* sampler = nullptr;
};

using Images = QMap<QByteArray, Image>;

/// A block goes by the name of its first member. What the shader doesn't declare is ignored.
std::vector<BufferSlot> bufferSlots(const QShader& shader, const QString& name, const Bindings& buffers);

class ResourceSet
{
public:
    ResourceSet(Device& device, const QStringList& shaders, const Bindings& buffers, const Images& images);

    QRhiShaderResourceBindings& bindings() const { return *m_bindings; }

private:
    std::vector<Buffer> m_buffers;
    std::shared_ptr<QRhiShaderResourceBindings> m_bindings;
};

} // namespace meniscus::gpu
