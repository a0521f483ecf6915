// Inflows, drains, waves, the tank's motion, friction and the pointer's tools, against exact answers.
#include "tests/support/checks.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <glm/geometric.hpp>

#include <complex>
#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kG = 9.81;
constexpr double kPi = std::numbers::pi;

Preset busyTank(const QString& knobs = {})
{
    return tankPreset(
        sized({0.8, 0.6, 0.2}, 0.04, 0.02,
              R"(, "waves.strength": 0.03, "motion.roll": 5, "physics.wall_friction": 0.2)" + knobs),
        pool({1, 0.2, 1}) + R"(,
        "obstacles": [{"name": "rod", "shape": "box", "min": [0.3, 0.1, 0], "max": [0.5, 0.18, 0.12], "spin": [0, 0, 200]}],
        "inflows": [{"shape": "sphere", "center": [0.3, 0.4, 0.1], "radius": 0.06, "velocity": [0.5, -1, 0]}],
        "drains": [{"shape": "box", "min": [0.7, 0, 0], "max": [0.8, 0.03, 0.1]}],
        "probes": [{"name": "f", "kind": "force", "obstacle": "rod"}])");
}

/// Holds a tool at a point of the plane z = 0, seen from the front.
void hold(TankRig& rig, const char* tool, double x, double y)
{
    rig.simulation.point({.present = true, .tool = tool, .eye = {x, y, 5}, .direction = {0, 0, -1}});
}

} // namespace

class RigTest : public QObject
{
    Q_OBJECT

private slots:
    void anInflowAddsAreaTimesSpeedTimesTime_data()
    {
        QTest::addColumn<QString>("inflow");
        QTest::addColumn<double>("rate"); // m³/s
        QTest::newRow("tap")
            << R"("shape": "cylinder", "from": [0.2, 0.36, 0.12], "to": [0.2, 0.4, 0.12], "radius": 0.05, "velocity": [0, -1.5, 0])"
            << kPi * 0.0025 * 1.5;
        QTest::newRow("through the wall, under water")
            << R"("shape": "box", "min": [-0.1, 0.01, 0.05], "max": [0.03, 0.1, 0.5], "velocity": [0.7, 0, 0])"
            << 0.09 * 0.19 * 0.7;
        QTest::newRow("slanted sphere")
            << R"("shape": "sphere", "center": [0.2, 0.33, 0.12], "radius": 0.06, "velocity": [0.6, -0.8, 0])"
            << kPi * 0.0036;
    }

    void anInflowAddsAreaTimesSpeedTimesTime()
    {
        QFETCH(QString, inflow);
        QFETCH(double, rate);
        TankRig rig(sized({0.48, 0.48, 0.24}, 0.04, 0.02),
                    pool({1, 0.12, 1}) +
                        QString(R"(, "inflows": [{%1, "start": 0.1, "stop": 1.1}])").arg(inflow));
        const double particles = rig["particles"];
        const double volume = rig["volume_m3"];
        rig.runFor(0.1);
        QCOMPARE(rig["particles"], particles);
        rig.runFor(1.9);
        qInfo("by count %+.2f%%, by surface %+.2f%%",
              100 * ((rig["particles"] - particles) * 8e-6 / rate - 1),
              100 * ((rig["volume_m3"] - volume) / rate - 1));
        COMPARE_RELATIVE((rig["particles"] - particles) * 8e-6, rate, 0.02);
        COMPARE_RELATIVE(rig["volume_m3"], volume + rate, 0.02);
    }

    void aFastJetKeepsItsSpeed()
    {
        TankRig rig(
            sized({1.6, 0.4, 0.32}, 0.04, 0.005),
            R"("inflows": [{"shape": "box", "min": [0, 0.16, 0.12], "max": [0.04, 0.28, 0.2], "velocity": [50, 0, 0]}],
                       "probes": [{"name": "u", "kind": "velocity", "at": [0.8, 0.22, 0.16]}])");
        rig.step(5);
        COMPARE_RELATIVE(rig["u_x_m_s"], 50, 0.01);
        rig.step(3); // it hits the far wall
        QCOMPARE_LT(rig["kinetic_energy_j"], 0.5 * rig["particles"] * 8e-3 * 50 * 50);
    }

    void theParticleLimitWarnsOnceAndTheRunGoesOn()
    {
        TankRig rig(
            sized({0.4, 0.4, 0.16}, 0.04, 0.02, R"(, "particles.max": 300)"),
            R"("inflows": [{"shape": "box", "min": [0.1, 0.3, 0], "max": [0.2, 0.35, 0.16], "velocity": [0, -1, 0]}])");
        rig.runFor(0.5);
        QCOMPARE(rig["particles"], 300);
        QCOMPARE(rig.simulation.takeWarnings().filter("particles.max").size(), 1);
    }

    void aDrainEmptiesATankAsTorricelliSays()
    {
        TankRig rig(
            sized({0.8, 0.48, 0.08}, 0.04, 0.02),
            pool({1, 0.4, 1}) +
                R"(, "drains": [{"shape": "box", "min": [0.36, -1, -1], "max": [0.44, 0.001, 1], "start": 0.1}])");
        const double particles = rig["particles"];
        rig.runFor(0.1);
        QCOMPARE(rig["particles"], particles);
        rig.runFor(1);
        // The level's root falls evenly. A sharp-edged slot passes 0.61 of the ideal flow.
        const double fall = std::sqrt(0.4) * (1 - std::sqrt(rig["particles"] / particles));
        const double share = fall / (0.08 / 0.8 * std::sqrt(kG / 2));
        qInfo("discharge coefficient %.2f", share);
        COMPARE_WITHIN(share, 0.65, 0.1);
    }

    void itemsThatCanDoNothingAreNamed()
    {
        TankRig rig(sized({0.4, 0.4, 0.16}, 0.04, 0.02), R"(
            "obstacles": [{"shape": "box", "min": [0.1, 0, 0], "max": [0.3, 0.2, 0.16]}],
            "inflows": [{"name": "lost", "shape": "sphere", "center": [2, 2, 2], "radius": 0.1, "velocity": [0, -1, 0]}],
            "probes": [{"name": "buried", "kind": "pressure", "at": [0.2, 0.1, 0.08]}, {"name": "face", "kind": "pressure", "at": [0.1, 0.1, 0.08]},
                       {"name": "far", "kind": "velocity", "at": [0.5, 0.1, 0.08]}, {"name": "wall", "kind": "height", "at": [0.4, 0, 0]}])");
        const QStringList warnings = rig.simulation.takeWarnings();
        QCOMPARE(warnings.size(), 3);
        for (const char* name : {"lost", "buried", "far"})
            QCOMPARE(warnings.filter(name).size(), 1);
    }

    void thePaddlesWavesFollowTheDispersionRelation()
    {
        const double depth = 0.32;
        const double omega = 2 * kPi;
        double k = 1;
        for (int i = 0; i < 200; ++i)
            k = (k + omega * omega / (kG * std::tanh(k * depth))) / 2;
        TankRig rig(sized({4.4, 0.44, 0.08}, 0.04, 0.02,
                          R"(, "waves.strength": 0.012, "waves.frequency": 1, "waves.beach": 2)"),
                    pool({9, depth, 1}) + R"(, "probes": [{"name": "a", "kind": "height", "at": [0.8, 0, 0]},
                        {"name": "b", "kind": "height", "at": [2.2, 0, 0]}, {"name": "end", "kind": "height", "at": [4.4, 0, 0]}])");
        rig.runFor(5);
        std::map<QString, std::complex<double>> waves;
        for (int step = 0; step < 100; ++step) {
            rig.step();
            for (const char* probe : {"a_m", "b_m", "end_m"})
                waves[probe] += rig[probe] * std::polar(0.02, omega * rig.time());
        }
        const double measured = (2 * kPi + std::arg(waves["b_m"] / waves["a_m"])) / 1.4;
        // Biésel's ratio of a wave's amplitude to a piston's.
        const double amplitude =
            0.012 * 2 * (std::cosh(2 * k * depth) - 1) / (std::sinh(2 * k * depth) + 2 * k * depth);
        qInfo("wavelength %+.2f%%, amplitude %+.1f%%, at the far wall %.1f%%", 100 * (k / measured - 1),
              100 * (std::abs(waves["a_m"]) / amplitude - 1), 100 * std::abs(waves["end_m"]) / amplitude);
        COMPARE_RELATIVE(1 / measured, 1 / k, 0.03);
        COMPARE_RELATIVE(std::abs(waves["a_m"]), amplitude, 0.15);
        QCOMPARE_LT(std::abs(waves["end_m"]), 0.3 * amplitude);
    }

    void aDropFliesStraightWhileTheTankSwaysAndRolls()
    {
        const double sway = 0.1;
        const double roll = kPi / 9;
        const double omega = kPi;
        TankRig rig(
            sized(
                {1.6, 1.6, 0.4}, 0.08, 0.004,
                R"(, "physics.gravity": [0, -1, 0], "motion.sway": 0.1, "motion.roll": 20, "motion.frequency": 0.5)"),
            R"("liquid": [{"shape": "sphere", "center": [0.8, 0.8, 0.2], "radius": 0.12}])");
        const glm::dvec2 start(rig["center_x_m"] - 0.8, rig["center_y_m"]);
        rig.runFor(0.6);
        // It starts with the tank's own velocity at its place.
        const double t = rig.time();
        const glm::dvec2 velocity = omega * (glm::dvec2(sway, 0) + roll * glm::dvec2(-start.y, start.x));
        const glm::dvec2 outside = start + velocity * t - glm::dvec2(sway * std::sin(omega * t), t * t / 2);
        const std::complex<double> inside =
            std::complex(outside.x, outside.y) * std::polar(1.0, -roll * std::sin(omega * t));
        COMPARE_WITHIN(rig["center_x_m"] - 0.8, inside.real(), 0.008);
        COMPARE_WITHIN(rig["center_y_m"], inside.imag(), 0.008);
    }

    void frictionSlowsWaterBetweenTheFloorAndTheLid()
    {
        const auto speedAfter = [](double friction, double height = 0.08) {
            TankRig rig(
                sized(
                    {2, height, 0.08}, 0.04, 0.01,
                    QString(R"(, "physics.gravity": [0, 0, 0], "physics.wall_friction": %1)").arg(friction)),
                R"("liquid": [{"shape": "box", "min": [0.2, 0, 0], "max": [0.8, 1, 1], "velocity": [1, 0, 0]}])");
            rig.runFor(0.2);
            return rig.rmsSpeed();
        };
        COMPARE_RELATIVE(speedAfter(0), 1, 1e-3);
        COMPARE_RELATIVE(speedAfter(0.1), 1 / (1 - std::log(0.9) * 0.2 / 0.04),
                         0.02); // du/dt = u² ln(1 - f) / Δx
        COMPARE_WITHIN(speedAfter(1), 0, 0.01);
        COMPARE_WITHIN(speedAfter(0.1, 0.8), 0.97,
                       0.02); // only two rows of twenty rub, as a slice's sides slip
    }

    void aBusyTankRepeatsBitForBit()
    {
        TankRig whole(busyTank());
        TankRig plain(busyTank(R"(, "transfer.scatter": "simple")"));
        TankRig resumed(busyTank());
        whole.step(8);
        resumed.simulation.restoreState(whole.simulation.saveState());
        whole.step(8);
        resumed.step(8);
        plain.step(16);
        for (TankRig* other : {&plain, &resumed}) {
            QCOMPARE(other->simulation.stateHash(), whole.simulation.stateHash());
            QCOMPARE(other->simulation.measure(), whole.simulation.measure());
        }
    }

    void toolsDoWhatTheirNamesSay_data()
    {
        QTest::addColumn<QByteArray>("tool");
        QTest::addColumn<double>("height");
        QTest::addColumn<QString>("metric");
        QTest::newRow("stir") << QByteArray("stir") << 0.15 << "center_x_m";
        QTest::newRow("push") << QByteArray("push") << 0.15 << "kinetic_energy_j";
        QTest::newRow("pour") << QByteArray("pour") << 0.45 << "particles";
        QTest::newRow("ball") << QByteArray("ball") << 0.45 << "particles";
        QTest::newRow("tilt") << QByteArray("tilt") << 0.3 << "center_x_m";
        QTest::newRow("shake") << QByteArray("shake") << 0.3 << "kinetic_energy_j";
    }

    void toolsDoWhatTheirNamesSay()
    {
        QFETCH(QByteArray, tool);
        QFETCH(double, height);
        QFETCH(QString, metric);
        TankRig rig(sized({0.8, 0.6, 0.12}, 0.04, 0.02), pool({1, 0.2, 1}));
        const double before = rig[metric];
        hold(rig, tool, 0.3, height);
        rig.step();
        hold(rig, tool, 0.55, height);
        rig.step(10);
        QCOMPARE_GT(rig[metric] - before, 0.005);
    }
};

MENISCUS_GPU_TEST(RigTest)
#include "rig_test.moc"
