#include "gpu/glass/glass_renderer.h"

#include "gpu/device/frame.h"
#include "gpu/glass/backdrop.h"
#include "shaders/glass/layout.h"

#include <glm/trigonometric.hpp>

#include <bit>
#include <optional>

namespace meniscus::glass {
namespace {

constexpr Rgb kDarkMount{0x12161c};
constexpr Rgb kLightMount{0xdfe4ea};

ivec2 tilesOf(QSize size)
{
    return (ivec2(size.width(), size.height()) + kTileSide - 1) / kTileSide;
}

GlassParams opticalParams(const Optics& optics)
{
    const double angle = glm::radians(optics.lightAngle);
    GlassParams params{};
    params.tint = vec4(optics.tint.components(), optics.tintAmount);
    params.light = vec2(std::sin(angle), -std::cos(angle));
    params.exact = optics.exact;
    params.threshold = float(optics.threshold);
    params.softening = float(optics.softening);
    params.lensStrength = float(optics.lensStrength);
    params.lensCurve = float(optics.lensCurve);
    params.lensFloor = float(optics.lensFloor);
    params.bevel = float(optics.bevel);
    params.aberration = float(optics.aberration);
    params.highlight = float(optics.highlight);
    params.shininess = float(optics.shininess);
    params.fresnel = float(optics.fresnel);
    params.shade = float(optics.shade);
    params.rim = float(optics.rim);
    params.rimWidth = float(optics.rimWidth);
    return params;
}

} // namespace

/// All that is made anew for another size of picture, or for more blobs.
struct GlassRenderer::Canvas
{
    Canvas(gpu::Device& device, QSize pixels, qint64 blobs)
        : size(pixels),
          blobRoom(blobs),
          tileCount(tilesOf(size).x * tilesOf(size).y),
          backdrop(device, size, gpu::Texture::Filled::ByUpload),
          picture(device, size, gpu::Texture::Filled::ByKernel),
          linear(gpu::linearSampler(device)),
          buffers{{"glass", device.uniforms(gpu::bytesOf(GlassParams{}))},
                  {"blobs", device.storage(blobRoom * qint64(sizeof(Blob)))},
                  {"farSums", device.storage(tileCount * qint64(sizeof(FarSums)))},
                  {"nearCounts", device.storage(tileCount * qint64(sizeof(int)))},
                  {"nearBlobs", device.storage(tileCount * kMaxNear * qint64(sizeof(int)))}},
          tiles(device, "glass/tiles", buffers),
          optics(device, "glass/optics", buffers,
                 {{"backdrop", {backdrop.rhi(), linear.get()}}, {"picture", {picture.rhi(), nullptr}}})
    {
    }

    QSize size;
    qint64 blobRoom;
    qint64 tileCount;
    gpu::Texture backdrop;
    gpu::Texture picture;
    std::shared_ptr<QRhiSampler> linear;
    gpu::Bindings buffers;
    gpu::Kernel tiles;
    gpu::Kernel optics;
    std::optional<std::pair<Artwork, bool>> painted; ///< with whether it was dark
};

GlassRenderer::GlassRenderer(gpu::Device& device, const GlassSimulation& simulation)
    : m_device(device), m_simulation(simulation)
{
}

GlassRenderer::~GlassRenderer() = default;

QRectF GlassRenderer::pictureRect(QSize target, const Preset& preset) const
{
    // A target of the picture's own shape is filled. In any other, it lies on a mount with a margin all
    // round.
    const QSizeF shape(settingsKnobs().read(preset.knobs).aspect, 1);
    const QSizeF slack = QSizeF(target) - shape.scaled(target, Qt::KeepAspectRatio);
    const double margin = std::min(std::floor(std::max(slack.width(), slack.height()) / 2),
                                   0.025 * std::min(target.width(), target.height()));
    const QSize size = shape.scaled(QSizeF(target) - 2 * QSizeF(margin, margin), Qt::KeepAspectRatio)
                           .toSize()
                           .expandedTo({1, 1});
    return QRect(QPoint((target.width() - size.width()) / 2, (target.height() - size.height()) / 2), size);
}

void GlassRenderer::render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                           const gpu::View& view)
{
    const Settings settings = settingsKnobs().read(preset.knobs);
    const Optics optics = opticsKnobs().read(preset.knobs);
    const QRect rect = pictureRect(target.size(), preset).toRect();
    const std::vector<Blob> blobs = blobsOf(m_simulation.droplets(), optics, view.phase);
    if (!m_canvas || m_canvas->size != rect.size() || m_canvas->blobRoom < std::ssize(blobs)) {
        const size_t room = std::max(blobs.size(), size_t(settings.maxCount) * kMostBlobsPerDroplet);
        m_canvas = std::make_unique<Canvas>(m_device, rect.size(), std::bit_ceil(room));
    }

    Rgb mount = view.dark ? kDarkMount : kLightMount;
    Artwork artwork = artworkKnobs().read(preset.knobs);
    if (view.ground) {
        mount = {view.ground->rgb() & RGB_MASK};
        // A clear picture is found from two grounds, under the same glows.
        artwork.glow *= glowShareOn(artwork.lightGround) / glowShareOn(mount);
        artwork.lightGround = mount;
    }
    GlassParams params = opticalParams(optics);
    params.mount = vec4(mount.components(), 0.7 * std::min(rect.x(), rect.y()));
    params.size = {rect.width(), rect.height()};
    params.tiles = tilesOf(rect.size());
    params.pixel = vec2(settings.aspect, 1) / vec2(params.size);
    params.blobCount = int(blobs.size());
    params.meanRadius = float(m_simulation.meanRadius() / std::sqrt(optics.threshold));
    m_device.upload(m_canvas->buffers["glass"], gpu::bytesOf(params));
    m_device.upload(m_canvas->buffers["blobs"], gpu::bytesOfAll(blobs));

    updateBackdrop(frame, artwork, view.dark);
    frame.pass("tiles");
    frame.dispatch(m_canvas->tiles, gpu::groupsFor(m_canvas->tileCount, kTilesPerGroup));
    frame.pass("optics");
    frame.dispatch(m_canvas->optics, m_canvas->tileCount);
    frame.pass("draw");
    frame.present(m_canvas->picture, target, rect.topLeft(), QColor(mount.hex));
}

void GlassRenderer::updateBackdrop(gpu::Frame& frame, const Artwork& artwork, bool dark)
{
    if (m_canvas->painted == std::pair(artwork, dark))
        return;
    const QImage photo = artwork.image.isEmpty() ? QImage() : m_photo.covering(m_canvas->size, artwork.image);
    frame.pass("backdrop");
    frame.upload(m_canvas->backdrop, paintBackdrop(artwork, photo, m_canvas->size, dark));
    m_canvas->painted = {artwork, dark};
}

} // namespace meniscus::glass
