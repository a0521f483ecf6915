// Obstacles against exact answers, and the faults that solvers are known for around them.
#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <glm/geometric.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kWeight = 1000 * 9.81; // of a cubic metre
constexpr double kPi = std::numbers::pi;

QString withObstacle(const QString& liquid, const QString& obstacle, const QString& probes = {})
{
    return QString(R"(%1, "obstacles": [{"name": "it", %2}], "probes": [%3])").arg(liquid, obstacle, probes);
}

/// How many particles have a place, in metres, for which this holds.
qsizetype countWhere(const TankRig& rig, const std::function<bool(const glm::dvec3&)>& holds)
{
    const double cell = rig.simulation.setup().settings.cellSize;
    return std::ranges::count_if(rig.particles(),
                                 [&](const auto& entry) { return holds(entry.second.place * cell); });
}

} // namespace

class SolidsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSubmergedSolidIsBuoyedUp_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("volume");
        QTest::newRow("sphere") << R"("shape": "sphere", "center": [0.31, 0.29, 0.3], "radius": 0.17)"
                                << 4 * kPi / 3 * std::pow(0.17, 3);
        QTest::newRow("box on the grid")
            << R"("shape": "box", "min": [0.2, 0.16, 0.2], "max": [0.44, 0.4, 0.4])" << 0.24 * 0.24 * 0.2;
        QTest::newRow("box off the grid")
            << R"("shape": "box", "min": [0.17, 0.15, 0.19], "max": [0.43, 0.41, 0.41])"
            << 0.26 * 0.26 * 0.22;
        QTest::newRow("turned box")
            << R"("shape": "box", "min": [0.18, 0.2, 0.2], "max": [0.42, 0.4, 0.4], "rotation": [20, 30, 40])"
            << 0.24 * 0.2 * 0.2;
        QTest::newRow("cylinder")
            << R"("shape": "cylinder", "from": [0.16, 0.25, 0.3], "to": [0.44, 0.35, 0.3], "radius": 0.12)"
            << kPi * 0.12 * 0.12 * std::hypot(0.28, 0.1);
    }

    void aSubmergedSolidIsBuoyedUp()
    {
        QFETCH(QString, shape);
        QFETCH(double, volume);
        TankRig rig(
            sized({0.6, 0.68, 0.6}, 0.04, 0.02),
            withObstacle(
                pool({1, 0.6, 1}), shape,
                R"({"name": "lift", "kind": "force", "obstacle": "it"}, {"name": "all", "kind": "force"})"));
        rig.step(5);
        qInfo("buoyancy %+.2f%%", 100 * (rig["lift_y_n"] / (kWeight * volume) - 1));
        COMPARE_RELATIVE(rig["lift_y_n"], kWeight * volume, 0.03);
        COMPARE_WITHIN(std::hypot(rig["lift_x_n"], rig["lift_z_n"]), 0, 0.02 * kWeight * volume);
        COMPARE_RELATIVE(rig["all_y_n"], -kWeight * 0.216, 0.01);
        COMPARE_RELATIVE(rig["volume_m3"], 0.216 - volume, 0.005);
    }

    void aTallSolidInDeepWaterHasItsLiftFromTheStart()
    {
        for (int tenths = 0; tenths < 10; ++tenths) {
            const double face = 0.03 + 0.001 * tenths;
            TankRig rig(sized({0.12, 1.5, 0.02}, 0.01, 0.01),
                        withObstacle(pool({1, 1.46, 1}),
                                     QString(R"("shape": "box", "min": [%1, 0.04, -1], "max": [%2, 1.42, 1])")
                                         .arg(face)
                                         .arg(face + 0.05),
                                     R"({"name": "lift", "kind": "force", "obstacle": "it"})"));
            COMPARE_RELATIVE(rig["lift_y_n"], kWeight * 0.05 * 1.38 * 0.02, 0.03);
        }
    }

    void aDamBearsTheHydrostaticLoadAndMoment()
    {
        const double depth = 0.4;
        TankRig rig(
            sized({0.6, 0.56, 0.16}, 0.04, 0.02),
            withObstacle(
                pool({0.3, depth, 1}), R"("shape": "box", "min": [0.3, 0, 0], "max": [0.44, 0.56, 0.16])",
                R"({"name": "f", "kind": "force", "obstacle": "it"}, {"name": "m", "kind": "moment", "obstacle": "it"},
                                    {"name": "p", "kind": "pressure", "at": [0.3, 0.1, 0.08]},
                                    {"name": "h", "kind": "height", "at": [0.3, 0, 0.08]})"));
        rig.step(5);
        const double thrust = kWeight * depth * depth / 2 * 0.16;
        COMPARE_RELATIVE(rig["f_x_n"], thrust, 0.02);
        COMPARE_RELATIVE(rig["m_z_n_m"], thrust * (0.28 - depth / 3), 0.03);
        COMPARE_RELATIVE(rig["p_pa"], kWeight * (depth - 0.1), 0.01);
        QCOMPARE_GT(rig["h_m"], 0.45 * depth);
        QCOMPARE(rig.simulation.takeWarnings(), QStringList());
    }

    void waterRestsLevelRoundSolids_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::newRow("slope at a shallow angle")
            << R"("shape": "box", "min": [0, -0.4, -1], "max": [2, 0.3, 1], "rotation": [0, 0, 20])";
        QTest::newRow("steep slope")
            << R"("shape": "box", "min": [0.2, -0.1, -1], "max": [2, 0.5, 1], "rotation": [0, 0, 55])";
        QTest::newRow("sunken sphere") << R"("shape": "sphere", "center": [0.61, 0.15, 0.12], "radius": 0.1)";
        QTest::newRow("sphere at the surface")
            << R"("shape": "sphere", "center": [0.61, 0.27, 0.12], "radius": 0.15)";
        QTest::newRow("overhang at a shallow angle")
            << R"("shape": "sphere", "center": [0.61, 0.39, 0.12], "radius": 0.15)";
    }

    void waterRestsLevelRoundSolids()
    {
        QFETCH(QString, shape);
        TankRig rig(sized({1.2, 0.48, 0.24}, 0.04, 0.02),
                    withObstacle(pool({2, 0.32, 1}), shape,
                                 R"({"name": "a", "kind": "height", "at": [0.04, 0, 0.12]})"));
        const double depth = rig["a_m"];
        const double volume = rig["volume_m3"];
        rig.runFor(2);
        qInfo("RMS speed %.2f mm/s, level %+.2f mm, volume %+.2f%%", 1000 * rig.rmsSpeed(),
              1000 * (rig["a_m"] - depth), 100 * (rig["volume_m3"] / volume - 1));
        QCOMPARE_LT(rig.rmsSpeed(), 0.002);
        COMPARE_WITHIN(rig["a_m"], depth, 0.04 / 20);
        COMPARE_RELATIVE(rig["volume_m3"], volume, 0.002);
    }

    void noWaterPassesAWall_data()
    {
        QTest::addColumn<QString>("wall");
        QTest::addColumn<double>("seconds");
        const QString thin = R"("shape": "box", "min": [0.61, 0, 0], "max": [0.612, 0.8, 0.1])";
        QTest::newRow("thinner than a cell") << thin << 1.2;
        QTest::newRow("thin and slanted")
            << R"("shape": "box", "min": [0.8, -1, -1], "max": [0.801, 1.5, 1], "rotation": [0, 0, 25])"
            << 1.2;
        QTest::newRow("thin disc")
            << R"("shape": "cylinder", "from": [0.7, 0, 0], "to": [0.701, 0, 0], "radius": 2)" << 1.0;
        QTest::newRow("thin and fast") << thin + R"(, "velocity": [-8, 0, 0], "stop": 0.05)" << 0.3;
    }

    void noWaterPassesAWall()
    {
        QFETCH(QString, wall);
        QFETCH(double, seconds);
        TankRig rig(sized({1.2, 0.8, 0.1}, 0.04, 0.02), withObstacle(pool({0.32, 0.4, 1}), wall));
        QCOMPARE(rig.simulation.takeWarnings(), QStringList());
        const double volume = rig["volume_m3"];
        rig.runFor(seconds);
        const tank::Shape shape = rig.obstacle();
        const glm::dvec3 normal = shape.turn[shape.kind == tank::Shape::Kind::Box ? 0 : 1];
        QCOMPARE(
            countWhere(rig, [&](const glm::dvec3& at) { return glm::dot(at - shape.center, normal) > 0; }),
            0);
        COMPARE_RELATIVE(rig["volume_m3"], volume, 0.1);
    }

    void aStirrerKeepsTheVolume()
    {
        // A minute of it is among the slow checks.
        const double seconds = qEnvironmentVariableIsSet("MENISCUS_LONG") ? 60 : 4;
        TankRig rig(
            sized({0.8, 0.8, 0.12}, 0.04, 0.02),
            withObstacle(
                pool({1, 0.52, 1}),
                R"("shape": "box", "min": [0.24, 0.21, -1], "max": [0.56, 0.29, 1], "spin": [0, 0, 180])"));
        const double volume = rig["volume_m3"];
        rig.runFor(seconds);
        qInfo("volume %+.2f%% after %g s", 100 * (rig["volume_m3"] / volume - 1), seconds);
        COMPARE_RELATIVE(rig["volume_m3"], volume, 0.02);
        QCOMPARE_GT(rig.rmsSpeed(), 0.05);
        const tank::Shape blade = rig.obstacle();
        QCOMPARE(countWhere(rig, [&](const glm::dvec3& at) { return signedDistance(blade, at) < -0.004; }),
                 0);
    }

    void aSealedFullTankRunsRoundAMovingSolid()
    {
        TankRig rig(
            sized({0.48, 0.32, 0.16}, 0.04, 0.02),
            withObstacle(
                pool({1, 1, 1}),
                R"("shape": "sphere", "center": [0.24, 0.16, 0.08], "radius": 0.06, "swing": [0.05, 0, 0])"));
        rig.runFor(0.6);
        QCOMPARE(rig.simulation.takeWarnings(), QStringList());
        QCOMPARE_LT(rig["max_speed_m_s"], 1.5);
    }

    /// Without gravity, a slug of water can only move as the piston behind it does.
    void aPistonGivesWaterItsOwnSpeedAtOnce()
    {
        TankRig rig(sized({0.8, 0.16, 0.16}, 0.04, 0.02, R"(, "physics.gravity": [0, 0, 0])"),
                    R"("liquid": [{"shape": "box", "min": [0.2, 0, 0], "max": [0.52, 0.16, 0.16]}],
                       "obstacles": [{"shape": "box", "min": [0.04, 0, 0], "max": [0.2, 0.16, 0.16], "velocity": [0.3, 0, 0]}],
                       "probes": [{"name": "u", "kind": "velocity", "at": [0.4, 0.08, 0.08]}])");
        rig.step();
        COMPARE_RELATIVE(rig["u_x_m_s"], 0.3, 0.01);
    }

    void anEditedObstacleGlidesAndPushesTheWater()
    {
        const auto gateAt = [](double x) {
            return tankPreset(
                sized({0.8, 0.6, 0.08}, 0.04, 0.02),
                withObstacle(pool({0.6, 0.2, 1}),
                             QString(R"("shape": "box", "min": [%1, 0, 0], "max": [%2, 0.6, 0.08])")
                                 .arg(x)
                                 .arg(x + 0.1)));
        };
        TankRig rig(gateAt(0.6));
        QVERIFY(!rig.simulation.editRules().mustRestartFor(gateAt(0.6), gateAt(0.4)));
        rig.simulation.apply(gateAt(0.4));
        rig.step();
        QCOMPARE_GT(rig.obstacle().center.x, 0.6);
        rig.runFor(0.5);
        COMPARE_WITHIN(rig.obstacle().center.x, 0.45, 1e-9);
        QCOMPARE(countWhere(rig, [](const glm::dvec3& at) { return at.x > 0.401; }), 0);
    }

    void aTurnedObstacleGlidesTooAndAnotherMotionRestarts()
    {
        const auto bladeAt = [](double degrees, const QStringList& more = {}) {
            return tankPreset(sized({0.8, 0.6, 0.08}, 0.04, 0.02),
                              SceneLists{.liquid = {box({0, 0, 0}, {1, 0.4, 1})},
                                         .obstacles = {turnedSlab({0.4, 0.22}, {0.3, 0.1}, degrees, more)}}
                                  .text());
        };
        TankRig rig(bladeAt(0));
        const auto degrees = [&] {
            return glm::degrees(std::atan2(rig.obstacle().turn[0].y, rig.obstacle().turn[0].x));
        };
        for (const QString& field :
             {vectorField("spin", {0, 0, 9}), vectorField("velocity", {0.1, 0, 0}), numberField("start", 1)})
            QVERIFY(rig.simulation.editRules().mustRestartFor(bladeAt(0), bladeAt(0, {field})));
        QVERIFY(!rig.simulation.editRules().mustRestartFor(bladeAt(0), bladeAt(120)));
        rig.step();
        rig.simulation.apply(bladeAt(120));
        rig.step();
        const double partWay = degrees();
        COMPARE_WITHIN(partWay, 30, 29.9);
        QCOMPARE_GT(rig.rmsSpeed(), 0.01);
        const QByteArray saved = rig.simulation.saveState();
        for (int steps = 0; steps < 300 && degrees() < 120 - 1e-9; ++steps)
            rig.step();
        COMPARE_WITHIN(degrees(), 120, 1e-9);
        rig.simulation.restoreState(saved);
        QCOMPARE(degrees(), partWay);
    }
};

MENISCUS_GPU_TEST(SolidsTest)
#include "solids_test.moc"
