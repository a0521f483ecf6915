// Pictures and volumes on the device.
#pragma once

#include <QSize>

#include <glm/vec3.hpp>

#include <memory>

class QRhiRenderPassDescriptor;
class QRhiSampler;
class QRhiTexture;
class QRhiTextureRenderTarget;

namespace meniscus::gpu {

class Device;

/// Its content lies in the first corner of a texture that may be larger, so shaders sample it through
/// texture.glsl. Mesa's software driver compiles 0.7 MB of code for each size of texture and never frees it,
/// so there the sides are rounded up to powers of two.
class Texture
{
public:
    enum class Filled { ByUpload, ByKernel, ByDrawing };

    /// Of 8-bit colours. Both throw if the device has no room.
    Texture(const Device& device, QSize size, Filled filled);
    /// Of half floats, which a kernel fills.
    Texture(const Device& device, glm::ivec3 size);
    ~Texture();
    Q_DISABLE_COPY_MOVE(Texture)

    QRhiTexture* rhi() const { return m_texture.get(); }
    QSize size() const { return m_size; }

private:
    std::unique_ptr<QRhiTexture> m_texture;
    QSize m_size;
};

/// What a renderer draws into.
class Target
{
public:
    Target(const Device& device, QSize size);
    ~Target();
    Q_DISABLE_COPY_MOVE(Target)

    QRhiTextureRenderTarget& rhi() const { return *m_target; }
    const Texture& texture() const { return m_texture; }
    QSize size() const { return m_texture.size(); }

private:
    Texture m_texture;
    std::unique_ptr<QRhiRenderPassDescriptor> m_pass;
    std::unique_ptr<QRhiTextureRenderTarget> m_target;
};

/// It interpolates between texels.
std::shared_ptr<QRhiSampler> linearSampler(const Device& device);

} // namespace meniscus::gpu
