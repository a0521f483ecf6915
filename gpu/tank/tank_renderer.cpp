#include "gpu/tank/tank_renderer.h"

#include "core/model/camera.h"
#include "core/tank/tank_editor.h"

#include <rhi/qrhi.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>

namespace meniscus::tank {
namespace {

/// Lightness rises evenly from deep water to foam, so it reads in grey too.
constexpr std::array<Rgb, kRampColors> kSpeedRamp{
    {{0x1c55b8}, {0x1b7ed6}, {0x22a6e2}, {0x55c9e6}, {0xa4e5ee}, {0xf4fcff}}};

struct Theme
{
    Rgb background;
    Rgb floor;
    Rgb line;
};

constexpr Theme kDark{{0x12161c}, {0x1e242d}, {0x7d8a9b}};
constexpr Theme kLight{{0xdfe4ea}, {0xc3cad4}, {0x566273}};

/// The largest of 1, 2 and 5 times a power of ten that doesn't exceed the value.
double roundDown(double value)
{
    const double power = std::pow(10, std::floor(std::log10(value) + 1e-9));
    return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

/// To one digit, a speed between those of a fall to the far side of the tank and of a dam break's front.
double typicalSpeed(const Setup& setup)
{
    const glm::dvec3 gravity = setup.settings.gravity;
    const glm::dvec3 lowest = glm::dvec3(glm::greaterThan(gravity, glm::dvec3(0))) * setup.extent();
    double speed = 0;
    for (const Liquid& liquid : setup.scene.liquid) {
        const Box box = bounds(liquid.shape);
        const glm::dvec3 highest =
            glm::clamp(glm::mix(box.max, box.min, glm::greaterThan(gravity, glm::dvec3(0))), glm::dvec3(0),
                       setup.extent());
        speed = std::max(speed, std::sqrt(glm::dot(liquid.velocity, liquid.velocity) +
                                          3 * glm::dot(gravity, lowest - highest)));
    }
    if (speed == 0)
        return 1;
    const double digit = std::pow(10, std::floor(std::log10(speed)));
    return std::round(speed / digit) * digit;
}

} // namespace

TankRenderer::TankRenderer(gpu::Device& device, const TankSimulation& simulation)
    : m_device(device),
      m_simulation(simulation),
      m_buffers(
          gpu::with(simulation.fields().buffers, {{"draw", device.uniforms(gpu::bytesOf(DrawParams{}))}})),
      m_particles(device, "tank/draw/particles", "tank/draw/particles",
                  {.topology = gpu::DrawStyle::Topology::Points, .testsDepth = true, .writesDepth = true},
                  m_buffers),
      m_floor(device, "tank/draw/floor", "tank/draw/floor", {}, m_buffers),
      m_outline(device, "tank/draw/outline", "tank/draw/outline", {.testsDepth = true, .blends = true},
                m_buffers)
{
}

void TankRenderer::render(gpu::Frame& frame, QRhiRenderTarget& target, const Preset& preset,
                          const gpu::View& view)
{
    m_device.upload(m_buffers["draw"], gpu::bytesOf(drawParams(target.pixelSize(), preset, view)));
    m_solids.place(solids(), m_simulation.setup().settings.cellSize);
    frame.pass("draw");
    frame.beginDrawing(target, QColor((view.dark ? kDark : kLight).background.hex));
    frame.draw(m_floor, 6); // behind everything, so the water shows from below too
    m_solids.draw(frame);
    frame.draw(m_particles, m_simulation.fields().state.particleCount);
    frame.draw(m_outline, 6, 12);
}

gpu::Legend TankRenderer::legend(const Preset& preset) const
{
    const double chosen = lookKnobs().read(preset.knobs).speedRange;
    gpu::Legend legend{"Speed (m/s)", 0, chosen > 0 ? chosen : typicalSpeed(m_simulation.setup()), {}};
    for (const Rgb color : kSpeedRamp)
        legend.colors.append(QColor(color.hex));
    return legend;
}

std::optional<glm::dmat4> TankRenderer::clipFromScene(QSize target, const Preset& preset) const
{
    const Setup& setup = m_simulation.setup();
    const auto [viewFromCell, clipFromView] = lookAtBox(cameraKnobs().read(preset.knobs), setup.cells,
                                                        float(target.width()) / float(target.height()));
    return glm::scale(glm::dmat4(clipFromView) * glm::dmat4(viewFromCell),
                      glm::dvec3(1 / setup.settings.cellSize));
}

std::vector<SolidDrawing::Solid> TankRenderer::solids() const
{
    std::vector<SolidDrawing::Solid> all;
    for (const Shape& shape : m_simulation.obstacles())
        all.push_back({shape, tankEditor().look("obstacles").color});
    for (const Opening& inflow : m_simulation.setup().scene.inflows)
        all.push_back({inflow.shape, tankEditor().look("inflows").color});
    return all;
}

DrawParams TankRenderer::drawParams(QSize size, const Preset& preset, const gpu::View& view) const
{
    const Setup& setup = m_simulation.setup();
    const Theme& theme = view.dark ? kDark : kLight;
    const auto [viewFromCell, clipFromView] =
        lookAtBox(cameraKnobs().read(preset.knobs), setup.cells, float(size.width()) / float(size.height()));
    const double spacing = 1 / std::cbrt(setup.settings.particlesPerCell);
    const double particleSize = lookKnobs().read(preset.knobs).particleSize;
    const double floorSquare =
        roundDown(std::max(setup.extent().x, setup.extent().z) / 9) / setup.settings.cellSize;

    DrawParams draw{};
    draw.viewFromCell = viewFromCell;
    draw.clipFromView = glm::make_mat4(m_device.rhi().clipSpaceCorrMatrix().constData()) * clipFromView;
    draw.grid = m_simulation.fields().layout.fine();
    draw.eye = glm::inverse(viewFromCell)[3];
    std::ranges::transform(kSpeedRamp, draw.ramp, [](Rgb color) { return vec4(color.components(), 1); });
    draw.floorColor = vec4(theme.floor.components(), 1);
    draw.lineColor = vec4(theme.line.components(), 1);
    draw.viewport = vec4(size.width(), size.height(), view.pixelRatio, floorSquare);
    draw.radius = float(particleSize * spacing / 2);
    draw.speedRange = float(legend(preset).max);
    // A ray through this much water meets six particles on average, so it gets through once in 400.
    draw.hiddenDepth = float(7.6 * spacing / (particleSize * particleSize));
    return draw;
}

} // namespace meniscus::tank
