// Presets.
#include "core/glass/glass_simulation.h"
#include "core/model/preset_keys.h"
#include "core/preset/preset_file.h"
#include "core/springs/springs_settings.h"
#include "core/tank/rig.h"
#include "core/tank/seeding.h"
#include "tests/fuzz/reader.h"

namespace meniscus::fuzz {
namespace {

/// All that the CPU does with a tank before its first step.
void setUpTank(const Preset& preset)
{
    constexpr double kMostQuickCells = 300;
    const tank::Setup setup(preset);
    require(setup.estimatedParticles() >= 0, "the estimate of particles is a count");
    if (setup.cellCount() > kMostQuickCells || setup.settings.particlesPerCell > 8)
        return;
    setup.warnings();
    tank::seedLiquid(setup);
}

void readPreset(const QByteArray& input)
{
    const SimulationTypes types{&tank::tankType(), &springs::springsType(), &glass::glassType()};
    const QString folder = "/no/such/folder";
    const Preset preset = parsePreset(input, types, folder);
    require(parsePreset(formatPreset(preset, {}), types, folder) == preset, "a saved preset opens as it was");
    if (const std::vector<Knob> keys = presetKeys(preset); !keys.empty())
        valueAt(preset, keys.back().key);
    preset.type->check(preset);
    if (preset.type == &tank::tankType())
        setUpTank(preset);
}

QByteArrayList presetSeeds()
{
    const auto tankWith = [](const QByteArray& scene) {
        return R"({"simulation": "tank", "knobs": {"tank.size": [0.4, 0.3, 0.2], "grid.cell_size": 0.1}, "scene": {)" +
               scene + "}}";
    };
    return {
        tankWith(
            R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.2, 0.2, 0.2], "rotation": [0, 0, 9]},
            {"shape": "sphere", "center": [0.2, 0.2, 0.1], "radius": 0.1, "velocity": [1, 0, 0]}])"),
        tankWith(
            R"("obstacles": [{"shape": "cylinder", "name": "a", "from": [0, 0, 0], "to": [0, 1, 0], "radius": 0.1,
            "spin": [0, 9, 0], "stop": 2}], "probes": [{"kind": "force", "name": "f", "obstacle": "a"},
            {"kind": "height", "name": "h", "at": [0, 0, 0]}])"),
        tankWith(
            R"("inflows": [{"shape": "box", "min": [0, 0, 0], "max": [0.1, 0.1, 0.1], "velocity": [1, 0, 0]}],
            "drains": [{"shape": "sphere", "center": [0.4, 0, 0], "radius": 0.1, "start": 1}])"),
        R"(// a note
            {"format": 1, "simulation": "Springs", "name": "\u00e9", "knobs": {"ghost.enabled": True, "grid.rows": 8.0,},
            "scene": {"pointer": [{"t": 0, "at": [0, 1]}, /* and */ {"t": 1, "at": [1, 0], "click": true}]}})",
        R"({"simulation": "glass", "knobs": {"backdrop.image": "..\\a b.png", "headline.text": "x"}})",
    };
}

} // namespace

Reader presetReader()
{
    return {readPreset, presetSeeds};
}

} // namespace meniscus::fuzz
