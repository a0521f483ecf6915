#include "gpu/springs/springs_renderer.h"

#include "core/error.h"
#include "gpu/springs/tile_art.h"

#include <rhi/qrhi.h>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace meniscus::springs {
namespace {

/// Of the target's shorter side, all round, for the tiles that are pushed over the edge.
constexpr double kMarginShare = 0.025;
constexpr double kMaxPixelRatio = 2;
/// From this pitch in pixels on, tiles at rest lie on whole pixels, which keeps them crisp and free of moiré.
/// Finer ones are drawn as a continuous sheet.
constexpr double kLeastSnappedPitch = 4;
constexpr double kLineThickness = 0.2;

void fillRamp(TileParams& params, const Look& look, bool dark)
{
    const glm::vec3 rest = (dark ? look.darkRest : look.lightRest).components();
    const glm::vec3 middle = (dark ? look.darkMiddle : look.lightMiddle).components();
    const glm::vec3 peak = (dark ? look.darkPeak : look.lightPeak).components();
    for (int step = 0; step < kRampSteps; ++step) {
        const float share = 2 * float(step) / (kRampSteps - 1);
        params.ramp[step] = {share < 1 ? glm::mix(rest, middle, share) : glm::mix(middle, peak, share - 1),
                             1};
    }
}

} // namespace

SpringsRenderer::SpringsRenderer(gpu::Device& device, const SpringGrid& grid)
    : m_device(device),
      m_grid(grid),
      m_buffers{{"params", device.uniforms(gpu::bytesOf(TileParams{}))},
                {"motions", device.storage(qint64(sizeof(vec4)) * grid.tiles().x * grid.tiles().y)},
                {"letters", device.storage(gpu::bytesOf(0))}},
      m_sampler(gpu::linearSampler(device))
{
}

SpringsRenderer::~SpringsRenderer() = default;

void SpringsRenderer::render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                             const gpu::View& view)
{
    const Look look = lookKnobs().read(preset.knobs);
    const glm::ivec2 tiles = m_grid.tiles();
    TileParams params = tileParams(target.size(), look, view.dark);
    const bool textured = look.shape == TileShape::Letters || look.shape == TileShape::Image;
    const double detail = std::min(1.0, kMaxPixelRatio / view.pixelRatio);

    frame.pass("upload");
    useMaterial(frame,
                {look.shape, look.text, look.font, look.image, textured ? params.cellSide * detail : 0});
    params.cells = m_cells;
    if (m_texture)
        params.artSize = {m_texture->size().width(), m_texture->size().height()};
    params.letterCount = m_letterCount;

    QByteArray motions(qsizetype(sizeof(vec4)) * tiles.x * tiles.y, Qt::Uninitialized);
    m_grid.interpolate(float(view.phase),
                       {reinterpret_cast<vec4*>(motions.data()), size_t(tiles.x) * tiles.y});
    m_device.upload(m_buffers["motions"], motions);
    m_device.upload(m_buffers["params"], gpu::bytesOf(params));

    frame.pass("draw");
    frame.beginDrawing(target,
                       view.ground.value_or(QColor((view.dark ? look.darkGround : look.lightGround).hex)));
    if (m_drawing)
        frame.draw(*m_drawing, 6 * tiles.x, tiles.y);
}

QRectF SpringsRenderer::pictureRect(QSize target, const Preset& preset) const
{
    return gridRect(target, lookKnobs().read(preset.knobs));
}

double SpringsRenderer::pitchIn(QSize target, const Look& look) const
{
    if (look.fills) {
        const double pitch =
            std::max(double(target.width()) / m_grid.tiles().x, double(target.height()) / m_grid.tiles().y);
        return pitch < kLeastSnappedPitch ? pitch : std::ceil(pitch);
    }
    const double margins = 2 * kMarginShare * std::min(target.width(), target.height());
    const double pitch = std::min((target.width() - margins) / m_grid.tiles().x,
                                  (target.height() - margins) / m_grid.tiles().y);
    return pitch < kLeastSnappedPitch ? pitch : std::floor(pitch);
}

QRectF SpringsRenderer::gridRect(QSize target, const Look& look) const
{
    const QSizeF size = QSizeF(m_grid.tiles().x, m_grid.tiles().y) * pitchIn(target, look);
    const QSizeF spare = (target - size) / 2;
    return {QPointF(std::floor(spare.width()), std::floor(spare.height())), size};
}

TileParams SpringsRenderer::tileParams(QSize target, const Look& look, bool dark) const
{
    const QRectF rect = gridRect(target, look);
    const double pitch = pitchIn(target, look);
    const bool snapped = pitch >= kLeastSnappedPitch;
    // In a sheet, tiles overlap by their soft edges, or the ground would show through where those meet.
    const double width = snapped ? std::max(std::round(pitch * (1 - look.gap)), 1.0) : pitch + 1;
    const bool line = look.shape == TileShape::Lines;
    const glm::dvec2 size(width, line && snapped ? std::max(std::round(kLineThickness * pitch), 1.0) : width);
    const bool round = line || look.shape == TileShape::Dots;
    const double rounding = !snapped || look.shape == TileShape::Letters ? 0 : round ? 1 : look.rounding;
    const glm::dvec2 home = snapped ? glm::floor((pitch - size) / 2.0) + size / 2.0 : glm::dvec2(pitch / 2);

    TileParams params{};
    fillRamp(params, look, dark);
    params.clipFromPixel =
        vec2(2, m_device.rhi().isYUpInNDC() ? -2 : 2) / vec2(target.width(), target.height());
    params.firstHome = glm::dvec2(rect.left(), rect.top()) + home;
    params.halfSize = size / 2.0;
    params.tiles = m_grid.tiles();
    params.pitch = float(pitch);
    params.side = float(std::max(rect.width(), rect.height()));
    params.cornerRadius = float(rounding * size.y / 2);
    params.tilt = float(glm::radians(look.tiltDegrees));
    params.shrink = float(look.shrink);
    params.offsetRange = float(look.offsetRange);
    params.speedRange = float(look.speedRange);
    params.cellSide = float(look.shape == TileShape::Letters ? width : pitch);
    return params;
}

void SpringsRenderer::useMaterial(gpu::Frame& frame, const Material& material)
{
    if (material == m_material)
        return;
    QImage art;
    const char* shader = "springs/shape";
    m_letterCount = 0;
    m_cells = m_grid.tiles();
    if (material.shape == TileShape::Letters) {
        const LetterSheet sheet =
            paintLetters(material.text, material.font, int(std::ceil(material.cellPixels)));
        art = sheet.image;
        shader = "springs/letter";
        m_cells = sheet.cells;
        m_letterCount = int(sheet.letters.size());
        m_buffers["letters"] = m_device.storage(gpu::bytesOfAll(sheet.letters));
    } else if (material.shape == TileShape::Image) {
        art = mosaicPicture(material);
        shader = "springs/piece";
    }

    m_material.reset();
    m_drawing.reset();
    m_texture.reset();
    if (!art.isNull()) {
        m_texture.emplace(m_device, art.size(), gpu::Texture::Filled::ByUpload);
        frame.upload(*m_texture, art);
    }
    m_drawing.emplace(m_device, "springs/tile", shader, m_buffers,
                      gpu::Images{{"art", {m_texture ? m_texture->rhi() : nullptr, m_sampler.get()}}});
    m_material = material;
}

QImage SpringsRenderer::mosaicPicture(const Material& material)
{
    constexpr double kLongestSide = 8192; // a narrow grid that fills the view reaches far beyond it
    const glm::dvec2 tiles = m_grid.tiles();
    const double pixels = std::min<double>(material.cellPixels, kLongestSide / std::max(tiles.x, tiles.y));
    const QSize size = (QSizeF(tiles.x, tiles.y) * pixels).toSize().expandedTo({1, 1});
    if (material.image.isEmpty())
        return paintSunset(size);
    return within("tiles.image", [&] { return m_image.covering(size, material.image); });
}

} // namespace meniscus::springs
