#include "gpu/tank/draw/stage.h"

#include "core/model/camera.h"
#include "core/tank/tank_editor.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace meniscus::tank {
namespace {

struct StageTheme
{
    Rgb background;
    Rgb floor;
    Rgb tile;
    Rgb line;
};

constexpr StageTheme kDarkStage{{0x12161c}, {0x323b48}, {0xa3aebb}, {0x8d9bad}};
constexpr StageTheme kLightStage{{0xdfe4ea}, {0xd3d9e1}, {0xeef1f4}, {0x566273}};
constexpr Rgb kAxisColors[] = {{0xe5534b}, {0x46b860}, {0x4a8df0}};
constexpr size_t kMostProbeMarks = 64;

struct Lens
{
    glm::dmat4 viewFromCell;
    glm::dmat4 clipFromView;
};

Lens lensOf(const Setup& setup, const Preset& preset, QSize size)
{
    const CameraMatrices camera =
        lookAtBox(cameraKnobs().read(preset.knobs), setup.cells, float(size.width()) / float(size.height()));
    Lens lens{camera.viewFromWorld, camera.clipFromView};
    if (stageKnobs().read(preset.knobs).projection == StageLook::Projection::Orthographic) {
        // The middle of the tank keeps its size, and the eye stands clear of the tank at any zoom.
        const double distance = -(lens.viewFromCell * glm::dvec4(glm::dvec3(setup.cells) / 2.0, 1)).z;
        const glm::dvec2 half = distance / glm::dvec2(lens.clipFromView[0][0], lens.clipFromView[1][1]);
        const double across = glm::length(glm::dvec3(setup.cells));
        lens.viewFromCell[3].z += distance - 2 * across;
        lens.clipFromView = glm::ortho(-half.x, half.x, -half.y, half.y, 0.0, 4 * across);
    }
    return lens;
}

glm::dmat4 pixelFromClip(QSize size)
{
    return glm::translate(glm::scale(glm::dmat4(1), {size.width() / 2.0, -size.height() / 2.0, 1}),
                          {1, -1, 0});
}

void aimRays(StageParams& params, const Lens& lens, QSize size)
{
    params.pixelFromCell = pixelFromClip(size) * lens.clipFromView * lens.viewFromCell;
    const glm::dmat4 cellFromView = glm::inverse(lens.viewFromCell);
    const glm::dvec2 half = 1.0 / glm::dvec2(lens.clipFromView[0][0], lens.clipFromView[1][1]);
    const bool isParallel = lens.clipFromView[3][3] == 1;
    params.rayStart[0] = cellFromView[3];
    params.rayDirection[0] = -cellFromView[2];
    vec4* fanned = isParallel ? params.rayStart : params.rayDirection;
    fanned[0] += vec4(cellFromView * glm::dvec4(-half.x, half.y, 0, 0));
    fanned[1] = cellFromView[0] * (2 * half.x / size.width());
    fanned[2] = cellFromView[1] * (-2 * half.y / size.height());
}

void lightStage(StageParams& params, const Setup& setup, const StageLook& look, const StageTheme& theme)
{
    const vec3 cells = setup.cells;
    const vec3 sun = glm::normalize(vec3(-0.45, 0.8, 0.3));
    params.sun = vec4(sun, look.shadow);
    const glm::vec2 shift = -glm::vec2(sun.x, sun.z) / sun.y * cells.y;
    const float margin = 0.05f * std::max({cells.x, cells.y, cells.z});
    params.floorArea =
        vec4(glm::min(shift, 0.0f) - margin, glm::vec2(cells.x, cells.z) + glm::max(shift, 0.0f) + margin);
    params.background = linearColor(theme.background);
    params.floorColor = linearColor(theme.floor);
    // The other views are read by their colours, which a bright floor would fight.
    const Rgb tile = look.view == StageLook::View::Surface ? theme.tile : theme.floor;
    params.tileColor = vec4(vec3(linearColor(tile)), floorSquare(setup) / setup.settings.cellSize);
    params.lineColor =
        vec4(vec3(linearColor(theme.line)), look.glass && look.view == StageLook::View::Surface);
    params.obstacleColor = linearColor(tankEditor().look("obstacles").color);
    params.nozzleColor = linearColor(tankEditor().look("inflows").color);

    params.high = vec4(cells, 0);
    if (const int axis = int(look.clip) - 1; axis >= 0)
        (look.clipFlipped ? params.low : params.high)[axis] = float(look.clipAt) * cells[axis];
}

void colorWater(StageParams& params, const Setup& setup, const WaterLook& water)
{
    const auto cells =
        float((water.clarity > 0 ? water.clarity : setup.extent().y / 3) / setup.settings.cellSize);
    const vec3 color = glm::max(vec3(linearColor(water.color)), 1e-4f);
    params.absorption = vec4(-glm::log(color) / cells, 0);
    params.haze = vec4(float(water.haze) * color * color * color * 0.9f, water.haze / cells);
    params.refraction = float(water.refraction);
    params.reflection = float(water.reflection);
    params.smoothing = float(water.smoothing);
}

/// Collects lines between places in cells, as the picture has them.
struct Pen
{
    void draw(glm::dvec3 from, glm::dvec3 to, Rgb color, double width)
    {
        constexpr double kNearest = 0.05;
        const auto depthOf = [&](const glm::dvec3& place) {
            return -(lens.viewFromCell * glm::dvec4(place, 1)).z;
        };
        if (depthOf(from) > depthOf(to))
            std::swap(from, to);
        if (depthOf(to) <= kNearest)
            return;
        if (depthOf(from) < kNearest)
            from = glm::mix(from, to, (kNearest - depthOf(from)) / (depthOf(to) - depthOf(from)));
        const auto seen = [&](const glm::dvec3& place) {
            const glm::dvec4 pixel =
                pixelFromClip(size) * lens.clipFromView * lens.viewFromCell * glm::dvec4(place, 1);
            return vec4(glm::dvec2(pixel) / pixel.w, depthOf(place), pixel.w);
        };
        lines.push_back({seen(from), seen(to), vec4(color.components(), width * pixelRatio)});
    }

    const Lens& lens;
    QSize size;
    double pixelRatio;
    std::vector<StageLine>& lines;
};

void drawLines(Pen pen, const Setup& setup, const StageLook& look, const StageTheme& theme)
{
    const glm::dvec3 cells = setup.cells;
    const double cell = setup.settings.cellSize;
    for (int axis = 0; axis < 3; ++axis) {
        for (int edge = 0; edge < 4 && look.glass; ++edge) {
            glm::dvec3 from(0);
            from[(axis + 1) % 3] = edge & 1;
            from[(axis + 2) % 3] = edge >> 1;
            pen.draw(from * cells, (from + glm::dmat3(1)[axis]) * cells, theme.line, 1.1);
        }
    }
    for (int axis = 0; axis < 3 && look.axes; ++axis) {
        const glm::dvec3 corner(-floorSquare(setup) / cell * 1.5, 0, cells.z);
        pen.draw(corner, corner + glm::dmat3(floorSquare(setup) / cell)[axis], kAxisColors[axis], 2);
    }
    const Rgb probeColor = tankEditor().look("probes").color;
    for (size_t i = 0; i < std::min(setup.scene.probes.size(), kMostProbeMarks) && look.probes; ++i) {
        const Probe& probe = setup.scene.probes[i];
        const glm::dvec3 at = probe.at / cell;
        if (probe.kind == ProbeKind::Height)
            pen.draw({at.x, 0, at.z}, {at.x, cells.y, at.z}, probeColor, 1);
        else if (probe.hasPlace())
            pen.draw(at, at, probeColor, 6);
    }
}

/// The picture is in the tank's frame, so a plumb line shows how that is tilted or shaken.
void drawPlumbLine(Pen pen, const Setup& setup, const glm::dvec3& felt, Rgb color)
{
    const double gravity = glm::length(setup.settings.gravity);
    if (gravity == 0 || felt == glm::dvec3(0) || glm::distance(felt, setup.settings.gravity) < 1e-3 * gravity)
        return;
    const glm::dvec3 hook = glm::dvec3(setup.cells) * glm::dvec3(0.5, 1, 0.5);
    const glm::dvec3 bob = hook + glm::normalize(felt) * (0.3 * setup.cells.y);
    pen.draw(hook, bob, color, 1.5);
    pen.draw(bob, bob, color, 9);
}

} // namespace

glm::dmat4 clipFromCell(const Setup& setup, const Preset& preset, QSize size)
{
    const Lens lens = lensOf(setup, preset, size);
    return lens.clipFromView * lens.viewFromCell;
}

double floorSquare(const Setup& setup)
{
    // The largest of 1, 2 and 5 times a power of ten of which nine fit along the tank.
    const double most = std::max(setup.extent().x, setup.extent().z) / 9;
    const double power = std::pow(10, std::floor(std::log10(most) + 1e-9));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

vec4 linearColor(Rgb color)
{
    return {glm::pow(color.components(), vec3(2.2f)), 1};
}

qint64 mostLines(const Setup& setup)
{
    return 12 + 3 + 2 + qint64(setup.scene.probes.size());
}

Stage::Stage(const TankSimulation& simulation, const Preset& preset, const gpu::View& view,
             const Canvas& canvas)
    : solids(simulation.rig().bodies().drawn(simulation.rig().seconds()))
{
    const Setup& setup = simulation.setup();
    const StageLook look = stageKnobs().read(preset.knobs);
    const StageTheme& theme = view.dark ? kDarkStage : kLightStage;
    const QSize traced = canvas.tracedSize();
    const QSize picture = canvas.pictureSize();
    const Lens lens = lensOf(setup, preset, picture);
    aimRays(params, lens, traced);
    lightStage(params, setup, look, theme);
    colorWater(params, setup, waterKnobs().read(preset.knobs));
    const Pen pen{lens, picture, view.pixelRatio, lines};
    drawLines(pen, setup, look, theme);
    if (look.axes)
        drawPlumbLine(pen, setup, simulation.fields().params.gravity, theme.line);

    params.size = {traced.width(), traced.height(), picture.width(), picture.height()};
    params.texelCells = ivec4(canvas.texelCells(), 0);
    params.solidCount = int(solids.size());
    params.obstacleCount = int(solids.size() - setup.scene.inflows.size());
    params.lineCount = int(lines.size());
    params.antialiases = traced == picture;
}

} // namespace meniscus::tank
