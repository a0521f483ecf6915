#include "gpu/tank/draw/canvas.h"

#include "gpu/device/created.h"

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

struct Canvas::Textures
{
    explicit Textures(const Canvas& canvas)
    {
        const gpu::Device& device = canvas.device();
        QRhi& rhi = device.rhi();
        const auto flat = [&](QSize size) {
            return gpu::created(
                rhi.newTexture(QRhiTexture::RGBA8, size, 1,
                               QRhiTexture::UsedWithLoadStore | QRhiTexture::UsedAsTransferSource),
                device);
        };
        const ivec3 cells = canvas.m_context.layout.fine().cells;
        const ivec3 texels = (cells + canvas.texelCells() - 1) / canvas.texelCells();
        field = gpu::created(rhi.newTexture(QRhiTexture::RGBA16F, texels.x, texels.y, texels.z, 1,
                                            QRhiTexture::ThreeDimensional | QRhiTexture::UsedWithLoadStore),
                             device);
        const int shadowSide = std::clamp(canvas.m_tracedSize.height() * 2 / 5, 32, 1024);
        shadows = flat({shadowSide, shadowSide});
        picture = flat(canvas.m_pictureSize);
        small = flat(canvas.m_tracedSize == canvas.m_pictureSize ? QSize(1, 1) : canvas.m_tracedSize);
        traced = canvas.m_tracedSize == canvas.m_pictureSize ? picture.get() : small.get();
        sampler = gpu::linearSampler(device);
    }

    std::unique_ptr<QRhiTexture> field;
    std::unique_ptr<QRhiTexture> shadows;
    std::unique_ptr<QRhiTexture> picture;
    std::unique_ptr<QRhiTexture> small;
    QRhiTexture* traced;
    std::unique_ptr<QRhiSampler> sampler;
};

Canvas::Canvas(const TankSimulation& tank, QSize tracedSize, QSize pictureSize, qint64 lineCount)
    : m_context(tank.context()),
      m_tracedSize(tracedSize),
      m_pictureSize(pictureSize),
      m_textures(std::make_unique<Textures>(*this)),
      m_buffers(gpu::with(tank.bindings(),
                          {{"stage", device().uniforms(gpu::bytesOf(StageParams{}))},
                           {"bodies", device().storage(tank.cells().bodies->size())},
                           {"lines", device().storage(lineCount * qint64(sizeof(StageLine)))},
                           {"depths", device().storage(pixelsOf(tracedSize) * qint64(sizeof(float)))}}))
{
}

Canvas::~Canvas() = default;

ivec3 Canvas::texelCells() const
{
    return (ivec3(m_context.layout.fine().cells) + kMaxFieldSide - 1) / kMaxFieldSide;
}

gpu::Kernel Canvas::kernel(const QString& name, const gpu::Bindings& others) const
{
    const Textures& t = *m_textures;
    return {device(),
            "tank/draw/" + name,
            gpu::with(m_buffers, others),
            {{"field", {t.field.get()}},
             {"water", {t.field.get(), t.sampler.get()}},
             {"shade", {t.shadows.get()}},
             {"shadows", {t.shadows.get(), t.sampler.get()}},
             {"traced", {t.traced}},
             {"small", {t.small.get(), t.sampler.get()}},
             {"picture", {t.picture.get()}}}};
}

void Canvas::prepare(gpu::Frame& frame, const StageParams& stage, const std::vector<Body>& solids,
                     const std::vector<StageLine>& lines)
{
    m_tracedSide = stage.antialiases ? kTracedSide : kTraceSide;
    device().upload(m_buffers["stage"], gpu::bytesOf(stage));
    if (!solids.empty())
        device().upload(m_buffers["bodies"], gpu::bytesOfAll(solids));
    if (!lines.empty())
        device().upload(m_buffers["lines"], gpu::bytesOfAll(lines));
    frame.pass("field");
    frame.dispatch(
        m_field,
        gpu::groupsFor(pixelsOf(m_textures->field->pixelSize()) * m_textures->field->depth(), kGroupSize));
    frame.pass("shadows");
    frame.dispatch(m_shadows, gpu::groupsFor(pixelsOf(m_textures->shadows->pixelSize()), kGroupSize));
}

void Canvas::trace(gpu::Frame& frame, const gpu::Kernel& view) const
{
    frame.dispatch(view, gpu::groupsFor(m_tracedSize.width(), m_tracedSide) *
                             gpu::groupsFor(m_tracedSize.height(), m_tracedSide));
}

void Canvas::present(gpu::Frame& frame, QRhiRenderTarget& target) const
{
    frame.pass("draw");
    if (m_tracedSize != m_pictureSize)
        frame.dispatch(m_enlarge, m_pictureSize.height());
    frame.dispatch(m_lines, 1);
    frame.present(*m_textures->picture, target, {}, {});
}

} // namespace meniscus::tank
