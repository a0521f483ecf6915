#include "gpu/tank/draw/tank_renderer.h"

#include "gpu/tank/draw/grid_view.h"
#include "gpu/tank/draw/particle_view.h"
#include "gpu/tank/draw/stage_lines.h"
#include "gpu/tank/draw/surface_view.h"

#include <glm/ext/matrix_transform.hpp>

namespace meniscus::tank {
namespace {

/// About what two cores trace in the time of a third of a step of the default preset.
constexpr double kFleetingSoftwarePixels = 110'000;

} // namespace

void TankRenderer::render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                          const gpu::View& view)
{
    const StageLook look = stageKnobs().read(preset.knobs);
    const QSize size = target.size();
    const QSize traced = tracedSize(size, look, view);
    if (!m_canvas || m_canvas->pictureSize() != size || m_canvas->tracedSize() != traced) {
        m_view.reset();
        m_canvas = std::make_unique<Canvas>(m_simulation, traced, size, mostLines(m_simulation.setup()));
    }
    if (std::exchange(m_viewKind, look.view) != look.view || !m_view)
        m_view = makeView(look.view);

    const Stage stage(m_simulation, preset, view, *m_canvas);
    m_canvas->prepare(frame, stage.params, stage.solids, stage.lines);
    m_view->record(frame, preset, stage);
    m_canvas->present(frame, target);
}

gpu::Legend TankRenderer::legend(const Preset& preset) const
{
    const StageLook::View kind = stageKnobs().read(preset.knobs).view;
    if (kind == StageLook::View::Surface)
        return {QString("Floor squares: %1 m").arg(floorSquare(m_simulation.setup())), 0, 0, {}};
    const auto scaleOf = kind == StageLook::View::Grid ? gridScale : particleScale;
    return scaleOf(m_simulation.setup(), inspectionKnobs().read(preset.knobs)).legend();
}

QString TankRenderer::readout(const QPointF& pixel, const Preset& preset)
{
    if (!m_view)
        return {};
    return m_view->readout(pixel * m_canvas->tracedSize().width() / m_canvas->pictureSize().width(), preset);
}

std::optional<glm::dmat4> TankRenderer::clipFromScene(QSize target, const Preset& preset) const
{
    const Setup& setup = m_simulation.setup();
    return glm::scale(Lens(setup, preset, target).clipFromCell(), glm::dvec3(1 / setup.settings.cellSize));
}

QSize TankRenderer::tracedSize(QSize target, const StageLook& look, const gpu::View& view) const
{
    const double affordable = std::sqrt(kFleetingSoftwarePixels / target.width() / target.height());
    const double automatic = view.isFleeting && m_device.isSoftware() ? std::min(affordable, 1.0) : 1;
    return (target * (look.resolution > 0 ? look.resolution : automatic)).expandedTo({1, 1});
}

std::unique_ptr<WaterView> TankRenderer::makeView(StageLook::View kind) const
{
    if (kind == StageLook::View::Particles)
        return std::make_unique<ParticleView>(*m_canvas, m_simulation);
    if (kind == StageLook::View::Grid)
        return std::make_unique<GridView>(*m_canvas, m_simulation.setup());
    return std::make_unique<SurfaceView>(*m_canvas, m_simulation.foam());
}

} // namespace meniscus::tank
