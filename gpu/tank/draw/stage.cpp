#include "gpu/tank/draw/stage.h"

#include "core/tank/layers.h"
#include "gpu/annotations.h"
#include "gpu/tank/draw/stage_lines.h"
#include "gpu/tank/draw/stage_solids.h"

namespace meniscus::tank {
namespace {

struct StageTheme
{
    Rgb background;
    Rgb floor;
    Rgb tile;
    Rgb line;
    Rgb cord;
};

constexpr StageTheme kDarkStage{{0x12161c}, {0x323b48}, {0xa3aebb}, {0x8d9bad}, {0xffd0e6}};
constexpr StageTheme kLightStage{{0xdfe4ea}, {0xd3d9e1}, {0xeef1f4}, {0x566273}, {0x5c1540}};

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

std::vector<vec4> packedCords(const Polylines& paths)
{
    std::vector<vec4> cords;
    for (const std::vector<glm::dvec3>& path : paths) {
        Box box{path.front(), path.front()};
        for (const glm::dvec3& point : path)
            box = {glm::min(box.min, point), glm::max(box.max, point)};
        cords.insert(cords.end(), {vec4(box.min, path.size()), vec4(box.max, 0)});
        for (const glm::dvec3& point : path)
            cords.emplace_back(point, 0);
    }
    return cords;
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
    const bool isClearWater = Layers(preset.knobs).isClearWater();
    lightStage(params, setup, look, theme, isClearWater);
    if (view.ground) {
        params.background = linearColor({view.ground->rgb() & RGB_MASK});
        params.floorColor.w = 0;
    }
    colorWater(params, setup, waterKnobs().read(preset.knobs));
    // The other views bend no light, and would bury the scene's lines in particles or behind the slice.
    const Polylines paths = shownPaths(simulation, view.hidden);
    lines = stageLines(simulation, look, view.hidden, isClearWater ? Polylines() : paths,
                       {lens, picture, view.pixelRatio, theme.line, theme.cord});
    if (isClearWater)
        cords = packedCords(paths);

    params.size = {traced.width(), traced.height(), picture.width(), picture.height()};
    params.texelCells = ivec4(canvas.texelCells(), 0);
    params.fieldSize = ivec4(canvas.fieldSize(), canvas.shadowSide());
    solids = stageSolids(params, simulation, view.hidden);
    // Where a line is thinner than a traced pixel, it breaks up.
    const double cordWidth = std::max(kCordPixels * view.pixelRatio * traced.width() / picture.width(), 1.2);
    params.cordColor = vec4(vec3(linearColor(theme.cord)), cordWidth / 2);
    params.cordLength = int(cords.size());
    params.lineCount = int(lines.size());
    params.antialiases = traced == picture;
}

} // namespace meniscus::tank
