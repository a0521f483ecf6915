// Probes where the water is hard to read: at its surface, beside gases, and in the seam under a body.
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kCell = 0.02;
constexpr double kWidth = 2 * kCell;

/// Over the middles of so many columns, from the first.
std::vector<double> columnsFrom(int first, int count)
{
    std::vector<double> places(count);
    for (double& x : places)
        x = (first++ + 0.5) * kCell;
    return places;
}

QString forceOnSide(const QString& side)
{
    return QString(R"({"name": "%1", "kind": "force", "side": "%1"})").arg(side);
}

} // namespace

class ProbesTest : public QObject
{
    Q_OBJECT

private slots:
    void gaugesSideBySideReadOneSmoothWave()
    {
        // The first mode of the tank is let go from a tilt of gravity.
        constexpr int kGauges = 12;
        const Flume flume{0.64, 0.166, kCell, 0.02, 0.074};
        TankRig rig(flume.knobs(R"(, "physics.gravity": [0.3, -9.81, 0])"),
                    flume.scene(columnsFrom(10, kGauges)).text());
        rig.runFor(1);
        Curves curves = record(rig, 2);
        const auto levelAt = [&](int gauge, size_t row) {
            return curves[QString("g%1_m").arg(gauge)].y[row];
        };
        const size_t rows = curves["g0_m"].y.size();
        double squares = 0;
        for (size_t row = 0; row < rows; ++row)
            for (int gauge = 1; gauge + 1 < kGauges; ++gauge)
                squares +=
                    std::pow(levelAt(gauge - 1, row) + levelAt(gauge + 1, row) - 2 * levelAt(gauge, row), 2);
        // The wave itself bends by under 0.005 cells from one column to the next.
        const double bend = std::sqrt(squares / double(rows * (kGauges - 2))) / kCell;
        qInfo("the surface bends by %.4f cells", bend);
        QCOMPARE_LE(bend, 0.02);
        QCOMPARE_GE(highestOf(curves["g11_m"]), 0.3 / kGravity * 0.11);
    }

    void aGaugeKeepsAShortWaveAndAStep_data()
    {
        QTest::addColumn<bool>("isStep");
        QTest::newRow("a wave of 16 cells") << false;
        QTest::newRow("a step") << true;
    }

    void aGaugeKeepsAShortWaveAndAStep()
    {
        QFETCH(bool, isStep);
        const auto levelAt = [&](double x) {
            return 0.166 + (isStep ? (x < 0.32 ? 0.04 : 0) : 0.02 * std::cos(x * std::numbers::pi / 0.16));
        };
        const Flume flume{0.64, 0.166, kCell, 0.02, 0.114};
        const std::vector<double> places = columnsFrom(isStep ? 13 : 8, isStep ? 6 : 9);
        SceneLists scene = flume.scene(places);
        std::vector<glm::dvec2> corners{{0, 0}, {0.64, 0}};
        for (int i = 60; i >= 0; --i)
            corners.emplace_back(0.64 * i / 60, levelAt(0.64 * i / 60));
        if (isStep)
            scene.liquid.append(slab({0, 0}, {0.32, levelAt(0)}));
        else
            scene.liquid = {prism(corners)};
        const TankRig rig(flume.knobs({}), scene.text());
        for (size_t i = 0; i < places.size(); ++i) {
            const bool isInFront = isStep && std::abs(places[i] - 0.32) < kCell;
            COMPARE_WITHIN(rig.simulation.setup().scene.probes[i].datum, levelAt(places[i]),
                           kCell * (isInFront ? 0.45
                                    : isStep  ? 0.15
                                              : 0.07));
        }
    }

    void aGaugeThatIsAddedUnderAFloatReadsZero()
    {
        const Flume flume{0.48, 0.2, kCell, 0.01, 0.12};
        SceneLists scene = flume.scene();
        scene.bodies = {slab({0.14, 0.15}, {0.34, 0.25}, asBody(500))};
        TankRig rig(flume.knobs({}), scene.text());
        rig.step(2);
        scene.probes = flume.scene({0.24}).probes;
        rig.simulation.apply(tankPreset(flume.knobs({}), scene.text()));
        COMPARE_WITHIN(rig["g0_m"], 0, kCell / 10);
    }

    void theAirBesideMovingWaterHasNoVelocity()
    {
        SceneLists scene{.liquid = {slab({0.1, 0.1}, {0.2, 0.3}, {vectorField("velocity", {1, 0, 0})})}};
        const std::array gaps{-0.012, -0.004, 0.004, 0.012, 0.02, 0.028};
        for (size_t i = 0; i < gaps.size(); ++i)
            scene.probes << probe(qPrintable(QString("p%1").arg(i)), "velocity", {0.2 + gaps[i], 0.2, kCell});
        const TankRig rig(sized({0.4, 0.4, kWidth}, kCell, 0.01), scene.text());
        for (size_t i = 0; i < gaps.size(); ++i)
            COMPARE_WITHIN(rig[QString("p%1_x_m_s").arg(i)], gaps[i] < 0 ? 1 : 0, 0.01);
    }

    void aThinWallHidesThePressureOfTheAirBehindIt()
    {
        const SceneLists scene{
            .liquid = {slab({0, 0}, {0.4, 0.2}), slab({0.21, 0}, {0.4, 0.35})},
            .obstacles = {slab({0.195, 0.1}, {0.205, 0.505}), slab({-1, 0.495}, {0.205, 0.505})},
            .probes = {probe("in", "pressure", {0.192, 0.45, kCell}),
                       probe("out", "pressure", {0.208, 0.45, kCell})}};
        Curves curves = record(sized({0.4, 0.6, kWidth}, kCell, 0.01), scene, 0.1);
        QCOMPARE_GE(highestOf(curves["in_pa"]), 1000 * kGravity * 0.15);
        QCOMPARE(furthestFrom(curves["out_pa"], 0), 0);
    }

    void aLidBearsTheSuctionOfVapourHoweverFarTheWaterHasFallen_data()
    {
        QTest::addColumn<bool>("isObstacle");
        QTest::newRow("the tank's") << false;
        QTest::newRow("an obstacle, on the face between two blocks") << true;
    }

    void aLidBearsTheSuctionOfVapourHoweverFarTheWaterHasFallen()
    {
        QFETCH(bool, isObstacle);
        const double air = 5000, vapour = 2339;
        SceneLists scene{.liquid = {slab({0, 0.66}, {0.08, 1.44})}, .probes = {forceOnSide("lid")}};
        if (isObstacle) {
            scene.obstacles = {slab({0, 1.44}, {0.08, 1.6}, {kNamedIt})};
            scene.probes = {R"({"name": "lid", "kind": "force", "obstacle": "it"})"};
        }
        TankRig rig(sized({0.08, isObstacle ? 1.6 : 1.44, kWidth}, kCell, 0.01, knob("air.pressure", air)),
                    scene.text());
        rig.runFor(0.1);
        while (rig["center_y_m"] > 1.05 - 14 * kCell && rig.time() < 1) {
            rig.step();
            COMPARE_RELATIVE(rig["lid_y_n"], (vapour - air) * 0.08 * kWidth, 0.1);
        }
        QCOMPARE_LT(rig.time(), 1);
    }

    void whatASunkenBodyLiesOnBearsTheWaterOverIt_data()
    {
        QTest::addColumn<double>("plinth");
        QTest::addColumn<double>("length");
        QTest::newRow("the floor") << 0.0 << 0.207;
        QTest::newRow("a plinth") << 0.087 << 0.207;
        QTest::newRow("the floor, far from the water") << 0.0 << 0.7;
    }

    void whatASunkenBodyLiesOnBearsTheWaterOverIt()
    {
        QFETCH(double, plinth);
        QFETCH(double, length);
        const double tank = length + 0.32, depth = plinth + 0.4, height = 0.3,
                     weight = 1000 * kGravity * kWidth;
        SceneLists scene{
            .liquid = {slab({0, 0}, {tank, depth})},
            .probes = {kForceOnTank, R"({"name": "stone", "kind": "force", "obstacle": "stone"})"},
            .bodies = {slab({0.153, plinth}, {0.153 + length, plinth + height}, asBody(2500, {}, "stone"))}};
        const double top = plinth > 0 ? length + 0.16 : 0;
        if (plinth > 0) {
            scene.obstacles = {slab({0.08, 0}, {0.08 + top, plinth}, {kNamedIt})};
            scene.probes << kForceOnIt;
        }
        Curves curves = record(sized({tank, depth + 0.08, kWidth}, kCell, 0.01), scene, 0.1);
        const auto load = [&](const char* key) { return spreadAfter(curves[key], 0.03).mean; };
        COMPARE_RELATIVE(load("stone_y_n"), weight * length * height, 0.01);
        COMPARE_RELATIVE(load("tank_y_n"), -weight * depth * (tank - top), 0.02);
        if (plinth > 0)
            COMPARE_RELATIVE(load("it_y_n"), -weight * (depth - plinth) * top, 0.02);
    }

    void aDryInletIsTheSameWithAndWithoutPages()
    {
        const auto hashWith = [](const char* scatter) {
            TankRig rig(sized({1, 0.2, 0.088}, kCell, 0.01,
                              knob("boundary.near_end", "inlet") + knob("inlet.discharge", 0.002) +
                                  knob("transfer.scatter", scatter)),
                        SceneLists{.obstacles = {slab({0.85, 0}, {0.95, 0.06})}}.text());
            rig.step(3);
            return rig.simulation.stateHash();
        };
        QCOMPARE(hashWith("tiled"), hashWith("simple"));
    }
};

MENISCUS_GPU_TEST(ProbesTest)
#include "probes_test.moc"
