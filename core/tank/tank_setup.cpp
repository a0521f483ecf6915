#include "core/tank/tank_setup.h"

#include "core/error.h"
#include "core/tank/bodies/overlaps.h"
#include "core/tank/layers.h"
#include "core/tank/mesh_shape.h"
#include "core/tank/prism.h"
#include "core/tank/scene_warnings.h"
#include "core/tank/tank_editor.h"
#include "core/tank/tank_metrics.h"
#include "core/tank/tank_quality.h"
#include "core/tank/thin_shapes.h"
#include "core/text.h"
#include "shaders/tank/layout.h"

#include <QSet>

#include "core/angles.h"
#include "core/tank/grid_layout.h"
#include "core/tank/liquids.h"
#include "core/tank/sounding.h"
#include "core/tank/substeps.h"
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::tank {
namespace {

/// In whole blocks. The kernels name a cell by a word, and a saved state has a word for each in one piece.
constexpr qint64 kMaxCells = 1 << 30;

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
    if (countOf(blocksFor(cells)) * kBlockCells > kMaxCells)
        throw badInput(
            QString("tank.size and grid.cell_size give %1 cells, and the limit is about a billion. Raise "
                    "grid.cell_size, or make the tank smaller.")
                .arg(groupedNumber(cells.x * cells.y * cells.z)));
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

std::shared_ptr<const TimeTable> hydrographOf(const Settings& settings)
{
    if (settings.nearEnd != NearEnd::Inlet || settings.inletFile.isEmpty())
        return nullptr;
    auto table = within("inlet.file", [&] { return loadTimeTable(settings.inletFile, {"discharge_m3_s"}); });
    if (const double least = table->curves.first().range().first; least < 0)
        throw badInput(
            QString("inlet.file: %1: a discharge is %2 m³/s, and an inlet only lets water in. Make it 0 "
                    "or more.")
                .arg(settings.inletFile, readableNumber(least)));
    return table;
}

void requireSoundSides(const Setup& setup)
{
    const Settings& settings = setup.settings;
    if (settings.farEnd == FarEnd::Level && settings.outletDepth.value_or(0) > setup.extent().y)
        throw badInput(
            QString("outlet.depth: %1 m is more than the tank's height, which is %2 m. Lower it, or raise "
                    "tank.size.")
                .arg(readableNumber(settings.outletDepth.value_or(0)), readableNumber(settings.size.y)));
    for (size_t i = 0; const Probe& probe : setup.scene.probes) {
        const QString label = itemLabel("probes", i++, probe.name);
        const int kind = probe.side < 0 ? kWallSide : setup.kindOfSide(probe.side / 2, probe.side % 2);
        if (kind == kInletSide || kind == kOpenSide)
            throw badInput(label +
                           ": that side of the tank is open, and bears no load. Choose another side.");
    }
}

QString summaryOfGroup(const Preset& preset, const QString& group)
{
    if (group == "Liquid")
        return liquidSummary(Setup(preset));
    if (group != "Waves" || !wantsPaddle(settingsKnobs().read(preset.knobs)))
        return {};
    const Setup setup(preset);
    return setup.waves ? summaryOf(*setup.waves, setup) : QString();
}

Value automaticKnobValue(const Preset& preset, const QString& key)
{
    const Settings settings = settingsKnobs().read(preset.knobs);
    if (key == "waves.absorb")
        return absorbsWaves(settings);
    if (key == "outlet.depth" ? settings.farEnd != FarEnd::Level : !wantsPaddle(settings))
        return leftOut();
    const Setup setup(preset);
    if (key == "outlet.depth")
        return roundedToDigits(soundingAtOutlet(setup).depth(), 4);
    if (!setup.waves || (key != "waves.position" && setup.settings.waveKind != WaveKind::Focused))
        return leftOut();
    const QMap<QString, double> found{{"waves.position", setup.waves->position},
                                      {"waves.focus_x", setup.waves->focusX},
                                      {"waves.focus_time", setup.waves->focusTime}};
    return found.contains(key) ? Value(roundedToDigits(found[key], 4)) : leftOut();
}

std::optional<RegularWave> regularWaveOf(const Preset& preset)
{
    const Settings settings = settingsKnobs().read(preset.knobs);
    if (settings.waveKind != WaveKind::Regular)
        return {};
    return RegularWave{settings.wavePeriod, settings.waveHeight / 2};
}

/// Liquid doesn't count, as it is seeded on the CPU.
bool hasPrisms(const TankScene& scene)
{
    const auto hasOne = [](const auto& items) {
        return std::ranges::any_of(items, [](const auto& item) { return item.shape.profile != nullptr; });
    };
    return hasOne(scene.obstacles) || hasOne(scene.bodies) || hasOne(scene.inflows) || hasOne(scene.drains);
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
        .stepSeconds = [](const Preset& preset) { return settingsKnobs().read(preset.knobs).step; },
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
        .regularWave = regularWaveOf,
        .groupSummary = summaryOfGroup,
        .automaticValue = automaticKnobValue,
        .menus = {liquidMenu()},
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
    scene = readScene(preset.scene, extent().z); // after the cells are counted, as meshes can take seconds
    for (Obstacle& obstacle : scene.obstacles)
        obstacle.shape.walls =
            wallsOfPlate(obstacle.shape, windowOfTank(obstacle.shape, extent(), settings.cellSize), *this);
    for (size_t i = 0; FreeBody& body : scene.bodies) {
        within(itemLabel("bodies", i++, body.name),
               [&] { weigh(body, extent(), cells.z <= kMostSliceCells); });
        resolve(body, settings.cellSize, settings.density);
        body.shape.walls = wallsOfPlate(body.shape, {}, *this);
    }
    motion = MotionTable("motion.file", settings.motionFile);
    hydrograph = hydrographOf(settings);
    requireSoundSides(*this);
    if (wantsPaddle(settings))
        waves = WavePlan(*this);
    soundProbes();
    requireDistinctColumns(metrics());
}

void Setup::soundProbes()
{
    for (Probe& probe : scene.probes) {
        if (probe.sampler() != Sampler::Surface)
            continue;
        const Sounding still = soundingAt(*this, probe.at.x, probe.at.z);
        probe.datum = surfaceAt(*this, probe.at.x, probe.at.z, still);
        probe.gauge.reset();
        if (still.depth() > 0 && settings.gravity.y < 0)
            probe.gauge = {probe.at.x, still.depth(), -settings.gravity.y};
    }
}

bool Setup::isOpen() const
{
    return settings.nearEnd != NearEnd::Wall || settings.farEnd != FarEnd::Wall || settings.top != Top::Lid;
}

int Setup::kindOfSide(int axis, int end) const
{
    if (axis == 2)
        return cells.z <= kMostSliceCells ? kMirrorSide : kWallSide;
    if (end == 0)
        return axis == 0 && settings.nearEnd == NearEnd::Inlet ? kInletSide : kWallSide;
    return (axis == 0 ? settings.farEnd != FarEnd::Wall : settings.top == Top::Open) ? kOpenSide : kWallSide;
}

double Setup::estimatedParticles() const
{
    double volume = 0;
    for (const Liquid& liquid : scene.liquid)
        volume += volumeWithin(liquid.shape, {{0, 0, 0}, extent()});
    return std::min(volume / std::pow(settings.cellSize, 3), sizeInCells.x * sizeInCells.y * sizeInCells.z) *
           settings.particlesPerCell;
}

double Setup::fastestForcing(double from, double to) const
{
    double fastest = settings.sway != 0 || settings.roll != 0 ? settings.motionFrequency : 0;
    const double stroke = settings.waveStrength > 0 ? settings.waveFrequency : 0;
    const bool isPlanned = waves && waves->signal.stroke && waves->signal.topSpeed(from, to) > 0;
    fastest =
        std::max({fastest, motion.frequency(from, to), isPlanned ? waves->signal.omega / kFullTurn : stroke});
    for (const Obstacle& obstacle : scene.obstacles) {
        const Motion& own = obstacle.motion;
        fastest =
            std::max({fastest, own.swing == glm::dvec3(0) ? 0 : own.frequency, glm::length(own.spin) / 360,
                      obstacle.path.frequency(obstacle.period.elapsed(from), obstacle.period.elapsed(to))});
    }
    return fastest;
}

bool Setup::hasBodies() const
{
    return !scene.obstacles.empty() || !scene.bodies.empty() || !scene.inflows.empty() ||
           !scene.drains.empty() || waves || isOpen();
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
           (scene.drains.empty() ? 0 : kDrains) | (isOpen() ? kOpenSides : 0) |
           (hasPrisms(scene) ? kPrisms : 0);
}

double Setup::particleCapacity(double starting) const
{
    constexpr double kRoomToPour = 100'000;
    const double wanted = scene.inflows.empty() ? 2 * starting + kRoomToPour : settings.maxParticles;
    // A checkpoint of format 1 may fill the whole cells that its tank was rounded to.
    const double room = std::max(cellCount(), sizeInCells.x * sizeInCells.y * sizeInCells.z);
    const double full = std::floor(room * settings.particlesPerCell);
    // A full tank that water runs through has more particles now and then.
    const double crowding = settings.farEnd == FarEnd::Wall && settings.top == Top::Lid ? 1 : 1.1;
    return std::max(starting, isFed() ? std::floor(crowding * full)
                                      : std::min({wanted, double(settings.maxParticles), full}));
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
    return tankMetrics(scene, isOpen());
}

} // namespace meniscus::tank
