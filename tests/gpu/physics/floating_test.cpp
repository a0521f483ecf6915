// Free bodies in water: they start, float, turn over and bob as theory says, and keep the water's momentum.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;
using std::numbers::pi;

namespace {

constexpr double kG = 9.81;
constexpr double kCell = 0.02;
constexpr double kWidth = 2 * kCell;

QString slice(double length, double height, double step, const QString& more = {})
{
    return sized({length, height, kWidth}, kCell, step, more);
}

/// An open box of 0.24 by 0.12 m, from the middle of its bottom.
QString punt(const glm::dvec2& keel, double draught)
{
    const glm::dvec2 half(0.12, 0), side(0, 0.12);
    return meshOf(objOutline({keel - half + side, keel - half, keel + half, keel + half + side}),
                  {kNamedIt, R"("treat_as": "sheet")", numberField("mass", 1000 * 0.24 * draught * kWidth)});
}

} // namespace

class FloatingTest : public QObject
{
    Q_OBJECT

private slots:
    void aSubmergedCylinderStartsWithItsAddedMass_data()
    {
        QTest::addColumn<double>("density");
        QTest::addColumn<QString>("solver");
        for (const double density : isLongRun() ? QList{0.01, 0.5, 2.0, 8.0, 20.0} : QList{0.01, 8.0})
            QTest::addRow("%g", density) << density << "mgpcg";
        QTest::newRow("without the multigrid") << 0.1 << "cg";
    }

    void aSubmergedCylinderStartsWithItsAddedMass()
    {
        QFETCH(double, density);
        QFETCH(QString, solver);
        TankRig rig(slice(1.6, 1.7, 0.01, QString(R"(, "pressure.solver": "%1")").arg(solver)),
                    SceneLists{.liquid = {slab({0, 0}, {1.6, 1.6})},
                               .bodies = {rod({0.807, 0.803}, 0.1, asBody(1000 * density))}}
                        .text());
        rig.step(4);
        const double acceleration = kG * (1 - density) / (density + 1);
        COMPARE_RELATIVE(rig["it_y_m_s"], acceleration * 0.04, 0.05);
        COMPARE_RELATIVE(rig["it_y_m"] - 0.803, acceleration * 0.0008, 0.05);
        if (solver == "mgpcg") // over hundreds of iterations, rounding would add up
            QCOMPARE_LE(rig["pressure_true_residual"], 2e-4);
    }

    /// The draughts run from a small part of a cell to nearly all of the body.
    void aBodyAtItsDraughtStaysThere_data() { addSeeds(4); }
    void aBodyAtItsDraughtStaysThere()
    {
        QFETCH(uint, seed);
        Draw draw;
        const glm::dvec2 water(draw(0.29, 0.31), draw(0.16, 0.18));
        const double share = seed % 4 == 1 ? draw(0.01, 0.1) : seed % 4 == 2 ? draw(0.1, 0.97) : 0.5;
        const double draught = seed % 4 == 0 ? draw(0.01, 0.06) : 0.1 * share;
        const glm::dvec2 keel = water - glm::dvec2(0, draught);
        const QString body = seed % 4 == 0   ? punt(keel, draught)
                             : seed % 4 == 3 ? rod(water, 0.08, asBody(500))
                                             : slab(keel - glm::dvec2(0.12, 0), keel + glm::dvec2(0.12, 0.1),
                                                    asBody(1000 * share));
        TankRig rig(
            slice(0.6, 0.32, 0.02),
            SceneLists{.liquid = {slab({0, 0}, {0.6, water.y})}, .probes = {kForceOnIt}, .bodies = {body}}
                .text());
        Curves curves = record(rig, isLongRun() ? 20 : 1);
        QCOMPARE_LE(furthestFrom(curves["it_y_m"], curves["it_y_m"].y[0]), kCell / 20);
        QCOMPARE_LE(furthestFrom(curves["it_rz_deg"], 0), 0.5);
        COMPARE_RELATIVE(spreadAfter(curves["it_y_n"], 0).mean,
                         kG * rig.simulation.setup().scene.bodies[0].mass, 0.01);
    }

    /// The keel and the water's level both lie under the centres of one row of cells.
    void aShallowKeelBearsItsLiftInStillWater_data() { addSeeds(3); }
    void aShallowKeelBearsItsLiftInStillWater()
    {
        Draw draw;
        const double keel = kCell * draw(8.03, 8.2), draught = kCell * draw(0.15, 0.3), x = draw(0.17, 0.19);
        Curves curves = record(slice(0.6, 0.32, 0.02),
                               {.liquid = {slab({0, 0}, {0.6, keel + draught})},
                                .obstacles = {slab({x, keel}, {x + 0.24, 0.3}, {kNamedIt})},
                                .probes = {kForceOnIt}},
                               1);
        COMPARE_RELATIVE(spreadAfter(curves["it_y_n"], 0.4).mean, 1000 * kG * 0.24 * kWidth * draught, 0.07);
        QCOMPARE_LE(spreadAfter(curves["max_speed_m_s"], 0.4).mean, 0.01);
    }

    void aSquareBarFindsItsAttitude_data()
    {
        QTest::addColumn<double>("density");
        QTest::addColumn<double>("start");
        QTest::addColumn<double>("attitude");
        QTest::newRow("light") << 0.12 << 12.0 << 0.0;
        QTest::newRow("half") << 0.5 << 25.0 << 45.0;
        if (!isLongRun())
            return;
        QTest::newRow("just light") << 0.19 << 8.0 << 0.0;
        QTest::newRow("just heavy") << 0.3 << 25.0 << 45.0;
        QTest::newRow("from level") << 0.5 << 3.0 << 45.0;
    }

    void aSquareBarFindsItsAttitude()
    {
        QFETCH(double, density);
        QFETCH(double, start);
        QFETCH(double, attitude);
        const double seconds = isLongRun() ? 24 : 8;
        Curves curves = record(slice(0.8, 0.4, 0.02),
                               {.liquid = {slab({0, 0}, {0.8, 0.2})},
                                .bodies = {turnedSlab({0.403, 0.2 + 0.14 * (0.5 - density)}, {0.14, 0.14},
                                                      start, asBody(1000 * density))}},
                               seconds);
        COMPARE_WITHIN(start + spreadAfter(curves["it_rz_deg"], seconds / 2).mean, attitude, 2);
    }

    /// The water is twelve radii deep, and no echo comes back in time.
    void aCylinderBobsAsLinearTheorySays()
    {
        SKIP_UNLESS_LONG();
        SKIP_WITHOUT_MEASUREMENTS();
        const double radius = 0.1, scale = std::sqrt(radius / kG), cell = isLongRun() ? 0.01 : 0.025;
        Curve exact = measuredCurve("exact_cylinder_heave_decay.csv", 1);
        for (size_t i = 0; i < exact.x.size(); ++i) {
            exact.x[i] *= scale;
            exact.y[i] *= 0.1 * radius;
        }
        Curves curves = record(sized({10, 1.4, 2 * cell}, cell, 0.8 * cell),
                               {.liquid = {slab({0, 0}, {10, 1.2})},
                                .bodies = {rod({5, 1.2 + 0.1 * radius}, radius, asBody(500))}},
                               exact.x.back() + 0.02);
        const double error = rmsError(curves["it_y_m"], exact, exact.x.back(), 1.2) / (0.1 * radius);
        qInfo("RMS error %.3f of the release", error);
        QCOMPARE_LE(error, 0.04);
    }

    void waterAndBodyTogetherKeepTheirMomentum_data() { addSeeds(3); }
    void waterAndBodyTogetherKeepTheirMomentum()
    {
        QFETCH(uint, seed);
        Draw draw;
        const double density = std::array{10.0, 1000.0, 20000.0}[seed % 3];
        TankRig rig(slice(2, 1.6, 0.01, kWeightless),
                    SceneLists{.liquid = {rod({0.6, 0.8}, 0.16, {vectorField("velocity", {1, 0, 0})})},
                               .bodies = {turnedSlab({0.92, draw(0.75, 0.85)}, {0.16, 0.24}, draw(-25, 25),
                                                     asBody(density))}}
                        .text());
        rig.runFor(0.35);
        const glm::dvec3 ofBody =
            rig.simulation.setup().scene.bodies[0].mass * glm::dvec3(rig["it_x_m_s"], rig["it_y_m_s"], 0);
        QCOMPARE_GE(rig["it_x_m_s"], 0.03);
        QCOMPARE_LE(glm::distance((rig.momentum() + ofBody) / rig.mass(), {1, 0, 0}), 0.03);
    }

    void whatLiesOnTheFloorFeelsItsLift_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<double>("area");
        QTest::addColumn<bool>("rises");
        QTest::newRow("a stone") << slab({0.2, 0}, {0.36, 0.08}, asBody(2000)) << 0.0128 << false;
        QTest::newRow("a cork") << slab({0.2, 0}, {0.36, 0.08}, asBody(300)) << 0.0128 << true;
        if (!isLongRun())
            return;
        QTest::newRow("a stone in a corner") << slab({0, 0}, {0.16, 0.08}, asBody(2000)) << 0.0128 << false;
        QTest::newRow("a slate") << slab({0.2, 0}, {0.36, 0.02}, asBody(2000)) << 0.0032 << false;
        QTest::newRow("a plank") << slab({0.2, 0}, {0.36, 0.02}, asBody(300)) << 0.0032 << true;
    }

    void whatLiesOnTheFloorFeelsItsLift()
    {
        QFETCH(QString, body);
        QFETCH(double, area);
        QFETCH(bool, rises);
        Curves curves =
            record(slice(0.56, 0.32, 0.02),
                   {.liquid = {slab({0, 0}, {0.56, 0.2})}, .probes = {kForceOnIt}, .bodies = {body}},
                   rises ? 1.5 : 0.4);
        if (rises) {
            QCOMPARE_GE(curves["it_y_m"].y.back(), 0.16);
            return;
        }
        // To within a layer of a twentieth of a cell, as for a draught.
        const double layer =
            (spreadAfter(curves["it_y_n"], 0.1).mean / (1000 * kG * kWidth) - area) / (0.16 * kCell);
        const bool isThin = area < 0.16 * 1.75 * kCell;
        COMPARE_TO_MISSED_MARK(layer, 0.05, isThin ? 0.15 : 0.05);
        QCOMPARE_LE(furthestFrom(curves["it_y_m"], curves["it_y_m"].y[0]), kCell / 100);
    }

    void aHeavyBlockLandsFlatAndTheWaterGetsAway()
    {
        TankRig rig(slice(0.56, 0.5, 0.02),
                    SceneLists{.liquid = {slab({0, 0}, {0.56, 0.16})},
                               .bodies = {slab({0.2, 0.2}, {0.36, 0.28}, asBody(20000))}}
                        .text());
        const double volume = rig["volume_m3"];
        rig.runFor(0.7);
        const Curves landed = record(rig, 0.3);
        COMPARE_WITHIN(rig["it_y_m"], 0.04, kCell / 100);
        for (const double speed : landed["it_y_m_s"].y)
            COMPARE_WITHIN(speed, 0, 1e-3);
        COMPARE_RELATIVE(rig["volume_m3"], volume, 0.02);
    }

    void aLineHoldsWhatBuoyancyIsLeft()
    {
        Curves curves = record(
            slice(0.56, 0.4, 0.02),
            {.liquid = {slab({0, 0}, {0.56, 0.32})},
             .bodies = {rod({0.283, 0.16}, 0.07, asBody(10))},
             .lines =
                 {R"({"name": "rope", "body": "it", "at": [0.283, 0.09, 0.02], "anchor": [0.283, 0, 0.02], "stiffness": 1e7})"}},
            0.8);
        const Spread tension = spreadAfter(curves["rope_n"], 0.4);
        COMPARE_RELATIVE(tension.mean, 990 * kG * pi * 0.0049 * kWidth, 0.01);
        QCOMPARE_LE(tension.rms, 0.01 * tension.mean);
        QCOMPARE_LE(furthestFrom(curves["it_y_m"], 0.16), kCell / 100);
    }

    void aStackUnderWaterComesToRest()
    {
        if (!isLongRun())
            QSKIP("It is one of the slow checks.");
        SceneLists scene{.liquid = {slab({0, 0}, {0.48, 0.4})}};
        for (int i = 0; i < 3; ++i)
            scene.bodies << slab({0.16, 0.01 + 0.11 * i}, {0.32, 0.11 + 0.11 * i},
                                 asBody(1500, {}, QString("b%1").arg(i)));
        Curves curves = record(slice(0.48, 0.48, 0.02), scene, 10);
        COMPARE_WITHIN(curves["b2_y_m"].y.back(), 0.25, kCell / 20);
        QCOMPARE_LE(spreadAfter(curves["b2_y_m_s"], 2).rms, 1e-3);
    }

    void lightBodiesOfACellOrLessBobOnTheSurface_data() { addSeeds(3); }
    void lightBodiesOfACellOrLessBobOnTheSurface()
    {
        QFETCH(uint, seed);
        SceneLists scene{.liquid = {slab({0, 0}, {0.48, 0.16})}};
        for (int i = 0; i < 3; ++i)
            scene.bodies << rod({0.11 + 0.13 * i, i == 1 ? 0.2 : 0.1}, 0.02 / (1 << i),
                                asBody(10, {}, QString("b%1").arg(i)));
        Curves curves = record(slice(0.48, 0.48, 0.02, QString(R"(, "random.seed": %1)").arg(seed)), scene,
                               isLongRun() ? 10 : 2);
        for (const char* height : {"b0_y_m", "b1_y_m", "b2_y_m"})
            COMPARE_WITHIN(spreadAfter(curves[height], 1.5).mean, 0.17, kCell);
        QCOMPARE_LE(highestOf(curves["substeps"]), 2);
    }

    void aRestoredRunGoesOnBitForBit()
    {
        const Preset preset = tankPreset(
            slice(0.8, 0.4, 0.02, R"(, "motion.roll": 4)"),
            SceneLists{
                .liquid = {slab({0, 0}, {0.3, 0.24})},
                .probes = {kForceOnIt},
                .bodies = {slab({0.34, 0}, {0.44, 0.08}, asBody(400)),
                           rod({0.39, 0.13}, 0.05, asBody(1500, {R"("start": 0.25)"}, "late"))},
                .lines =
                    {R"({"name": "chain", "body": "it", "at": [0.34, 0.08, 0.02], "anchor": [0.1, 0, 0.02], "stiffness": 500, "length": 0.3, "weight": 1})"}}
                .text());
        TankRig rig(preset);
        for (const int steps : {0, 8}) {
            rig.step(steps);
            const QByteArray state = rig.simulation.saveState();
            rig.step(8);
            TankRig other(preset);
            other.step();
            other.simulation.restoreState(state);
            other.step(8);
            QCOMPARE(other.simulation.stateHash(), rig.simulation.stateHash());
            QCOMPARE(other.simulation.measure(), rig.simulation.measure());
            rig.simulation.restoreState(state);
        }
        QCOMPARE_GT(rig["it_x_m"], 0.39);
    }
};

MENISCUS_GPU_TEST(FloatingTest)
#include "floating_test.moc"
