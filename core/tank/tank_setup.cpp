#include "core/tank/tank_setup.h"

#include "core/error.h"
#include "core/tank/bodies/overlaps.h"
#include "core/tank/layers.h"
#include "core/tank/mesh_shape.h"
#include "core/tank/scene_warnings.h"
#include "core/tank/tank_editor.h"
#include "core/tank/tank_metrics.h"
#include "core/tank/tank_quality.h"
#include "core/tank/thin_shapes.h"
#include "core/text.h"
#include "shaders/tank/layout.h"

#include <QSet>

#include "core/tank/substeps.h"
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::tank {
namespace {

glm::ivec3 countCells(const Settings& settings)
{
    const glm::dvec3 cells = glm::round(settings.size / settings.cellSize);
    for (int axis = 0; axis < 3; ++axis) {
        if (cells[axis] >= kMinCellsAlongAxis && cells[axis] <= kMaxCellsAlongAxis)
            continue;
        const bool tooMany = cells[axis] > kMaxCellsAlongAxis;
        throw badInput(QString("tank.size and grid.cell_size give %1 cells along %2, and the %3 is %4. %5")
                           .arg(groupedNumber(cells[axis]), QString("xyz")[axis], tooMany ? "limit" : "least",
                                groupedNumber(tooMany ? kMaxCellsAlongAxis : kMinCellsAlongAxis),
                                tooMany ? "Raise grid.cell_size, or make the tank smaller."
                                        : "Lower grid.cell_size, or make the tank larger."));
    }
    return cells;
}

void requireDistinctColumns(const std::vector<Metric>& metrics)
{
    QSet<QString> seen;
    for (const Metric& metric : metrics) {
        if (seen.contains(metric.key))
            throw badInput(
                QString("scene: two columns would be called \"%1\". Rename the probe, the body or the "
                        "line that it is named after.")
                    .arg(metric.key));
        seen.insert(metric.key);
    }
}

} // namespace

const SimulationType& tankType()
{
    static const SimulationType type{
        .key = "tank",
        .label = "Water tank",
        .defaultPreset = "dam-break",
        .knobs = withLookKnobs(settingsKnobs().knobs()),
        .scene = sceneLists(),
        .check = [](const Preset& preset) { requireBodiesApart(Setup(preset)); },
        .qualityLevels = qualityLevels(),
        .onHardware = knobsOnHardware,
        .tools = {{"stir", "Stir", "Drag to carry the water along."},
                  {"push", "Push", "Press to drive the water away from the pointer."},
                  {"pour", "Pour", "Press to pour water in at the pointer."},
                  {"ball", "Ball", "Click to drop a ball of water."},
                  {"tilt", "Tilt", "Drag sideways to tilt the tank. It rights itself when you let go."},
                  {"shake", "Shake", "Drag to and fro to shake the tank."},
                  {"grab", "Grab", "Drag a body. Let go of it as you move to throw it."}},
        .sceneEditor = &tankEditor(),
    };
    return type;
}

Setup::Setup(const Preset& preset)
    : settings(settingsKnobs().read(preset.knobs)),
      cells(countCells(settings)),
      sizeInCells(settings.size / settings.cellSize)
{
    const glm::dvec3 whole(cells);
    sizeInCells =
        glm::mix(sizeInCells, whole, glm::lessThan(glm::abs(sizeInCells - whole), glm::dvec3(1e-3)));
    scene = readScene(preset.scene); // after the cells are counted, as meshes can take seconds
    for (Obstacle& obstacle : scene.obstacles)
        obstacle.shape.walls = wallsOfPlate(obstacle.shape, settings.cellSize);
    for (size_t i = 0; FreeBody& body : scene.bodies) {
        within(itemLabel("bodies", i++, body.name),
               [&] { weigh(body, extent(), cells.z <= kMostSliceCells); });
        resolve(body, settings.cellSize, settings.density);
        body.shape.walls = wallsOfPlate(body.shape, settings.cellSize);
    }
    requireDistinctColumns(metrics());
}

double Setup::estimatedParticles() const
{
    double volume = 0;
    for (const Liquid& liquid : scene.liquid)
        volume += volumeWithin(liquid.shape, {{0, 0, 0}, extent()});
    return std::min(volume / std::pow(settings.cellSize, 3), sizeInCells.x * sizeInCells.y * sizeInCells.z) *
           settings.particlesPerCell;
}

double Setup::fastestForcing() const
{
    double fastest = settings.sway != 0 || settings.roll != 0 ? settings.motionFrequency : 0;
    fastest = std::max(fastest, settings.waveStrength > 0 ? settings.waveFrequency : 0);
    for (const Obstacle& obstacle : scene.obstacles) {
        const Motion& motion = obstacle.motion;
        fastest = std::max(
            {fastest, motion.swing == glm::dvec3(0) ? 0 : motion.frequency, glm::length(motion.spin) / 360});
    }
    return fastest;
}

bool Setup::hasBodies() const
{
    return !scene.obstacles.empty() || !scene.bodies.empty() || !scene.inflows.empty() ||
           !scene.drains.empty() || settings.waveStrength > 0;
}

bool Setup::bearsLoads() const
{
    return !scene.bodies.empty() || std::ranges::any_of(scene.probes, &Probe::isLoad);
}

unsigned Setup::features() const
{
    const auto isThin = [](const auto& item) {
        return item.shape.walls || (item.shape.mesh && item.shape.mesh->sheetTriangles > 0);
    };
    return (std::ranges::any_of(scene.obstacles, isThin) || std::ranges::any_of(scene.bodies, isThin)
                ? kThinWalls
                : 0) |
           (scene.bodies.empty() ? 0 : kFreeBodies) | (sizeInCells != glm::dvec3(cells) ? kOddSize : 0) |
           (scene.drains.empty() ? 0 : kDrains);
}

double Setup::particleCapacity(double starting) const
{
    constexpr double kRoomToPour = 100'000;
    const double wanted = scene.inflows.empty() ? 2 * starting + kRoomToPour : settings.maxParticles;
    // A checkpoint of format 1 may fill the whole cells that its tank was rounded to.
    const double room = std::max(cellCount(), sizeInCells.x * sizeInCells.y * sizeInCells.z);
    return std::max(starting, std::min({wanted, double(settings.maxParticles),
                                        std::floor(room * settings.particlesPerCell)}));
}

QStringList Setup::warnings() const
{
    QStringList warnings = meshWarnings(*this);
    const Box tank{{0, 0, 0}, extent()};
    for (size_t i = 0; i < scene.liquid.size(); ++i)
        if (volumeWithin(scene.liquid[i].shape, tank) == 0)
            warnings.append(QString("scene.liquid[%1] lies outside the tank, and adds no water.").arg(i));
    return warnings + sceneWarnings(*this) + stepWarnings(*this);
}

std::vector<Metric> Setup::metrics() const
{
    return tankMetrics(scene);
}

} // namespace meniscus::tank
