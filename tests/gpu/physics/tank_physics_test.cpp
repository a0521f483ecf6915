// The water against theory, with default solver knobs.
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/measured_data.h"
#include "tests/support/scenes.h"
#include "tests/support/tank_rig.h"
#include "tests/support/test_device.h"

#include <QRandomGenerator>
#include <glm/geometric.hpp>

using namespace meniscus;
using namespace meniscus::test;

class TankPhysicsTest : public QObject
{
    Q_OBJECT

private slots:
    void stillWaterIsHydrostaticAndStaysStill_data()
    {
        QTest::addColumn<int>("up");
        QTest::addColumn<double>("depth"); // cells
        QTest::addColumn<double>("cell");
        QTest::addColumn<double>("gravity");
        QTest::addColumn<double>("density");
        QTest::newRow("whole cells") << 1 << 10.0 << 0.04 << kGravity << 1000.0;
        QTest::newRow("surface through the centres") << 1 << 9.5 << 0.04 << kGravity << 1000.0;
        QTest::newRow("mercury along x") << 0 << 9.25 << 0.05 << kGravity << 13546.0;
        QTest::newRow("on the Moon along z") << 2 << 10.75 << 0.02 << 1.62 << 1000.0;
    }

    void stillWaterIsHydrostaticAndStaysStill()
    {
        QFETCH(int, up);
        QFETCH(double, depth);
        QFETCH(double, cell);
        QFETCH(double, gravity);
        QFETCH(double, density);
        glm::dvec3 axis(0);
        axis[up] = 1;
        const auto point = [&](double across, double height) {
            return (across * (1.0 - axis) + height * axis) * cell;
        };
        TankRig rig(sized(point(7, 14), cell, 1.0 / 60) +
                        QString(R"(, "physics.gravity": %1, "physics.density": %2)")
                            .arg(listText(-gravity * axis))
                            .arg(density),
                    pool(point(7, depth)) + QString(R"(, "probes": [%1, %2, %3])")
                                                .arg(probe("floor", "pressure", point(3, 0)),
                                                     probe("middle", "pressure", point(0, 4.2)),
                                                     probe("air", "pressure", point(3, 12))));
        COMPARE_RELATIVE(rig["volume_m3"], 49 * depth * std::pow(cell, 3), 0.002);
        COMPARE_RELATIVE(rig["floor_pa"], density * gravity * depth * cell, 0.01);
        rig.runFor(3);
        qInfo("floor pressure %+.3f%%, RMS speed %.2f mm/s",
              100 * (rig["floor_pa"] / (density * gravity * depth * cell) - 1), 1000 * rig.rmsSpeed());
        COMPARE_RELATIVE(rig["floor_pa"], density * gravity * depth * cell, 0.01);
        COMPARE_RELATIVE(rig["middle_pa"], density * gravity * (depth - 4.2) * cell, 0.01);
        QCOMPARE(rig["air_pa"], 0);
        QCOMPARE_LT(rig.rmsSpeed(), 0.002);
    }

    void probesFindTheDepthAndTheFrontButNotAStrayDrop()
    {
        const TankRig rig(
            sized({2, 1, 0.4}, 0.05, 0.01),
            QString(R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.625, 0.4125, 0.4]},
                                                {"shape": "sphere", "center": [1.5, 0, 0.2], "radius": 0.08}],
                                     "probes": [{"name": "tip", "kind": "front"}, %1, %2])")
                .arg(probe("wet", "height", {0.3, 0.9, 0.1}), probe("dry", "height", {1, 0, 0.1})));
        COMPARE_WITHIN(rig["tip_m"], 0.625, 0.05 / 8);
        COMPARE_WITHIN(rig["wet_m"], 0.4125, 0.001);
        QCOMPARE(rig["dry_m"], 0);
    }

    void fallingBallKeepsItsShape()
    {
        const double step = 0.002;
        TankRig rig(
            sized({0.8, 1.6, 0.6}, 0.05, step),
            R"("liquid": [{"shape": "sphere", "center": [0.3, 1.3, 0.3], "radius": 0.15, "velocity": [0.5, 0, 0]}])");
        const auto start = rig.particles();
        rig.runFor(0.4);
        COMPARE_RELATIVE(rig["max_speed_m_s"], std::hypot(0.5, kGravity * 0.4), 1e-3);
        const glm::dvec3 flight(0.5 * 0.4, -kGravity * 0.4 * 0.4 / 2, 0);
        for (const auto& [id, particle] : rig.particles())
            QCOMPARE_LT(glm::distance((particle.place - start.at(id).place) * 0.05, flight), 0.001);
    }

    void sloshingHasTheTheoreticalPeriodAndLasts()
    {
        SKIP_UNLESS_LONG();
        const double cell = 1.0 / 48;
        TankRig rig(sized({1, 30 * cell, 2 * cell}, cell, 1.0 / 240) +
                        R"(, "physics.gravity": [0.8, -9.81, 0])",
                    pool({1, 0.5, 1}));
        const double period = periodOfWave(2, 0.5);
        Curve center;
        while (rig.time() < 11.1 * period) {
            center.x.push_back(rig.time());
            center.y.push_back(rig["center_x_m"]);
            rig.step();
        }

        // The centre of mass swings about where it would rest under the tilted surface.
        const double rest = 0.5 + 0.8 / kGravity / (12 * 0.5);
        std::vector<double> rises;
        std::vector<double> swings(11);
        for (size_t i = 1; i < center.x.size(); ++i) {
            if (center.y[i - 1] < rest && center.y[i] >= rest)
                rises.push_back(center.x[i]);
            if (const auto cycle = size_t(center.x[i] / period); cycle < swings.size())
                swings[cycle] = std::max(swings[cycle], std::abs(center.y[i] - rest));
        }
        QCOMPARE_GE(rises.size(), 11U);
        const double measured = (rises[10] - rises[0]) / 10;
        qInfo("period %+.2f%%, amplitude after 10 periods %.1f%%", 100 * (measured / period - 1),
              100 * swings[10] / (rest - 0.5));
        COMPARE_RELATIVE(measured, period, 0.01);
        QCOMPARE_GE(swings[10], 0.94 * (rest - 0.5));
        QCOMPARE_LE(*std::ranges::max_element(swings), 1.02 * (rest - 0.5));
        COMPARE_TO_MISSED_MARK(std::max(swings[10] / swings[0] - 1, 0.0), 0, 0.005);
    }

    void damBreakKeepsItsVolumeAndItsParticles()
    {
        TankRig rig(sized({1.6, 1, 0.16}, 0.04, 1.0 / 60), pool({0.56, 0.76, 1}));
        const double volume = 0.56 * 0.76 * 0.16;
        const size_t count = rig.particles().size();
        const double energy = rig["potential_energy_j"];
        while (rig.time() < 20) {
            rig.step(10);
            QCOMPARE_LT(rig["kinetic_energy_j"] + rig["potential_energy_j"], energy);
        }
        qInfo("volume %+.2f%%", 100 * (rig["volume_m3"] / volume - 1));
        COMPARE_RELATIVE(rig["volume_m3"], volume, 0.015);
        // It still sloshes, and any wave lifts its centre above that of level water. Only packing could lower
        // it.
        QCOMPARE_GT(rig["center_y_m"], 0.99 * volume / (1.6 * 0.16) / 2);

        const auto particles = rig.particles();
        QCOMPARE(particles.size(), count);
        for (const auto& [id, particle] : particles)
            QVERIFY(id < count &&
                    particle.place == glm::clamp(particle.place, glm::dvec3(0), glm::dvec3(40, 25, 4)));
    }

    void aClumpSpreadsToItsVolumeAndStaysAtRest_data()
    {
        QTest::addColumn<glm::vec3>("cell");
        QTest::newRow("in a corner") << glm::vec3(0, 0, 11);
        QTest::newRow("on an edge") << glm::vec3(11, 0, 5.3);
        QTest::newRow("on a side") << glm::vec3(4.6, 0, 5);
        QTest::newRow("in the open") << glm::vec3(5.2, 5.5, 6);
    }

    /// The water of fifteen cells lies in one, as where a thin sheet has run into a corner.
    void aClumpSpreadsToItsVolumeAndStaysAtRest()
    {
        QFETCH(glm::vec3, cell);
        TankRig rig(sized(glm::dvec3(1.2), 0.1, 0.01,
                          R"(, "physics.gravity": [0, 0, 0], "physics.surface_tension": 0)"),
                    pool(glm::dvec3(0.4)));
        QRandomGenerator random(1);
        std::vector<glm::vec3> places(120);
        for (glm::vec3& place : places)
            place = 0.1f * (cell + glm::vec3{random.bounded(1.0), random.bounded(1.0), random.bounded(1.0)});
        QVERIFY(rig.simulation.replaceWater(places, std::vector(places.size(), glm::vec3(0))));
        rig.step(10); // at the default gain, an exact correction would leave 15^(0.7^10) = 1.08
        const float densest = std::ranges::max(rig.field("rawDensity"));
        qInfo("%.2f times the density of water", densest);
        QCOMPARE_LT(densest, 2);
        QCOMPARE(rig["kinetic_energy_j"], 0);
    }

    void flowIsTheSameAtEveryScale()
    {
        // Froude similarity: lengths by s, and times and speeds by √s.
        const auto centerAt = [](double scale) {
            TankRig rig(sized(glm::dvec3(1, 0.6, 0.2) * scale, 0.05 * scale, 0.01 * std::sqrt(scale),
                              R"(, "physics.viscosity": 0, "physics.surface_tension": 0, "air.pressure": )" +
                                  toText(1e5 * scale)),
                        pool(glm::dvec3(0.3, 0.5, 1) * scale));
            rig.step(30);
            return rig["center_x_m"] / scale;
        };
        const double expected = centerAt(1);
        QCOMPARE_GT(expected, 0.25);
        COMPARE_RELATIVE(centerAt(0.01), expected, 1e-3);
        COMPARE_RELATIVE(centerAt(1000), expected, 1e-3);
    }
};

MENISCUS_GPU_TEST(TankPhysicsTest)
#include "tank_physics_test.moc"
