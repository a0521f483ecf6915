// The paddle, tables of motion, open ends and their probes, on tiny slices. tests/gpu/long has their marks.
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

using namespace meniscus;
using namespace meniscus::test;

class BasinTest : public QObject
{
    Q_OBJECT

private slots:
    void aRegularWaveHasItsHeight()
    {
        const Flume flume{3.6, 0.29, 0.04, 0.03, 0.08};
        const double period = periodOfWave(1.4, flume.depth);
        Curves curves = record(flume.knobs(wavesOf("regular", 0.04, period) + knob("waves.beach", 2)),
                               flume.scene({0.9}), 6 * period);
        QCOMPARE(curves["g0_m"].y.front(), 0);
        COMPARE_RELATIVE(2 * std::abs(harmonicOf(curves["g0_m"], period, 2)), 0.04, 0.05);
    }

    void aChannelCarriesItsDischargeAndCountsItsWater()
    {
        const Flume flume{0.8, 0.17, 0.04, 0.04, 0.14};
        const double bed = 0.055, speed = 0.3, discharge = speed * flume.depth * flume.width();
        SceneLists scene{
            .liquid = {box({0, 0, 0}, {1, bed + flume.depth, 1}, {vectorField("velocity", {speed, 0, 0})})},
            .obstacles = {slab({-1, -1}, {2, bed})}};
        scene.probes = {flume.section("q", 0.43), probe("level", "height", {0.7, 0, 0.04})};
        TankRig rig(flume.knobs(channelOf(discharge, flume.depth)), scene.text());
        const double particles = rig["particles"];
        Curves curves = record(rig, 4);
        COMPARE_RELATIVE(spreadAfter(curves["q_m3_s"], 1).mean, discharge, 0.01);
        COMPARE_WITHIN(spreadAfter(curves["level_m"], 1).mean, flume.depth, flume.cell / 4);
        COMPARE_RELATIVE(rig["entered_m3"], 4 * discharge, 0.01);
        COMPARE_WITHIN(rig["particles"] - particles, (rig["entered_m3"] - rig["left_m3"]) / 8e-6, 1e-3);
    }

    void aDropFliesStraightWhileATableMovesTheTank()
    {
        const auto shiftAt = [](double t) { return t * t * glm::dvec3(0.3, -0.2, 0.25); };
        const auto anglesAt = [](double t) { return t * t * glm::dvec3(50, -70, 60); };
        const QString table = tableFile("x_m,y_m,z_m,rx_deg,ry_deg,rz_deg", 0.6, 0.05, [&](double t) {
            return std::vector{shiftAt(t).x,  shiftAt(t).y,  shiftAt(t).z,
                               anglesAt(t).x, anglesAt(t).y, anglesAt(t).z};
        });
        TankRig rig(sized({0.8, 0.8, 0.8}, 0.04, 0.01, kWeightless + knob("motion.file", table)),
                    SceneLists{.liquid = {ball({0.5, 0.3, 0.45}, 0.08)}}.text());
        const auto arm = [&] {
            return glm::dvec3(rig["center_x_m"] - 0.4, rig["center_y_m"], rig["center_z_m"] - 0.4);
        };
        const glm::dvec3 start = arm(), angles = glm::radians(anglesAt(0.5));
        rig.runFor(0.5);
        const glm::dmat3 turn = tank::turnAbout({0, angles.y, 0}) * tank::turnAbout({0, 0, angles.z}) *
                                tank::turnAbout({angles.x, 0, 0});
        QCOMPARE_GT(glm::distance(arm(), start), 0.04);
        COMPARE_WITHIN(glm::distance(shiftAt(0.5) + turn * arm(), start), 0, 0.003);
    }

    void probesReadTheMainBodyOfWaterAndEachSide()
    {
        const Flume flume{1.2, 0.21, 0.04, 0.02, 0.4};
        SceneLists scene = flume.scene({0.3});
        scene.liquid.append(ball({0.3, 0.52, 0.04}, 0.05));
        scene.obstacles = {prism({{0.7, 0}, {1.2, 0}, {1.2, 0.4}}, {kNamedIt})};
        scene.probes << R"({"name": "run", "kind": "runup", "obstacle": "it"})"
                     << R"({"name": "part", "kind": "volume", "min": [0.1, 0, 0], "max": [0.55, 0.3, 1]})"
                     << R"({"name": "end", "kind": "force", "side": "x_min"})"
                     << R"({"name": "end", "kind": "moment", "side": "x_min", "about": [0, 0.1, 0]})";
        TankRig rig(flume.knobs({}), scene.text());
        rig.step(5);
        const double thrust = 1000 * kGravity * flume.depth * flume.depth / 2 * flume.width();
        COMPARE_WITHIN(rig["g0_m"], 0, 0.001);
        COMPARE_WITHIN(rig["run_m"], flume.depth, flume.cell / 8);
        COMPARE_RELATIVE(rig["part_m3"], 0.45 * flume.depth * flume.width(), 0.01);
        COMPARE_RELATIVE(rig["end_x_n"], -thrust, 0.02);
        COMPARE_WITHIN(rig["end_z_n_m"], thrust * (flume.depth / 3 - 0.1), thrust * 0.002);
    }

    void probesKnowTheAirAndTheGround()
    {
        const Flume flume{1.2, 0.21, 0.04, 0.02, 0.2};
        const SceneLists scene{
            .liquid = {box({0, 0, 0}, {0.72, flume.depth, 1}, {vectorField("velocity", {0.1, 0, 0})})},
            .obstacles = {slab({0.5, 0}, {0.6, 0.09})},
            .probes = {probe("under", "velocity", {0.25, flume.depth - 0.012, 0.04}),
                       probe("over", "velocity", {0.25, flume.depth + 0.012, 0.04}),
                       R"({"name": "tip", "kind": "front"})"}};
        const TankRig rig(flume.knobs({}), scene.text());
        QCOMPARE_GT(rig["under_x_m_s"], 0);
        QCOMPARE(rig["over_x_m_s"], 0);
        COMPARE_WITHIN(rig["tip_m"], 0.72, flume.cell / 4);
    }

    void aDryGaugeCountsFromTheThinWallThatTheWaterComesOver_data()
    {
        QTest::addColumn<QString>("solid");
        QTest::addColumn<double>("from");
        QTest::addColumn<double>("to");
        const QStringList sheet{R"("treat_as": "sheet")"};
        const QString roof = meshOf(objOutline({{0.3, 0}, {0.3, 0.21}, {0.7, 0.21}}), sheet);
        QTest::newRow("on a sheet") << roof << 0.21 << 0.33;
        QTest::newRow("under it") << roof << 0.0 << 0.12;
        QTest::newRow("past it") << roof << 0.0 << 0.33;
        QTest::newRow("on a berm with a slim wall")
            << prism({{0.3, 0}, {0.8, 0}, {0.8, 0.21}, {0.32, 0.21}, {0.32, 0.4}, {0.3, 0.4}}) << 0.21
            << 0.33;
    }

    void aDryGaugeCountsFromTheThinWallThatTheWaterComesOver()
    {
        QFETCH(QString, solid);
        QFETCH(double, from);
        QFETCH(double, to);
        const Flume flume{0.8, 0.4, 0.04, 0.02, 0.08};
        SceneLists scene = flume.scene({0.6});
        scene.liquid = {slab({0, 0}, {0.28, 0.44})};
        scene.obstacles = {solid};
        TankRig rig(flume.knobs({}), scene.text());
        const int rows = int(std::lround((to - from) / 0.02));
        std::vector<tank::vec3> places;
        for (int i = 0; i < 16 * 4 * rows; ++i) {
            const glm::ivec3 at(i % 16, i / 64, i / 16 % 4);
            places.emplace_back(glm::dvec3(0.49, from + 0.01, 0.01) + 0.02 * glm::dvec3(at));
        }
        QVERIFY(rig.simulation.replaceWater(places, std::vector(places.size(), tank::vec3(0))));
        COMPARE_WITHIN(rig["g0_m"], to - from, flume.cell / 3);
    }

    void aMomentDoesNotDependOnHowHighTheDryPartOfAWallIs()
    {
        const auto momentOn = [](double height) {
            const SceneLists scene{
                .liquid = {slab({0, 0}, {0.2, 0.12})},
                .obstacles = {slab({0.4, 0}, {0.5, height}, {kNamedIt})},
                .probes = {R"({"name": "it", "kind": "moment", "obstacle": "it", "about": [0.4, 0, 0]})"}};
            return spreadAfter(record(sized({0.6, 1.2, 0.04}, 0.02, 0.02), scene, 0.5)["it_z_n_m"], 0).mean;
        };
        COMPARE_RELATIVE(momentOn(1.1), momentOn(0.4), 0.01);
    }

    void probesFollowAnUndersideThatRisesOutOfTheWater()
    {
        const Flume flume{1.2, 0.28, 0.04, 0.04, 0.2};
        SceneLists scene = flume.scene({0.6});
        const QString path = tableFile("time_s,y_m\n0,0\n1.6,0.16\n");
        scene.obstacles = {slab({0.48, 0.18}, {0.72, 0.38}, {kNamedIt, knob("path", path).mid(1)})};
        scene.probes << R"({"name": "run", "kind": "runup", "obstacle": "it"})";
        Curves curves = record(flume.knobs({}), scene, 1.2);
        for (const double seconds : {0.12, 0.28, 0.4, 0.56})
            COMPARE_WITHIN(curves["g0_m"].at(seconds), 0.1 * seconds, flume.cell / 20);
        QCOMPARE_LE(highestOf(curves["run_m"]), 0.3 + flume.cell / 4); // where the underside ends up
    }

    void whatPassesAnOpenTopIsCounted()
    {
        TankRig rig(sized({0.4, 0.4, 0.08}, 0.04, 0.02, kWeightless + knob("boundary.top", "open")),
                    SceneLists{.liquid = {box({0.12, 0.2, 0}, {0.28, 0.32, 1}, {R"("velocity": [0, 1, 0])"})}}
                        .text());
        rig.runFor(0.3);
        QCOMPARE(rig["particles"], 0);
        COMPARE_RELATIVE(rig["spilled_m3"], 0.16 * 0.12 * 0.08, 1e-6);
    }

    void aLevelOutletHoldsTheScenesDepthUnlessItIsGivenOne()
    {
        const Flume flume{0.6, 0.21, 0.04, 0.04, 0.08};
        SceneLists scene = flume.scene();
        scene.probes = {probe("p", "pressure", {0.58, 0.02, 0.04})};
        TankRig rig(flume.knobs(knob("boundary.far_end", "level")), scene.text());
        COMPARE_RELATIVE(rig["p_pa"], 1000 * kGravity * 0.19, 0.02);
        rig.runFor(0.6);
        COMPARE_RELATIVE(rig["volume_m3"], flume.length * flume.depth * flume.width(), 0.01);
    }

    void theEndsOfAChannelBetweenBanksHaveItsLevelAndItsDischarge()
    {
        const double discharge = 0.001;
        const SceneLists scene{.liquid = {box({0, 0, 0}, {1, 0.1, 1})},
                               .obstacles = {box({-1, -1, 0.14}, {1, 0.2, 1})}};
        TankRig rig(sized({0.6, 0.28, 0.4}, 0.04, 0.04,
                          knob("boundary.near_end", "inlet") + knob("inlet.discharge", discharge) +
                              knob("boundary.far_end", "level")),
                    scene.text());
        rig.runFor(1.6);
        COMPARE_RELATIVE(rig["entered_m3"], 1.6 * discharge, 0.03);
        COMPARE_RELATIVE(rig["volume_m3"], 0.6 * 0.1 * 0.14, 0.15);
    }

    void givenWaterMeetsTheInletsPresentDischarge()
    {
        const Flume flume{0.6, 0.2, 0.04, 0.04, 0.08};
        TankRig rig(flume.knobs(channelOf(0, flume.depth) +
                                knob("inlet.file", tableFile("time_s,discharge_m3_s\n0,0\n0.1,0.002\n"))),
                    flume.scene().text());
        rig.step(5);
        std::vector<tank::vec3> places;
        for (const auto& [id, particle] : rig.particles())
            places.emplace_back(flume.cell * particle.place);
        QVERIFY(rig.simulation.replaceWater(places, std::vector(places.size(), tank::vec3(0))));
        COMPARE_RELATIVE(rig.simulation.rig().channel().state().inletSpeed,
                         0.002 / (flume.depth * flume.width()), 0.15);
    }

    void anInletPausesWhileAGateSealsItIn()
    {
        const Flume flume{0.6, 0.2, 0.04, 0.04, 0.04};
        SceneLists scene = flume.scene();
        const QString lifted = tableFile("time_s,y_m\n1,0\n1.2,0.3\n");
        scene.liquid = {box({0, 0, 0}, {0.24, 0.2, 1})};
        scene.obstacles = {slab({0.24, 0}, {0.36, 1}, {knob("path", lifted).mid(1)})};
        scene.probes = {probe("p", "pressure", {0.1, 0, 0.04})};
        TankRig rig(flume.knobs(channelOf(0.002, 0)), scene.text());
        QCOMPARE_LE(highestOf(record(rig, 1)["p_pa"]), 5 * 1000 * kGravity * 0.24);
        COMPARE_WITHIN(rig["entered_m3"], 0.24 * 0.04 * flume.width(), 0.05 * rig["volume_m3"]);
        rig.runFor(0.4);
        const double entered = rig["entered_m3"];
        rig.runFor(0.4);
        COMPARE_RELATIVE(rig["entered_m3"] - entered, 0.4 * 0.002, 0.05);
    }

    void aRestoredRunGoesOnBitForBit_data()
    {
        QTest::addColumn<QString>("knobs");
        QTest::newRow("sea") << wavesOf("jonswap", 0.04, 0.8) + knob("waves.paddle", "flap") +
                                    knob("waves.hinge", 0.05);
        QTest::newRow("channel") << channelOf(0.004, 0.25);
    }

    void aRestoredRunGoesOnBitForBit()
    {
        QFETCH(QString, knobs);
        const Flume flume{0.8, 0.21, 0.04, 0.04, 0.12};
        TankRig rig(flume.knobs(knobs), flume.scene({0.5}).text());
        for (const int steps : {0, 10}) {
            rig.step(steps);
            const QByteArray saved = rig.simulation.saveState();
            rig.step(5);
            const auto straight = std::pair(rig.simulation.stateHash(), rig.simulation.measure());
            rig.simulation.apply(tankPreset(flume.knobs(knobs), flume.scene({0.6}).text()));
            rig.simulation.apply(tankPreset(flume.knobs(knobs), flume.scene({0.5}).text()));
            rig.simulation.restoreState(saved);
            rig.step(5);
            QCOMPARE(rig.simulation.measure(), straight.second);
            QCOMPARE(rig.simulation.stateHash(), straight.first);
        }
    }

    void whatFollowsFromAKnobFollowsItsEdit()
    {
        const Flume flume{0.8, 0.21, 0.04, 0.04, 0.12};
        SceneLists scene = flume.scene({0.6});
        scene.bodies = {rod({0.3, 0.21}, 0.04, asBody(500))};
        const Preset edited =
            tankPreset(flume.knobs(knob("physics.density", 13'500) + R"(, "physics.gravity": [0, -1.6, 0])"),
                       scene.text());
        TankRig rig(flume.knobs({}), scene.text()), fresh(edited);
        rig.simulation.apply(edited);
        QVERIFY(rig.simulation.metrics() == fresh.simulation.metrics());
        QCOMPARE(rig.simulation.setup().scene.bodies[0].unresolvedMass,
                 fresh.simulation.setup().scene.bodies[0].unresolvedMass);
    }
};

MENISCUS_GPU_TEST(BasinTest)
#include "basin_test.moc"
