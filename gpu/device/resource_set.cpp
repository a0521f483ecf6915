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
        const auto bufferFor = [&](const auto& block) {
            return m_buffers.emplace_back(find(buffers, block.members.first().name, name)).get();
        };

        for (const auto& block : declared.uniformBlocks())
            bindings[block.binding] = Binding::uniformBuffer(block.binding, stages, bufferFor(block));
        // Within a pass, Qt orders a dispatch after earlier writes but not after earlier reads. So a kernel
        // binds every buffer as written.
        for (const auto& block : declared.storageBlocks())
            bindings[block.binding] = compute
                                          ? Binding::bufferLoadStore(block.binding, stages, bufferFor(block))
                                          : Binding::bufferLoad(block.binding, stages, bufferFor(block));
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
