// Checkpoints, past their checksum and into the state of each simulation.
#include "core/error.h"
#include "core/files.h"
#include "core/glass/glass_simulation.h"
#include "core/preset/preset_file.h"
#include "core/run/checkpoint.h"
#include "core/springs/springs_simulation.h"
#include "core/tank/rig.h"
#include "gpu/tank/tank_state.h"
#include "shaders/tank/foam/flecks.h"
#include "tests/fuzz/reader.h"

#include <QCryptographicHash>
#include <QTemporaryDir>

namespace meniscus::fuzz {
namespace {

constexpr auto kPath =
    R"("scene": {"pointer": [{"t": 0, "at": [0, 0]}, {"t": 1, "at": [1, 1], "click": true}]}})";

const Preset& smallSprings()
{
    static const Preset preset = parsePreset(
        QByteArray(R"({"simulation": "springs", "knobs": {"grid.columns": 2, "grid.rows": 1}, )") + kPath,
        {&springs::springsType()}, {});
    return preset;
}

const Preset& smallGlass()
{
    static const Preset preset = parsePreset(
        QByteArray(R"({"simulation": "glass", "knobs": {"droplets.count": 3, "droplets.max": 4}, )") + kPath,
        {&glass::glassType()}, {});
    return preset;
}

const tank::Setup& smallTank()
{
    static const tank::Setup setup(parsePreset(R"({"simulation": "tank",
        "knobs": {"tank.size": [0.4, 0.3, 0.2], "grid.cell_size": 0.1, "waves.strength": 0.01},
        "scene": {"obstacles": [{"shape": "sphere", "center": [0, 0, 0], "radius": 0.1, "velocity": [1, 0, 0]}],
                  "drains": [{"shape": "sphere", "center": [0.4, 0, 0], "radius": 0.1}]}})",
                                               {&tank::tankType()}, {}));
    return setup;
}

tank::StateRoom smallRoom()
{
    return {smallTank().cells, {sizeof(tank::Position), sizeof(tank::Triple)}, 4, 8};
}

bool isAccepted(const std::function<void()>& restore)
{
    try {
        restore();
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool resumes(Simulation&& simulation, const QByteArray& state)
{
    const QByteArray before = simulation.saveState();
    if (!isAccepted([&] { simulation.restoreState(state); })) {
        require(simulation.saveState() == before, "a refusal changes nothing");
        return false;
    }
    PassCosts costs;
    for (int step = 0; step < 3; ++step)
        simulation.step(costs);
    require(std::ranges::none_of(simulation.measure(), [](double value) { return std::isnan(value); }),
            "metrics are numbers");
    return true;
}

/// TankSimulation::restoreState() as far as the device, and the CPU's part of a substep.
bool resumesTank(const QByteArray& bytes)
{
    tank::Rig rig(smallTank());
    const QByteArray before = rig.save();
    if (!isAccepted([&] {
            const auto state = tank::TankState::fromBytes(bytes);
            state.requireFit(smallRoom());
            rig.restore(state.rig, state.mayEmit);
        })) {
        require(rig.save() == before, "a refusal changes nothing");
        return false;
    }
    rig.present(tank::kRepeatedSolve, 0.01);
    rig.advance(0.01, 0);
    return true;
}

/// The input's own checksum, if it has one, gives way to the right one.
void readCheckpoint(const QByteArray& input)
{
    constexpr auto kChecksum = QCryptographicHash::Sha1;
    const QByteArray body =
        input.first(std::max<qsizetype>(input.size() - QCryptographicHash::hashLength(kChecksum), 0));
    const std::optional<Checkpoint> checkpoint =
        parseCheckpoint(body + QCryptographicHash::hash(body, kChecksum));
    if (!checkpoint)
        throw badInput("The checkpoint is damaged.");
    const QByteArray& state = checkpoint->state;
    if (!resumes(springs::SpringsSimulation(smallSprings()), state) &&
        !resumes(glass::GlassSimulation(smallGlass()), state) && !resumesTank(state))
        throw badInput("No simulation takes the state.");
}

QByteArray stateAfterAStep(Simulation&& simulation)
{
    PassCosts costs;
    simulation.step(costs);
    return simulation.saveState();
}

QByteArray smallTankState()
{
    const auto raw = [](const auto& value) {
        return QByteArray(reinterpret_cast<const char*>(&value), sizeof value);
    };
    return tank::TankState{.streams = {raw(tank::Position{1, 2, 1, 0}), raw(tank::Triple{1, 0, 0})},
                           .pastPressure = QByteArray(smallRoom().cellFieldBytes, 0),
                           .pastContents = QByteArray(smallRoom().cellFieldBytes, 0),
                           .lastDt = 0.01F,
                           .rig = tank::Rig(smallTank()).save(),
                           .foam =
                               raw(tank::FleckCounts{1, 1}) + raw(tank::Fleck{{1, 1, 1}, 1, {0, 0, 0}, 0}),
                           .nextId = 1,
                           .topSpeed = 1,
                           .metrics = {1, 2}}
        .toBytes();
}

QByteArrayList checkpointSeeds()
{
    const QTemporaryDir folder;
    QByteArrayList seeds;
    for (const QByteArray& state :
         {stateAfterAStep(springs::SpringsSimulation(smallSprings())),
          stateAfterAStep(glass::GlassSimulation(smallGlass())), smallTankState()}) {
        Checkpoint checkpoint;
        checkpoint.warnings = {"w"};
        checkpoint.tables.passes = {{"p", Processor::Gpu}};
        checkpoint.state = state;
        writeCheckpoint(checkpoint, folder.filePath("seed"));
        seeds.append(readFile(folder.filePath("seed"), 4096));
    }
    return seeds;
}

} // namespace

Reader checkpointReader()
{
    return {readCheckpoint, checkpointSeeds};
}

} // namespace meniscus::fuzz
