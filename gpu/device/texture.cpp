#include "gpu/device/texture.h"

#include "core/error.h"
#include "gpu/device/device.h"

#include <rhi/qrhi.h>

#include <bit>

namespace meniscus::gpu {
namespace {

template <typename Resource>
std::unique_ptr<Resource> created(Resource* resource, const Device& device)
{
    std::unique_ptr<Resource> owned(resource);
    if (!owned->create())
        throw runFailed(device.name() + " has no memory for a picture of this size. Choose a smaller one.");
    return owned;
}

int roomFor(int side, int least, const Device& device)
{
    return device.isSoftware() ? int(std::bit_ceil(unsigned(std::max(side, least)))) : side;
}

QRhiTexture::Flags flagsFor(Texture::Filled filled)
{
    if (filled == Texture::Filled::ByUpload)
        return {};
    return QRhiTexture::UsedAsTransferSource |
           (filled == Texture::Filled::ByKernel ? QRhiTexture::UsedWithLoadStore : QRhiTexture::RenderTarget);
}

} // namespace

Texture::Texture(const Device& device, QSize size, Filled filled) : m_size(size)
{
    constexpr int kLeastSide = 256;
    const int limit = device.rhi().resourceLimit(QRhi::TextureSizeMax);
    if (size.isEmpty() || std::max(size.width(), size.height()) > limit)
        throw badInput(
            QString("A picture's sides must be from 1 to %1 pixels on %2.").arg(limit).arg(device.name()));
    const QSize room(roomFor(size.width(), kLeastSide, device), roomFor(size.height(), kLeastSide, device));
    m_texture = created(device.rhi().newTexture(QRhiTexture::RGBA8, room, 1, flagsFor(filled)), device);
}

Texture::Texture(const Device& device, glm::ivec3 size) : m_size(size.x, size.y)
{
    const auto room = [&](int side) { return roomFor(side, 64, device); };
    m_texture =
        created(device.rhi().newTexture(QRhiTexture::RGBA16F, room(size.x), room(size.y), room(size.z), 1,
                                        QRhiTexture::ThreeDimensional | QRhiTexture::UsedWithLoadStore),
                device);
}

Texture::~Texture() = default;

Target::Target(const Device& device, QSize size) : m_texture(device, size, Texture::Filled::ByDrawing)
{
    QRhiTextureRenderTarget* target = device.rhi().newTextureRenderTarget({m_texture.rhi()});
    m_pass.reset(target->newCompatibleRenderPassDescriptor());
    target->setRenderPassDescriptor(m_pass.get());
    m_target = created(target, device);
}

Target::~Target() = default;

std::shared_ptr<QRhiSampler> linearSampler(const Device& device)
{
    using S = QRhiSampler;
    return created(device.rhi().newSampler(S::Linear, S::Linear, S::None, S::ClampToEdge, S::ClampToEdge,
                                           S::ClampToEdge),
                   device);
}

} // namespace meniscus::gpu
