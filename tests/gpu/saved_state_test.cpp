// A saved state is only bytes from a file. Whatever they are, they are refused or safe to go on from.
#include "core/glass/glass_simulation.h"
#include "core/preset/preset_file.h"
#include "core/springs/springs_simulation.h"
#include "core/tank/rig.h"
#include "gpu/tank/tank_state.h"
#include "shaders/tank/foam/flecks.h"
#include "tests/support/messages_and_files.h"

using namespace meniscus;
using namespace meniscus::tank;
using namespace meniscus::test;

namespace {

template <typename T>
QByteArray rawBytes(const T& value)
{
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Bytes of 0xff make a NaN of any float, and the largest of any count.
QByteArrayList spoiled(const QByteArray& state)
{
    QByteArrayList states{state + 'x'};
    for (qsizetype at = 0; at < state.size(); ++at) {
        states.append(state.first(at));
        for (const char* bytes : {"\xff\xff\xff\xff\xff\xff\xff\xff", "\x7f\x7f\x7f\x7f"})
            states.append(QByteArray(state).replace(at, qstrlen(bytes), bytes).first(state.size()));
    }
    return states;
}

void checkSpoiledStates(Simulation& simulation)
{
    PassCosts costs;
    simulation.step(costs);
    const QByteArray sound = simulation.saveState();
    for (const QByteArray& state : spoiled(sound)) {
        simulation.restoreState(sound);
        if (const QString refusal = refusalOf([&] { simulation.restoreState(state); });
            refusal != "(accepted)") {
            VERIFY_CONTAINS(refusal, "damaged");
            QCOMPARE(simulation.saveState(), sound);
            continue;
        }
        QCOMPARE(state.size(), sound.size());
        simulation.step(costs);
        for (const double value : simulation.measure())
            QVERIFY2(std::isfinite(value), state.toHex());
    }
}

Preset presetOf(const QByteArray& json)
{
    return parsePreset(json, {&glass::glassType(), &springs::springsType(), &tankType()}, {});
}

const StateRoom kRoom{.size = {4, 3, 2}, .entryBytes = {16, 12}, .particles = 1, .cellFieldBytes = 8};

TankState oneParticle(const Position& position = {4, 0, 1, 7},
                      const Fleck& fleck = {{1, 1, 1}, 1, {0, 0, 0}, 0})
{
    return {.streams = {rawBytes(position), rawBytes(Triple{})},
            .pastPressure = QByteArray(8, 0),
            .pastContents = QByteArray(8, 0),
            .lastDt = 0.01F,
            .rig = "rig",
            .foam = rawBytes(FleckCounts{1, 1}) + rawBytes(fleck),
            .nextId = 8,
            .topSpeed = 1,
            .metrics = {2}};
}

QString refusalOfTank(const QByteArray& bytes)
{
    return refusalOf([&] { TankState::fromBytes(bytes).requireFit(kRoom); });
}

} // namespace

class SavedStateTest : public QObject
{
    Q_OBJECT

private slots:
    void spoiledGlassIsRefusedOrStaysFinite()
    {
        glass::GlassSimulation simulation(presetOf(R"({"simulation": "glass", "knobs": {"droplets.count": 2},
            "scene": {"pointer": [{"t": 0, "at": [0, 0]}, {"t": 1, "at": [1, 1]}]}})"));
        checkSpoiledStates(simulation);
    }

    void spoiledSpringsAreRefusedOrStayFinite()
    {
        springs::SpringsSimulation simulation(
            presetOf(R"({"simulation": "springs", "knobs": {"grid.columns": 2, "grid.rows": 2},
            "scene": {"pointer": [{"t": 0, "at": [0, 0]}, {"t": 1, "at": [1, 1]}]}})"));
        checkSpoiledStates(simulation);
    }

    void aSpoiledRigIsRefusedOrStaysFinite()
    {
        const Setup setup(
            presetOf(R"({"simulation": "tank", "knobs": {"waves.strength": 0.01, "motion.sway": 0.1},
            "scene": {"obstacles": [{"shape": "sphere", "center": [0, 0, 0], "radius": 0.1, "velocity": [1, 0, 0]}]}})"));
        const QByteArray sound = Rig(setup).save();
        for (const QByteArray& state : spoiled(sound)) {
            Rig rig(setup);
            if (refusalOf([&] { rig.restore(state, true); }) != "(accepted)")
                QCOMPARE(rig.save(), sound);
            const Surroundings next = rig.advance(0.01, 0);
            QVERIFY(std::isfinite(next.gravity.x + next.solidTravel));
            for (const Body& body : next.bodies)
                QVERIFY(std::isfinite(body.after.center.x + body.after.center.y + body.after.center.z));
        }
    }

    void noCountInATanksStateIsTakenOnTrust()
    {
        const QByteArray sound = oneParticle().toBytes();
        QCOMPARE(refusalOfTank(sound), "(accepted)");
        // Any count that was believed would end this in std::bad_alloc.
        for (const QByteArray& state : spoiled(sound))
            QVERIFY(refusalOfTank(state) != "(accepted)" || state.size() == sound.size());
    }

    void whatLiesOutsideTheTankIsRefused()
    {
        for (int axis = 0; axis < 3; ++axis) {
            for (const float coordinate : {-0.01F, kRoom.size[axis] + 0.01F, NAN, INFINITY}) {
                glm::vec3 place(1);
                place[axis] = coordinate;
                VERIFY_CONTAINS(refusalOfTank(oneParticle({place.x, place.y, place.z, 0}).toBytes()),
                                "another tank");
                VERIFY_CONTAINS(refusalOfTank(oneParticle({}, {place, 1, {0, 0, 0}, 0}).toBytes()),
                                "another tank");
            }
        }
    }

    void sizesThatDoNotFitAreRefused()
    {
        std::vector<TankState> states(10, oneParticle());
        states[0].streams.clear();
        states[1].streams.append(states[1].streams[1]);
        states[2].streams[1].chop(4);
        states[3].streams = {states[3].streams[0].repeated(2), states[3].streams[1].repeated(2)};
        states[4].pastPressure.chop(4);
        states[5].foam.chop(1);
        states[6].foam.truncate(3);
        states[7].pastContents.chop(4);
        states[8].lastDt = 0;
        states[9].pressureTrend = QByteArray(4, 0);
        for (const TankState& state : states)
            VERIFY_CONTAINS(refusalOfTank(state.toBytes()), "The saved state");
    }
};

QTEST_GUILESS_MAIN(SavedStateTest)
#include "saved_state_test.moc"
