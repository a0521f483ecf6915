#include "gpu/device/resource_set.h"

#include "core/error.h"

#include <rhi/qrhi.h>

namespace meniscus::gpu {
namespace {

using Binding = QRhiShaderResourceBinding;

template <typename Resource>
Resource find(const QMap<QByteArray, Resource>& resources, const QByteArray& name, const QString& shader)
{
    if (!resources.contains(name))
        throw runFailed(QString("%1 declares \"%2\", which is not bound. This is a fault in Meniscus.")
                            .arg(shader, name));
    return resources[name];
}

} // namespace

std::vector<BufferSlot> bufferSlots(const QShader& shader, const QString& name, const Bindings& buffers)
{
    std::vector<BufferSlot> found;
    for (const auto& block : shader.description().uniformBlocks())
        found.push_back({block.binding, true, find(buffers, block.members.first().name, name)});
    for (const auto& block : shader.description().storageBlocks())
        found.push_back({block.binding, false, find(buffers, block.members.first().name, name)});
    return found;
}

ResourceSet::ResourceSet(Device& device, const QStringList& shaders, const Bindings& buffers,
                         const Images& images)
    : m_bindings(device.rhi().newShaderResourceBindings())
{
    QMap<int, Binding> bindings;
    for (const QString& name : shaders) {
        const QShader shader = Device::shader(name);
        const QShaderDescription declared = shader.description();
        const bool compute = shader.stage() == QShader::ComputeStage;
        const Binding::StageFlags stages =
            compute ? Binding::ComputeStage : Binding::VertexStage | Binding::FragmentStage;
        // Within a pass, Qt orders a dispatch after earlier writes but not after earlier reads. So a kernel
        // binds every buffer as written.
        for (const auto& [slot, isUniform, buffer] : bufferSlots(shader, name, buffers)) {
            m_buffers.push_back(buffer);
            bindings[slot] = isUniform ? Binding::uniformBuffer(slot, stages, buffer.get())
                             : compute ? Binding::bufferLoadStore(slot, stages, buffer.get())
                                       : Binding::bufferLoad(slot, stages, buffer.get());
        }
        for (const auto& sampled : declared.combinedImageSamplers()) {
            const Image image = find(images, sampled.name, name);
            bindings[sampled.binding] =
                Binding::sampledTexture(sampled.binding, stages, image.texture, image.sampler);
        }
        for (const auto& stored : declared.storageImages())
            bindings[stored.binding] =
                Binding::imageLoadStore(stored.binding, stages, find(images, stored.name, name).texture, 0);
    }
    m_bindings->setBindings(bindings.cbegin(), bindings.cend());
    if (!m_bindings->create())
        throw runFailed(device.name() + " is out of memory for bindings. Close other programs that use it.");
}

} // namespace meniscus::gpu
