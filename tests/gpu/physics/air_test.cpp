// Trapped air, in slices.
#include "tests/support/checks.h"
#include "tests/support/liquids.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// It is open at the bottom, and its inside reaches from `low` to `high`. Without a wall it is a sheet.
QString cup(const glm::dvec2& low, const glm::dvec2& high, double wall, const QStringList& more)
{
    std::vector<glm::dvec2> corners{low, {low.x, high.y}, high, {high.x, low.y}};
    if (wall == 0)
        return meshOf(objOutline(corners), more + QStringList{R"("treat_as": "sheet")"});
    corners.insert(
        corners.end(),
        {{high.x + wall, low.y}, high + wall, {low.x - wall, high.y + wall}, {low.x - wall, low.y}});
    return prism(corners, more);
}

} // namespace

class AirTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlugRingsOnAPocket_data()
    {
        QTest::addColumn<QString>("solver");
        QTest::newRow("multigrid") << "mgpcg";
        QTest::newRow("plain") << "cg";
    }

    void aSlugRingsOnAPocket()
    {
        QFETCH(QString, solver);
        const double pocket = 0.243, slug = 0.4;
        const double period = 2 * std::numbers::pi / std::sqrt(1.4 * 101325 / (1000 * slug * pocket));
        Curves curves =
            record(sized({0.08, 0.8, kSlice}, kCell, period / 30, knob("pressure.solver", solver)),
                   {.liquid = {slab({0, pocket}, {0.08, pocket + slug})},
                    .probes = {probe("air", "pressure", {0.04, 0.02, kCell})}},
                   1.8 * period);
        const Ringing ringing = ringingOf(curves["center_y_m"]);
        const double weight = 1000 * kGravity * slug;
        qInfo("%.4f of the period, it loses %.3f in each, and the air peaks at %.3f of twice the weight",
              ringing.period / period, ringing.decay * period, highestOf(curves["air_pa"]) / (2 * weight));
        COMPARE_RELATIVE(ringing.period, period, 0.05);
        COMPARE_WITHIN(ringing.decay * period, 0, 0.25);
        COMPARE_RELATIVE(highestOf(curves["air_pa"]), 2 * weight, 0.1);
    }

    void theAirUnderABellIsAdiabatic_data()
    {
        QTest::addColumn<double>("wall");
        QTest::newRow("thick") << 0.025;
        if (isLongRun())
            QTest::newRow("thin") << 0.0;
    }

    void theAirUnderABellIsAdiabatic()
    {
        // In thin air a small tank squeezes it by a tenth.
        QFETCH(double, wall);
        const double ambient = 20000, mouth = 0.362, height = 0.16, way = 0.31;
        const QString path = QString(R"("path": "%1")").arg(tableFile("y_m", 1.2, 0.05, [&](double seconds) {
            return std::vector{-way * (1 - std::cos(std::numbers::pi * seconds / 1.2)) / 2};
        }));
        const QString inside =
            QString(R"({"name": "in", "kind": "volume", %1, %2})")
                .arg(vectorField("min", {0.08, 0.06, 0}), vectorField("max", {0.16, 0.18, kSlice}));
        const double air = height - 0.038, water = mouth + height - air;
        Curves curves = record(
            sized({0.24, 0.56, kSlice}, kCell, 0.01, knob("air.pressure", ambient) + liquidOf(1e-4, 0)),
            {.liquid = {slab({0, 0}, {0.24, water})},
             .obstacles = {cup({0.07, mouth}, {0.17, mouth + height}, wall, {path})},
             .probes = {probe("air", "pressure", {0.12, mouth - way + 0.12, kCell}), inside,
                        probe("deep", "pressure", {0.12, 0.02, kCell})}},
            1.8);
        const double pressure = spreadAfter(curves["air_pa"], 1.4).mean;
        const double level = 0.06 + spreadAfter(curves["in_m3"], 1.4).mean / (0.08 * kSlice);
        const double risen = level - (water - way),
                     exact = air * (1 - std::pow(1 + pressure / ambient, -1 / 1.4));
        qInfo("at %.0f Pa the water has risen by %.2f mm of %.2f", pressure, 1000 * risen, 1000 * exact);
        COMPARE_RELATIVE(pressure,
                         spreadAfter(curves["deep_pa"], 1.4).mean - 1000 * kGravity * (level - 0.02), 0.02);
        COMPARE_RELATIVE(risen, exact, 0.03);
    }

    void anUpturnedHullFloats_data() { theAirUnderABellIsAdiabatic_data(); }

    void anUpturnedHullFloats()
    {
        SKIP_UNLESS_LONG();
        QFETCH(double, wall);
        const double mass = 0.16, inner = 0.2;
        Curves curves = record(sized({0.48, 0.4, kSlice}, kCell, 0.01, liquidOf(2e-4, 0)),
                               {.liquid = {slab({0, 0}, {0.48, 0.2})},
                                .probes = {probe("air", "pressure", {0.24, 0.22, kCell})},
                                .bodies = {cup({0.14, 0.16}, {0.14 + inner, 0.28}, wall,
                                               {kNamedIt, numberField("mass", mass), R"("free": ["y"])"})}},
                               3);
        // The walls displace as much water as they are deep under the level outside.
        const Spread sunk = spreadAfter(curves["it_y_m"], 2);
        const double pressure = spreadAfter(curves["air_pa"], 2).mean, head = pressure / (1000 * kGravity);
        const double draught = 0.04 + curves["it_y_m"].y.front() - sunk.mean;
        const double outside = 0.48 - inner - 2 * wall,
                     inside = (2 * wall * (draught - 0.04) - outside * head) / (outside + inner);
        const double lift =
            (pressure * inner + 1000 * kGravity * 2 * wall * (draught + inside + head)) * kSlice;
        qInfo("it sinks to %.1f ± %.1f mm, where %.3f of its weight is borne", 1000 * draught,
              1000 * sunk.rms, lift / (mass * kGravity));
        COMPARE_RELATIVE(lift, mass * kGravity, 0.05);
        COMPARE_WITHIN(draught + inside, 0.04, 0.5 * kCell);
    }

    void floatsUnderABellRideOnItsWater()
    {
        const double density = 100, thickness = 0.06;
        const auto raft = [&](const char* name, double from, double to) {
            const double keel = 0.16 - thickness * density / 1000;
            return slab({from, keel}, {to, keel + thickness},
                        {QString(R"("name": "%1")").arg(name), numberField("density", density)});
        };
        // The air starts at the atmosphere's pressure, so it rings under the water outside.
        Curves curves = record(
            sized({0.72, 0.4, kSlice}, kCell, 0.01, liquidOf(2e-4, 0)),
            {.liquid = {slab({0, 0}, {0.72, 0.16}), slab({0, 0}, {0.1, 0.24}), slab({0.62, 0}, {0.72, 0.24})},
             .obstacles = {cup({0.14, 0.1}, {0.58, 0.28}, 0.04, {})},
             .bodies = {raft("a", 0.18, 0.36), raft("b", 0.42, 0.54)}},
            isLongRun() ? 4 : 0.5);
        const double squeeze = 0.12 * 2 * 1000 * kGravity * 0.08 / (1.4 * 101325);
        for (const char* height : {"a_y_m", "b_y_m"})
            QCOMPARE_LE(furthestFrom(curves[height], curves[height].y.front()), squeeze + kCell / 10);
    }

    void aLargeBubbleRisesWholeAndVents()
    {
        SKIP_UNLESS_LONG();
        const glm::dvec2 low(0.12, 0.06), high(0.2, 0.14);
        TankRig rig(
            sized({0.32, 0.56, kSlice}, kCell, 0.01, liquidOf(1e-4, 2)),
            SceneLists{.liquid = {slab({0, 0}, {0.32, low.y}), slab({0, high.y}, {0.32, 0.45}),
                                  slab({0, low.y}, {low.x, high.y}), slab({high.x, low.y}, {0.32, high.y})},
                       .probes = {probe("level", "elevation", {0.02, 0, kCell}),
                                  probe("floor", "pressure", {0.16, 0, kCell})}}
                .text());
        // In open water its speed tends to 0.58 times the root of g and its radius. The walls hold it back.
        const double share = 0.08 * 0.08 / (0.32 * 0.45 - 0.08 * 0.08);
        const double exact = 0.58 * std::sqrt(kGravity * 0.08 / std::sqrt(std::numbers::pi));
        const Curve center = record(rig, 0.5)["center_y_m"];
        const double speed = (center.at(0.2) - center.y.back()) / (0.3 * share);
        qInfo("it rises at %.2f of that, and the level by %.1f mm", speed / exact, 1000 * rig["level_m"]);
        QCOMPARE_GE(rig.simulation.context().state().pocketCount, 1U);
        COMPARE_WITHIN(rig["level_m"], 0, 0.005); // it would fall by 0.02 m without the air
        QVERIFY(speed > exact / 2 && speed < exact);
        Curves rest = record(rig, 2.5);
        qInfo("the floor's pressure peaks at %.0f Pa", highestOf(rest["floor_pa"]));
        QCOMPARE(rig.simulation.context().state().pocketCount, 0U);
        QCOMPARE_LE(highestOf(rest["floor_pa"]), 1.5 * 1000 * kGravity * 0.45);
    }

    void aPocketThatComesUnexpectedlyIsSolvedForAtOnce()
    {
        // The cup's mouth meets the water after 17 substeps. A run that has just been restored expects
        // pockets.
        const QString knobs = sized({0.24, 0.4, kSlice}, kCell, 0.005, liquidOf(1e-4, 0));
        const QString scene = SceneLists{.liquid = {slab({0, 0}, {0.24, 0.12})},
                                         .bodies = {cup({0.08, 0.16}, {0.16, 0.22}, 0.02, asBody(600))}}
                                  .text();
        TankRig first(knobs, scene), second(knobs, scene);
        QByteArray before;
        while (first.simulation.context().state().pocketCount == 0 && first.time() < 0.5) {
            before = first.simulation.saveState();
            first.step();
        }
        QCOMPARE_GT(first.time(), 0.07);
        QCOMPARE(first.simulation.context().state().pocketCount, 1U);
        second.simulation.restoreState(before);
        second.step(4);
        first.step(3);
        QCOMPARE(second.simulation.stateHash(), first.simulation.stateHash());
    }

    void aPocketKeepsItsAirWhenAnEditOpensAnother()
    {
        const QString knobs = sized({0.48, 0.48, kSlice}, kCell, 0.01, liquidOf(2e-4, 0));
        SceneLists scene{.liquid = {slab({0, 0}, {0.48, 0.1}), slab({0, 0}, {0.04, 0.3}),
                                    slab({0.14, 0}, {0.24, 0.3}), slab({0.44, 0}, {0.48, 0.3}),
                                    slab({0, 0.22}, {0.48, 0.3})},
                         .obstacles = {cup({0.06, 0.06}, {0.12, 0.14}, 0.02, {}),
                                       cup({0.26, 0.06}, {0.42, 0.2}, 0.02, {})},
                         .drains = {ball({0.24, 0.44, kCell}, 0.015)},
                         .probes = {probe("air", "pressure", {0.34, 0.17, kCell})}};
        scene.liquid.append(slab({0, 0.16}, {0.24, 0.3}));
        TankRig rig(knobs, scene.text());
        rig.runFor(0.3);
        QCOMPARE(rig.simulation.context().state().pocketCount, 2U);
        scene.drains = {ball({0.09, 0.125, kCell}, 0.01)};
        rig.simulation.apply(tankPreset(knobs, scene.text()));
        QCOMPARE(rig.simulation.context().state().pocketCount, 1U);
        COMPARE_RELATIVE(spreadAfter(record(rig, 0.45)["air_pa"], 0).mean, 1000 * kGravity * 0.2, 0.2);
    }

    void airThatWasLetOutDoesNotComeBack()
    {
        const QString knobs = sized({0.08, 0.4, kSlice}, kCell, 0.005);
        const QString scene = SceneLists{.liquid = {slab({0, 0.15}, {0.08, 0.3})}}.text();
        TankRig first(knobs, scene), second(knobs, scene);
        first.step(3);
        for (TankRig* rig : {&first, &second})
            rig->set("air.pressure=0");
        first.step(3);
        second.simulation.restoreState(first.simulation.saveState());
        for (TankRig* rig : {&first, &second}) {
            rig->set("air.pressure=101325");
            rig->step(3);
        }
        QCOMPARE(second.simulation.stateHash(), first.simulation.stateHash());
    }

    void aRunWithAllThreeResumesBitForBit()
    {
        const QString knobs = sized({0.32, 0.32, kSlice}, kCell, 0.01,
                                    liquidOf(1e-3, 1, 70) + knob("physics.roughness", 0.001));
        const QString scene = SceneLists{.liquid = {slab({0, 0}, {0.32, 0.12}), slab({0, 0.16}, {0.06, 0.3})},
                                         .probes = {kForceOnTank, kForceOnIt},
                                         .bodies = {cup({0.14, 0.11}, {0.24, 0.2}, 0.02, asBody(600))}}
                                  .text();
        TankRig first(knobs, scene), second(knobs, scene);
        first.step(25);
        QCOMPARE_GE(first.simulation.context().state().pocketCount, 1U);
        second.simulation.restoreState(first.simulation.saveState());
        first.step(10);
        second.step(10);
        QCOMPARE(second.simulation.stateHash(), first.simulation.stateHash());
        QCOMPARE(second.simulation.measure(), first.simulation.measure());
    }
};

MENISCUS_GPU_TEST(AirTest)
#include "air_test.moc"
