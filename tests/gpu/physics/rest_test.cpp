// Still water stays still, on any slope and round any shape.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

using namespace meniscus;
using namespace meniscus::test;

namespace {

void checkRest(const glm::dvec3& size, double cell, double depth, const QString& obstacle,
               bool mayLieAwash = false, bool isThinSlope = false)
{
    TankRig rig(sized(size, cell, 1.0 / 120),
                SceneLists{.liquid = {slab({0, 0}, {size.x, depth})},
                           .obstacles = {obstacle},
                           .probes = {probe("level", "height", {cell, 0, size.z / 2})}}
                    .text());
    const Curves run = record(rig, 2);
    const double level = run["level_m"].y.front();
    const double volume = run["volume_m3"].y.front();
    qInfo("RMS speed %.2f mm/s, level %+.3f cells, volume %+.2f%%", 1000 * rig.rmsSpeed(),
          (rig["level_m"] - level) / cell, 100 * (rig["volume_m3"] / volume - 1));
    COMPARE_TO_MISSED_MARK((rig["level_m"] - level) / cell, 0.05, isThinSlope ? 0.1 : 0.05);
    COMPARE_RELATIVE(rig["volume_m3"], volume, 0.002);
    // At that height the cells of the surface turn from liquid to air and back.
    const bool flickers = std::abs(std::fmod(depth / cell, 1) - 0.55) < 0.02;
    COMPARE_TO_MISSED_MARK(rig.rmsSpeed(), 0.002, mayLieAwash || isThinSlope || flickers ? 0.01 : 0.002);
}

} // namespace

class RestTest : public QObject
{
    Q_OBJECT

private slots:
    void onASlope_data() { addSeedsOfBothWalls(isLongRun() ? 6 : 3); }

    void onASlope()
    {
        // Past 90° it is an overhang.
        Draw draw;
        const double depth = draw(0.24, 0.3);
        const double degrees = draw(10, 170);
        const glm::dvec2 shore{draw(0.7, 0.8), depth};
        const glm::dvec2 inwards(std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)));
        qInfo("%.0f°", degrees);
        QFETCH(bool, isThin);
        const double thickness = isThin ? 0.001 : 0.3;
        // Over a gentle thin slope, the shore is a film up to a cell deep.
        checkRest({1, 0.4, 0.04}, 0.02, depth,
                  turnedSlab(shore + thickness / 2 * inwards, {0.9, thickness}, degrees), false,
                  isThin && std::abs(degrees - 90) > 55);
    }

    void overABarAndAGentleBeach()
    {
        // The bar is under water. The shore is at x = 1.56 m, over a toe that is thinner than a cell for 0.4
        // m.
        const double depth = 0.048, width = 0.04, weight = 1000 * 9.81 * width;
        TankRig rig(sized({1.8, 0.16, width}, 0.02, 1.0 / 120, R"(, "physics.density": 1000)"),
                    SceneLists{.liquid = {slab({0, 0}, {1.8, depth})},
                               .obstacles = {prism({{0.6, 0}, {1.8, 0}, {1.8, 0.06}}, {kNamedIt}),
                                             prism({{0.1, 0}, {0.3, 0.02}, {0.4, 0.02}, {0.5, 0}})},
                               .probes = {kForceOnIt}}
                        .text());
        const double volume = rig["volume_m3"];
        rig.runFor(0.5);
        qInfo("RMS speed %.2f mm/s", 1000 * rig.rmsSpeed());
        QCOMPARE_LE(rig.rmsSpeed(), 0.002);
        COMPARE_TO_MISSED_MARK(rig["volume_m3"] / volume - 1, 0.002, 0.004);
        COMPARE_RELATIVE(rig["it_x_n"], weight * depth * depth / 2, 0.05);
        COMPARE_RELATIVE(rig["it_y_n"], -weight * depth * 20 * depth / 2, 0.05);
    }

    void roundABall_data() { addSeeds(2); }

    void roundABall()
    {
        Draw draw;
        const double depth = draw(0.28, 0.32);
        const glm::dvec3 center{draw(0.38, 0.42), depth + draw(-0.15, 0.1), draw(0.18, 0.22)};
        checkRest({0.8, 0.48, 0.4}, 0.04, depth, ball(center, draw(0.12, 0.16)));
    }

    void roundATurnedBox_data() { addSeedsOfBothWalls(2); }

    void roundATurnedBox()
    {
        Draw draw;
        const double depth = draw(0.28, 0.32);
        const glm::dvec3 center{draw(0.38, 0.42), depth + draw(-0.1, 0.1), draw(0.18, 0.22)};
        const glm::dvec3 turn{draw(0, 90), draw(0, 90), draw(0, 90)};
        QFETCH(bool, isThin);
        const glm::dvec3 half(isThin ? 0.002 : 0.1, 0.1, 0.1);
        checkRest({0.8, 0.48, 0.4}, 0.04, depth,
                  box(center - half, center + half, {vectorField("rotation", turn)}), true);
    }
};

MENISCUS_GPU_TEST(RestTest)
#include "rest_test.moc"
