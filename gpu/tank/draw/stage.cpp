#include "gpu/tank/draw/stage.h"

#include "core/tank/tank_editor.h"
#include "gpu/tank/draw/stage_lines.h"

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

} // namespace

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

Stage::Stage(const TankSimulation& simulation, const Preset& preset, const gpu::View& view,
             const Canvas& canvas)
    : solids(simulation.rig().solids().drawn(simulation.rig().seconds()))
{
    const Setup& setup = simulation.setup();
    const StageLook look = stageKnobs().read(preset.knobs);
    const StageTheme& theme = view.dark ? kDarkStage : kLightStage;
    const QSize traced = canvas.tracedSize();
    const QSize picture = canvas.pictureSize();
    const Lens lens(setup, preset, picture);
    lens.aimRays(params, traced);
    lightStage(params, setup, look, theme);
    colorWater(params, setup, waterKnobs().read(preset.knobs));
    lines = stageLines(simulation, look, {lens, picture, view.pixelRatio, theme.line});

    params.size = {traced.width(), traced.height(), picture.width(), picture.height()};
    params.texelCells = ivec4(canvas.texelCells(), 0);
    params.fieldSize = ivec4(canvas.fieldSize(), canvas.shadowSide());
    params.solidCount = int(solids.size());
    params.obstacleCount = int(solids.size() - setup.scene.inflows.size());
    params.lineCount = int(lines.size());
    params.antialiases = traced == picture;
}

} // namespace meniscus::tank
