// The textures and buffers that a picture of the tank is made in. It is made anew for another size.
#pragma once

#include "gpu/tank/tank_simulation.h"
#include "shaders/tank/draw/stage.h"

#include <QSize>

namespace meniscus::tank {

struct Stage;

class Canvas
{
public:
    /// The picture is traced at `tracedSize`, which may be smaller. Throws if the device has no room.
    Canvas(const TankSimulation& tank, QSize tracedSize, QSize pictureSize, qint64 lineRoom);

    gpu::Device& device() const { return m_context.device; }
    QSize tracedSize() const { return m_tracedSize; }
    qint64 tracedPixels() const { return qint64(m_tracedSize.width()) * m_tracedSize.height(); }
    /// How many lines, and how many entries of the cords, a stage may have.
    qint64 lineRoom() const { return m_lineRoom; }
    QSize pictureSize() const { return m_pictureSize; }
    /// For StageParams::texelCells.
    ivec3 texelCells() const;
    ivec3 fieldSize() const;
    int shadowSide() const;

    /// `name` is the path under shaders/tank/draw/. It has the solver's buffers, the stage's, and `others`.
    gpu::Kernel kernel(const QString& name, const gpu::Bindings& others = {}) const;

    /// Takes the stage, and records the water's field and the shadows.
    void prepare(gpu::Frame& frame, const Stage& stage);
    /// Runs a kernel that includes stage.glsl over every pixel.
    void trace(gpu::Frame& frame, const gpu::Kernel& view) const;
    /// Adds the lines, and puts the picture into the target.
    void present(gpu::Frame& frame, const gpu::Target& target) const;

private:
    bool isEnlarged() const { return m_tracedSize != m_pictureSize; }

    const Context& m_context;
    QSize m_tracedSize;
    QSize m_pictureSize;
    qint64 m_lineRoom;
    gpu::Texture m_water{device(), fieldSize()};
    gpu::Texture m_shade{device(), {shadowSide(), shadowSide()}, gpu::Texture::Filled::ByKernel};
    gpu::Texture m_picture{device(), m_pictureSize, gpu::Texture::Filled::ByKernel};
    gpu::Texture m_small{device(), isEnlarged() ? m_tracedSize : QSize(1, 1), gpu::Texture::Filled::ByKernel};
    std::shared_ptr<QRhiSampler> m_sampler = gpu::linearSampler(device());
    gpu::Bindings m_buffers;
    gpu::Kernel m_field = kernel("field");
    gpu::Kernel m_shadows = kernel("shadows");
    gpu::Kernel m_enlarge = kernel("enlarge");
    gpu::Kernel m_lines = kernel("lines");
    int m_tracedSide = kTracedSide;
};

} // namespace meniscus::tank
