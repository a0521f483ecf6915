// Walls that are thinner than a cell keep their place and their volume, and nothing passes them.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kStep = 1.0 / 120;
constexpr double kCell = 0.02;
constexpr double kWeight = 1000 * 9.81; // of a cubic metre

} // namespace

class ThinWallsTest : public QObject
{
    Q_OBJECT

private slots:
    void aDamBearsItsLoadAndItsDrySideStaysDry_data() { addSeeds(4); }

    void aDamBearsItsLoadAndItsDrySideStaysDry()
    {
        Draw draw;
        const double lean = std::tan(glm::radians(draw(-55, 40))) * double(draw(0, 1) > 0.25);
        const glm::dvec2 foot{draw(0.3, 0.32), draw(0, 1) > 0.5 ? draw(0.04, 0.06) : 0};
        const double depth = draw(0.19, 0.21);
        const glm::dvec2 up(-lean, 1);
        TankRig rig(
            sized({0.8, 0.36, 0.04}, kCell, kStep),
            SceneLists{
                .liquid = {meshOf(
                    objOutline({{0, foot.y}, foot, foot + depth * up, {0, foot.y + depth}}, true))},
                .obstacles = {meshOf(objOutline({foot, foot + 0.28 * up}), {kNamedIt}),
                              slab({-1, -1}, {1, foot.y})},
                .probes = {kForceOnIt, probe("wet", "pressure", {foot + 0.3 * depth * up, 0.02}),
                           probe("dry", "pressure", {foot + 0.3 * depth * up + glm::dvec2(0.004, 0), 0.02})}}
                .text());
        rig.runFor(0.5);
        const double thrust = kWeight * depth * depth / 2 * 0.04;
        qInfo("lean %.2f: thrust %+.2f%%, RMS speed %.1f mm/s", lean, 100 * (rig["it_x_n"] / thrust - 1),
              1000 * rig.rmsSpeed());
        COMPARE_RELATIVE(rig["it_x_n"], thrust, 0.03);
        COMPARE_TO_MISSED_MARK((rig["it_y_n"] / thrust - lean) / std::hypot(1, lean), 0.03, 0.06);
        COMPARE_RELATIVE(rig["wet_pa"], kWeight * 0.7 * depth, 0.02);
        QCOMPARE(rig["dry_pa"], 0.0);
        COMPARE_RELATIVE(rig["volume_m3"], (foot.x - lean * depth / 2) * depth * 0.04, 0.005);
        QCOMPARE_LT(rig.rmsSpeed(), 0.005);
        for (const auto& [id, particle] : rig.particles())
            QCOMPARE_LT(glm::dot(glm::dvec2(particle.place) * kCell - foot, glm::dvec2(1, lean)), 0);
    }

    void aPlateHasItsOwnLift_data() { addSeeds(3); }

    void aPlateHasItsOwnLift()
    {
        Draw draw;
        const glm::dvec3 turn = glm::dvec3{draw(0, 90), draw(0, 90), draw(0, 90)} * double(draw(0, 1) > 0.32);
        const glm::dvec3 middle{draw(0.14, 0.16), draw(0.13, 0.15), draw(0.14, 0.16)};
        const glm::dvec3 half{0.08, draw(0.0001, 0.016), 0.07};
        TankRig rig(sized({0.3, 0.32, 0.3}, kCell, kStep),
                    SceneLists{.liquid = {box({0, 0, 0}, {1, 0.28, 1})},
                               .obstacles = {box(middle - half, middle + half,
                                                 {kNamedIt, vectorField("rotation", turn)})},
                               .probes = {kForceOnIt}}
                        .text());
        rig.step(3);
        const glm::dvec3 layers =
            glm::dvec3(rig["it_x_n"], rig["it_y_n"], rig["it_z_n"]) / (kWeight * 0.16 * 0.14 * kCell);
        qInfo("%.3f cells thick, and lifted as %.3f", 2 * half.y / kCell, layers.y);
        QCOMPARE_LT(glm::distance(layers, {0, 2 * half.y / kCell, 0}), 0.1);
        QCOMPARE(rig.simulation.takeWarnings(), QStringList());
    }

    void aShakenCupKeepsItsWater_data() { addSeedsOfBothWalls(1); }

    void aShakenCupKeepsItsWater()
    {
        if (!QByteArray(QTest::currentDataTag()).startsWith("thin")) {
            SKIP_UNLESS_LONG();
        }
        // It is ten cells across, and the water that was given reaches into its wall.
        Draw draw;
        QFETCH(bool, isThin);
        const double wall = isThin ? 0 : draw(0.001, 0.02);
        const glm::dvec3 base{draw(0.15, 0.17), draw(0.04, 0.06), draw(0.13, 0.15)};
        std::vector<glm::dvec2> profile{{0, -wall}, {0.1 + wall, -wall}, {0.1 + wall, 0.18}};
        if (wall > 0)
            profile.insert(profile.end(), {{0.1, 0.18}, {0.1, 0}, {0, 0}});
        const QString placed = vectorField("offset", base);
        TankRig rig(
            sized({0.32, 0.26, 0.28}, kCell, 2 * kStep),
            SceneLists{
                .liquid = {meshOf(
                    objTurned(
                        {{0, -wall / 2}, {0.1 + wall / 2, -wall / 2}, {0.1 + wall / 2, 0.08}, {0, 0.08}}),
                    {placed})},
                .obstacles = {meshOf(objTurned(profile), {placed, vectorField("swing", {0.012, 0.005, 0.004}),
                                                          R"("frequency": 3)"})}}
                .text());
        const double volume = std::numbers::pi * 0.1 * 0.1 * 0.08;
        COMPARE_RELATIVE(rig.mass() / 1000, volume, 0.02);
        rig.runFor(0.4);
        qInfo("wall of %.2f cells: volume %+.2f%%", wall / kCell, 100 * (rig["volume_m3"] / volume - 1));
        COMPARE_RELATIVE(rig["volume_m3"], volume, 0.04);
        QCOMPARE_GT(rig.rmsSpeed(), 0.03);
        const glm::dvec3 now = rig.obstacle().center - glm::dvec3(0, (0.18 - wall) / 2, 0);
        for (const auto& [id, particle] : rig.particles()) {
            const glm::dvec3 own = particle.place * kCell - now;
            QVERIFY(own.y > 0 && std::hypot(own.x, own.z) < 0.1);
        }
    }

    void theTwoSidesDontFeelEachOther_data()
    {
        QTest::addColumn<QString>("knobs");
        QTest::newRow("FLIP") << "";
        QTest::newRow("APIC") << R"(, "transfer.scheme": "apic")";
    }

    void theTwoSidesDontFeelEachOther()
    {
        QFETCH(QString, knobs);
        const auto wallAt = [](double y) { return glm::dvec2(0.513 + 0.3 * y, y); };
        TankRig rig(
            sized({0.9, 0.5, 0.04}, kCell, kStep, knobs + R"(, "particles.jitter": 0)"),
            SceneLists{.liquid = {slab({0, 0}, {0.2, 0.3}),
                                  meshOf(objOutline({wallAt(0), {0.9, 0}, {0.9, 0.2}, wallAt(0.2)}, true))},
                       .obstacles = {meshOf(objOutline({wallAt(0), wallAt(0.5)}))},
                       .probes = {probe("calm", "pressure", {wallAt(0.05).x + 0.004, 0.05, 0.02}),
                                  probe("struck", "pressure", {wallAt(0.05).x - 0.004, 0.05, 0.02})}}
                .text());
        const Curves run = record(rig, 0.6);
        QCOMPARE_GT(highestOf(run["struck_pa"]), 1500);
        for (const double pressure : run["calm_pa"].y)
            COMPARE_RELATIVE(pressure, kWeight * 0.15, 0.01);
        for (const auto& [id, particle] : rig.particles())
            if (particle.place.x * kCell > wallAt(particle.place.y * kCell).x)
                QCOMPARE_LT(glm::length(particle.velocity), 0.02);
    }

    void aWallGivesAWaveItsTruePlace_data() { addSeeds(2); }

    void aWallGivesAWaveItsTruePlace()
    {
        const double length = Draw()(0.3, 0.32);
        const double beforeWall =
            periodOverTheory({0.4, 0.24, 0.04}, length, {meshOf(objOutline({{length, 0}, {length, 1}}))});
        COMPARE_WITHIN(beforeWall, periodOverTheory({0.3, 0.24, 0.04}, 0.3), 0.005);
    }

    void aBaffleGivesTheSamePeriodOnAFinerGrid_data()
    {
        if (!qEnvironmentVariableIsSet("MENISCUS_LONG"))
            QSKIP("It is among the slow checks.");
        addSeeds(2);
    }

    void aBaffleGivesTheSamePeriodOnAFinerGrid()
    {
        Draw draw;
        const glm::dvec2 rim{draw(0.29, 0.31), draw(0.09, 0.14)};
        const auto periodAt = [&](double cell) {
            return sloshingPeriod(record(sized({0.6, 0.24, 2 * cell}, cell, cell / 2),
                                         {.liquid = {turnedSlab({0.3, -0.3}, {2, 1}, 1.5)},
                                          .obstacles = {slab({rim.x - 0.0005, 0}, rim)}},
                                         2.4)["center_x_m"]);
        };
        const double coarse = periodAt(0.01);
        const double fine = periodAt(0.005);
        qInfo("%.1f cells high: %.4f s, and %.4f s", rim.y / 0.01, coarse, fine);
        COMPARE_RELATIVE(coarse, fine, 0.02);
        QCOMPARE_GT(fine, 1.05); // it is 0.99 s without the baffle
    }

    void aBladeStirsSealedWaterWithoutAJolt()
    {
        TankRig rig(sized({0.32, 0.28, 0.04}, kCell, kStep),
                    SceneLists{.liquid = {slab({0, 0}, {1, 1})},
                               .obstacles = {turnedSlab({0.17, 0.15}, {0.14, 0.001}, 30,
                                                        {vectorField("spin", {0, 0, 200})}),
                                             slab({0, 0}, {0.06, 0.06})},
                               .probes = {probe("p", "pressure", {0.3, 0.02, 0.02})}}
                        .text());
        const Spread pressure = spreadAfter(record(rig, 0.3)["p_pa"], 0.02);
        QCOMPARE_LT(pressure.rms, 1000 * std::pow(glm::radians(200.0) * 0.07, 2)); // of the blade's tip
        QCOMPARE_GT(rig.rmsSpeed(), 0.01);
    }

    void aRunRepeatsOnEitherPathAndFromASavedState()
    {
        const QString scene =
            SceneLists{.liquid = {slab({0, 0}, {1, 0.13})},
                       .obstacles = {turnedSlab({0.17, 0.11}, {0.14, 0.003}, 30,
                                                {vectorField("spin", {0, 0, 500}), R"("stop": 0.05)"})},
                       .drains = {slab({0.03, -0.01}, {0.06, 0})}}
                .text();
        const QString knobs = sized({0.333, 0.25, 0.047}, kCell, kStep);
        TankRig rig(knobs, scene);
        TankRig resumed(knobs, scene);
        TankRig plain(knobs + R"(, "transfer.scatter": "simple")", scene);
        for (const int steps : {3, 3, 1, 3}) {
            resumed.simulation.restoreState(rig.simulation.saveState());
            for (TankRig* each : {&rig, &resumed, &plain})
                each->step(steps);
            QCOMPARE(resumed.simulation.stateHash(), rig.simulation.stateHash());
            QCOMPARE(plain.simulation.stateHash(), rig.simulation.stateHash());
        }
    }
};

MENISCUS_GPU_TEST(ThinWallsTest)
#include "thin_walls_test.moc"
