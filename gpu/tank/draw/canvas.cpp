#include "gpu/tank/draw/canvas.h"

#include "gpu/tank/draw/stage.h"

#include <rhi/qrhi.h>

namespace meniscus::tank {
namespace {

/// The least that Vulkan promises for a side of a 3D texture is 256, but every device of interest has this.
constexpr int kMaxFieldSide = 2048;

qint64 pixelsOf(QSize size)
{
    return qint64(size.width()) * size.height();
}

} // namespace

Canvas::Canvas(const TankSimulation& tank, QSize tracedSize, QSize pictureSize, qint64 lineRoom)
    : m_context(tank.context()),
      m_tracedSize(tracedSize),
      m_pictureSize(pictureSize),
      m_lineRoom(lineRoom),
      m_buffers(gpu::with(tank.bindings(),
                          {{"stage", device().uniforms(gpu::bytesOf(StageParams{}))},
                           {"bodies", device().storage(tank.cells().bodies->size())},
                           {"lines", device().storage(lineRoom * qint64(sizeof(StageLine)))},
                           {"cords", device().storage(lineRoom * qint64(sizeof(vec4)))},
                           {"depths", device().storage(pixelsOf(tracedSize) * qint64(sizeof(float)))}}))
{
}

ivec3 Canvas::texelCells() const
{
    return (ivec3(m_context.layout().fine().cells) + kMaxFieldSide - 1) / kMaxFieldSide;
}

ivec3 Canvas::fieldSize() const
{
    return (ivec3(m_context.layout().fine().cells) + texelCells() - 1) / texelCells();
}

int Canvas::shadowSide() const
{
    return std::clamp(m_tracedSize.height() * 2 / 5, 32, 1024);
}

gpu::Kernel Canvas::kernel(const QString& name, const gpu::Bindings& others) const
{
    return {device(),
            "tank/draw/" + name,
            gpu::with(m_buffers, others),
            {{"field", {m_water.rhi()}},
             {"water", {m_water.rhi(), m_sampler.get()}},
             {"shade", {m_shade.rhi()}},
             {"shadows", {m_shade.rhi(), m_sampler.get()}},
             {"traced", {(isEnlarged() ? m_small : m_picture).rhi()}},
             {"small", {m_small.rhi(), m_sampler.get()}},
             {"picture", {m_picture.rhi()}}}};
}

void Canvas::prepare(gpu::Frame& frame, const Stage& stage)
{
    m_tracedSide = stage.params.antialiases ? kTracedSide : kTraceSide;
    device().upload(m_buffers["stage"], gpu::bytesOf(stage.params));
    device().upload(m_buffers["bodies"], gpu::bytesOfAll(stage.solids));
    device().upload(m_buffers["lines"], gpu::bytesOfAll(stage.lines));
    device().upload(m_buffers["cords"], gpu::bytesOfAll(stage.cords));
    frame.pass("field");
    frame.dispatch(m_field, gpu::groupsFor(pixelsOf(m_water.size()) * fieldSize().z, kGroupSize));
    frame.pass("shadows");
    frame.dispatch(m_shadows, gpu::groupsFor(pixelsOf(m_shade.size()), kGroupSize));
}

void Canvas::trace(gpu::Frame& frame, const gpu::Kernel& view) const
{
    frame.dispatch(view, gpu::groupsFor(m_tracedSize.width(), m_tracedSide) *
                             gpu::groupsFor(m_tracedSize.height(), m_tracedSide));
}

void Canvas::present(gpu::Frame& frame, const gpu::Target& target) const
{
    frame.pass("draw");
    if (isEnlarged())
        frame.dispatch(m_enlarge, m_pictureSize.height());
    frame.dispatch(m_lines, 1);
    frame.present(m_picture, target, {}, {});
}

} // namespace meniscus::tank
