// Water holds suction where no air can get in, up to cavitation, and comes off a wall where air can.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/mesh_files.h"
#include "tests/support/test_device.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kStep = 1.0 / 120;
constexpr double kWeight = 1000 * 9.81; // of a cubic metre

/// Water up to `top` in a glass that stands upside down in a pool. Its size is in cells.
SceneLists upturnedGlass(double cell, double left, double top, double level)
{
    const auto inCells = [&](const glm::dvec2& min, const glm::dvec2& max) {
        return box(glm::dvec3(min, -1) * cell, glm::dvec3(max, 3) * cell);
    };
    return {.liquid = {inCells({0, 0}, {40, level}), inCells({left, 0}, {left + 8, top})},
            .obstacles = {inCells({left - 3, 4}, {left, top + 3}),
                          inCells({left + 8, 4}, {left + 11, top + 3}),
                          inCells({left - 3, top}, {left + 11, top + 3})},
            .probes = {probe("inside", "height", glm::dvec3(left + 4, 0, 1) * cell),
                       probe("outside", "height", glm::dvec3(3, 0, 1) * cell),
                       probe("top", "pressure", glm::dvec3(left + 4, top - 1, 1) * cell)}};
}

} // namespace

class SuctionTest : public QObject
{
    Q_OBJECT

private slots:
    void anUpturnedGlassStaysFull_data() { addSeeds(2); }

    void anUpturnedGlassStaysFull()
    {
        Draw draw;
        const double top = draw(20, 26);
        const double level = draw(8, 11);
        const Curves run =
            record(sized({0.4, 0.32, 0.02}, 0.01, kStep), upturnedGlass(0.01, draw(14, 18), top, level), 0.6);
        const Spread pressure = spreadAfter(run["top_pa"], 0.2);
        qInfo("%.0f ± %.0f Pa", pressure.mean, pressure.rms);
        COMPARE_RELATIVE(pressure.mean, -kWeight * (top - 1 - level) * 0.01, 0.02);
        QCOMPARE_LT(pressure.rms, -0.02 * pressure.mean);
    }

    void aTallerColumnThanTheAirCanBearFallsToThatHeight_data() { addSeeds(1); }

    void aTallerColumnThanTheAirCanBearFallsToThatHeight()
    {
        Draw draw;
        const double top = draw(32, 35);
        const Curves run =
            record(sized({20, 20, 1}, 0.5, 0.05), upturnedGlass(0.5, draw(14, 18), top, 9), 30);
        const double column = spreadAfter(run["inside_m"], 5).mean - spreadAfter(run["outside_m"], 5).mean;
        qInfo("it stands %.2f m high, under %.0f Pa", column, spreadAfter(run["top_pa"], 5).mean);
        COMPARE_RELATIVE(column, (101325 - 2339) / kWeight, 0.03);
        COMPARE_RELATIVE(spreadAfter(run["top_pa"], 5).mean, 2339 - 101325, 0.03);
    }

    void aSyringeDraws_data() { addSeeds(1); }

    void aSyringeDraws()
    {
        Draw draw;
        const double left = draw(0.16, 0.18);
        const double right = left + draw(0.05, 0.07);
        const double speed = draw(0.08, 0.15);
        const Curves run = record(
            sized({0.4, 0.36, 0.02}, 0.01, kStep),
            {.liquid = {slab({0, 0}, {0.4, 0.12})},
             .obstacles = {slab({left - 0.03, 0.04}, {left, 1}), slab({right, 0.04}, {right + 0.03, 1}),
                           slab({left - 0.01, 0.1}, {right + 0.01, 0.14},
                                {kNamedIt, vectorField("velocity", {0, speed, 0})})},
             .probes = {kForceOnIt, probe("outside", "height", {0.05, 0, 0.01})}},
            1.2);
        const double lifted = 0.1 + 1.15 * speed - spreadAfter(run["outside_m"], 1.1).mean;
        const double force = spreadAfter(run["it_y_n"], 1.1).mean;
        qInfo("%.3f N, %+.1f%%", force, 100 * (force / (-kWeight * lifted * (right - left) * 0.02) - 1));
        COMPARE_RELATIVE(force, -kWeight * lifted * (right - left) * 0.02, 0.05);
    }

    void aSiphonRunsUntilItsMouthIsDry_data() { addSeeds(1); }

    void aSiphonRunsUntilItsMouthIsDry()
    {
        SKIP_UNLESS_LONG();
        Draw draw;
        const glm::dvec2 shift{draw(0, 0.01), draw(0, 0.01)};
        const auto part = [&](const glm::dvec2& min, const glm::dvec2& max) {
            return slab(min + shift, max + shift);
        };
        const Curves run =
            record(sized({0.42, 0.48, 0.02}, 0.01, kStep),
                   {.liquid = {part({-1, 0.2}, {0.25, 0.35}), part({0.21, 0.2}, {0.25, 0.42}),
                               part({0.21, 0.38}, {0.32, 0.42}), part({0.28, 0.1}, {0.32, 0.42})},
                    .obstacles = {part({-1, -1}, {0.28, 0.2}), part({0.25, -1}, {0.28, 0.38}),
                                  part({0.18, 0.24}, {0.21, 0.45}), part({0.18, 0.42}, {0.35, 0.45}),
                                  part({0.32, 0.1}, {0.35, 0.45})},
                    .drains = {slab({0.28, 0}, {0.42, 0.03})},
                    .probes = {probe("level", "height", {0.08, 0, 0.01})}},
                   1.5);
        const double level = spreadAfter(run["level_m"], 1.3).mean;
        qInfo("%.3f m are left", level);
        COMPARE_WITHIN(level, 0.04, 0.02); // a dip in the surface lets air into the mouth a little early
    }

    void aFullVesselIsCarriedAsARigidBody_data() { addSeeds(1); }

    void aFullVesselIsCarriedAsARigidBody()
    {
        Draw draw;
        const glm::dvec3 low{draw(0.13, 0.14), draw(0.04, 0.05), -0.03};
        const glm::dvec3 high = low + glm::dvec3{draw(0.1, 0.12), draw(0.1, 0.12), 0.08};
        const Curve force = record(
            sized({0.4, 0.22, 0.02}, 0.01, kStep),
            {.liquid = {box(low, high)},
             .obstacles = {meshOf(objBox(low - 0.03, high + 0.03) + objBox(low, high, true),
                                  {kNamedIt, vectorField("swing", {0.05, 0, 0}), R"("frequency": 1)"})},
             .probes = {kForceOnIt}},
            1)["it_x_n"];
        const double rate = 2 * std::numbers::pi;
        const double peak = 1000 * (high.x - low.x) * (high.y - low.y) * 0.02 * 0.05 * rate * rate;
        Curve error = force;
        for (size_t i = 0; i < error.x.size(); ++i)
            error.y[i] = force.y[i] / peak - std::sin(rate * (force.x[i] - kStep / 2));
        const Spread spread = spreadAfter(error, 0.1);
        qInfo("off by %.3f ± %.3f of the peak", spread.mean, spread.rms);
        QCOMPARE_LT(std::hypot(spread.mean, spread.rms), 0.02);
    }

    void aSplashFallsFromARoof_data() { addSeeds(2); }

    void aSplashFallsFromARoof()
    {
        // A level slab from wall to wall is the worst case: nothing but the roof can let air in above it.
        // Trapped air would hold it up, so there is none, and four cells of suction are left.
        Draw draw;
        const QString water =
            slab({0, 0.6}, {1, draw(0.7, 0.74)}, {vectorField("velocity", {0, draw(1.8, 2.5), 0})});
        const QString overhang = slab({-1, draw(0.8, 0.84)}, {1, 2});
        for (const bool isCeiling : {true, false}) {
            TankRig rig(
                sized({0.6, isCeiling ? 0.8 : 1, 0.12}, 0.04, 0.02, R"(, "air.pressure": 0)"),
                SceneLists{.liquid = {water}, .obstacles = isCeiling ? QStringList() : QStringList{overhang}}
                    .text());
            rig.runFor(0.4);
            for (const auto& [id, particle] : rig.particles())
                QCOMPARE_LT(particle.place.y * 0.04, 0.7);
        }
    }
};

MENISCUS_GPU_TEST(SuctionTest)
#include "suction_test.moc"
