#include "gpu/tank/draw/stage.h"

#include "core/tank/layers.h"
#include "core/tank/tank_editor.h"
#include "gpu/annotations.h"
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

void lightStage(StageParams& params, const Setup& setup, const StageLook& look, const StageTheme& theme,
                bool isClearWater)
{
    const vec3 cells = setup.sizeInCells;
    const vec3 sun = glm::normalize(vec3(-0.45, 0.8, 0.3));
    params.sun = vec4(sun, look.shadow);
    const glm::vec2 shift = -glm::vec2(sun.x, sun.z) / sun.y * cells.y;
    const float margin = 0.05f * std::max({cells.x, cells.y, cells.z});
    params.floorArea =
        vec4(glm::min(shift, 0.0f) - margin, glm::vec2(cells.x, cells.z) + glm::max(shift, 0.0f) + margin);
    params.background = linearColor(theme.background);
    params.floorColor = linearColor(theme.floor);
    // The other views are read by their colours, which a bright floor would fight.
    const Rgb tile = isClearWater ? theme.tile : theme.floor;
    params.tileColor = vec4(vec3(linearColor(tile)), floorSquare(setup) / setup.settings.cellSize);
    params.lineColor = vec4(vec3(linearColor(theme.line)), look.glass && isClearWater);
    params.obstacleColor = linearColor(tankEditor().look("obstacles").color);
    params.nozzleColor = linearColor(tankEditor().look("inflows").color);

    const Box shown = shownShare(look);
    params.low = vec4(vec3(shown.min) * cells, 0);
    params.high = vec4(vec3(shown.max) * cells, 0);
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
    constexpr double kLeastSquaresAlongTank = 9;
    return gpu::roundLengthWithin(std::max(setup.extent().x, setup.extent().z) / kLeastSquaresAlongTank);
}

vec4 linearColor(Rgb color)
{
    return {glm::pow(color.components(), vec3(2.2f)), 1};
}

Box shownShare(const StageLook& look)
{
    Box shown{glm::dvec3(0), glm::dvec3(1)};
    if (const int axis = int(look.clip) - 1; axis >= 0)
        (look.clipFlipped ? shown.min : shown.max)[axis] = look.clipAt;
    return shown;
}

Stage::Stage(const TankSimulation& simulation, const Preset& preset, const gpu::View& view,
             const Canvas& canvas)
{
    const Setup& setup = simulation.setup();
    const StageLook look = stageKnobs().read(preset.knobs);
    const StageTheme& theme = view.dark ? kDarkStage : kLightStage;
    const QSize traced = canvas.tracedSize();
    const QSize picture = canvas.pictureSize();
    const Lens lens(setup, preset, picture);
    lens.aimRays(params, traced);
    lightStage(params, setup, look, theme, Layers(preset.knobs).isClearWater());
    if (view.ground) {
        params.background = linearColor({view.ground->rgb() & RGB_MASK});
        params.floorColor.w = 0;
    }
    colorWater(params, setup, waterKnobs().read(preset.knobs));
    lines = stageLines(simulation, look, view.hidden, {lens, picture, view.pixelRatio, theme.line});

    params.size = {traced.width(), traced.height(), picture.width(), picture.height()};
    params.texelCells = ivec4(canvas.texelCells(), 0);
    params.fieldSize = ivec4(canvas.fieldSize(), canvas.shadowSide());
    // The obstacles come first and the nozzles last, with any paddle between them.
    const std::vector<Body> all = simulation.rig().solids().drawn(simulation.rig().seconds());
    const qsizetype firstNozzle = std::ssize(all) - std::ssize(setup.scene.inflows);
    for (qsizetype i = 0; i < std::ssize(all); ++i) {
        if ((i < std::ssize(setup.scene.obstacles) && view.hidden.contains(ItemRef{"obstacles", i})) ||
            view.hidden.contains(ItemRef{"inflows", i - firstNozzle}))
            continue;
        solids.push_back(all[i]);
        params.obstacleCount += i < firstNozzle;
    }
    params.solidCount = int(solids.size());
    params.lineCount = int(lines.size());
    params.antialiases = traced == picture;
}

} // namespace meniscus::tank
