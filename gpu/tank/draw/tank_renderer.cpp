#include "gpu/tank/draw/tank_renderer.h"

#include "core/model/picture_look.h"
#include "core/tank/shape_outline.h"
#include "gpu/tank/draw/lens.h"
#include "gpu/tank/draw/ruler.h"

#include <glm/ext/matrix_transform.hpp>

namespace meniscus::tank {
namespace {

/// About what two cores trace in the time of a third of a step of the default preset.
constexpr double kFleetingSoftwarePixels = 110'000;
constexpr qint64 kUsualLineRoom = 256;

} // namespace

void TankRenderer::render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                          const gpu::View& view)
{
    const StageLook look = stageKnobs().read(preset.knobs);
    const QSize size = target.size();
    const QSize traced = tracedSize(size, look, view);
    if (!m_canvas || m_canvas->pictureSize() != size || m_canvas->tracedSize() != traced)
        makeCanvas(traced, size, m_canvas ? m_canvas->lineRoom() : kUsualLineRoom);

    const Stage stage(m_simulation, preset, view, *m_canvas);
    if (const qint64 needed = std::max(std::ssize(stage.lines), std::ssize(stage.cords));
        needed > m_canvas->lineRoom())
        makeCanvas(traced, size, 2 * needed);
    m_canvas->prepare(frame, stage);
    if (Layers(preset.knobs).isClearWater()) {
        m_flow.reset();
        (m_clear ? *m_clear : m_clear.emplace(*m_canvas, m_simulation.foam())).record(frame, preset);
    } else {
        m_clear.reset();
        (m_flow ? *m_flow : m_flow.emplace(*m_canvas, m_simulation))
            .record(frame, preset.knobs, m_scales, stage, view.pixelRatio * traced.width() / size.width());
    }
    m_canvas->present(frame, target);
}

void TankRenderer::makeCanvas(QSize traced, QSize picture, qint64 lineRoom)
{
    m_clear.reset();
    m_flow.reset();
    m_canvas = std::make_unique<Canvas>(m_simulation, traced, picture, lineRoom);
}

QList<gpu::Legend> TankRenderer::legends() const
{
    QList<gpu::Legend> scales = m_scales.legends();
    if (scales.isEmpty())
        return {{QString("Floor squares: %1 m").arg(floorSquare(m_simulation.setup())), 0, 0, {}}};
    return scales;
}

QString TankRenderer::readout(const QPointF& pixel, const Preset& /*preset*/)
{
    if (!m_flow)
        return {};
    return m_flow->readout(pixel * m_canvas->tracedSize().width() / m_canvas->pictureSize().width());
}

std::optional<glm::dmat4> TankRenderer::clipFromScene(QSize target, const Preset& preset) const
{
    const Setup& setup = m_simulation.setup();
    return glm::scale(Lens(setup, preset, target).clipFromCell(), glm::dvec3(1 / setup.settings.cellSize));
}

std::optional<gpu::Guides> TankRenderer::guides(const Preset& preset) const
{
    const Setup& setup = m_simulation.setup();
    const Box shown = shownShare(stageKnobs().read(preset.knobs));
    gpu::Guides guides{shown.min * setup.extent(), shown.max * setup.extent()};
    const Layers layers(preset.knobs);
    const InspectionLook look = inspectionKnobs().read(preset.knobs);
    if (layers.slice && (!layers.hasVoxels() || look.voxels != InspectionLook::Voxels::All)) {
        const double side = setup.extent()[int(look.sliceAxis)];
        guides.slice = {kSlicePosition, int(look.sliceAxis), look.sliceAt * side, side};
    }
    if (measureKnobs().read(preset.knobs).ruler)
        guides.ruler = rulerEnds(setup, preset.knobs);
    return guides;
}

std::vector<Sighting> TankRenderer::sightings() const
{
    const SolidList& solids = m_simulation.rig().solids();
    std::vector<Sighting> all;
    for (qsizetype index = 0; const Shape& shape : solids.bodyShapes())
        all.push_back({{"bodies", index++}, outlineOf(shape)});
    for (qsizetype index = 0; const std::vector<glm::dvec3>& path : solids.linePaths())
        all.push_back({{"lines", index++}, {path}});
    return all;
}

std::vector<Chart> TankRenderer::profiles(const Preset& preset)
{
    return profilesAlong(rulerEnds(m_simulation.setup(), preset.knobs), m_simulation.rig().seconds(),
                         m_sampler);
}

QSize TankRenderer::tracedSize(QSize target, const StageLook& look, const gpu::View& view) const
{
    const double affordable = std::sqrt(kFleetingSoftwarePixels / target.width() / target.height());
    const double automatic = view.isFleeting && m_device.isSoftware() ? std::min(affordable, 1.0) : 1;
    return (target * (look.resolution > 0 ? look.resolution : automatic)).expandedTo({1, 1});
}

} // namespace meniscus::tank
