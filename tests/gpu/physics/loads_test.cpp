// The loads on walls and solids: wherever they lie on the grid, they are the momentum that the water loses.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <ranges>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kStep = 1.0 / 120;

/// A jet four cells wide, without gravity, that strikes a plate squarely. Returns the force over ρAv².
Spread jetOnPlate(double speed, double distance, double degrees, double step = kStep)
{
    QFETCH(bool, isThin);
    const double thickness = isThin ? 0.001 : 0.04;
    const glm::dvec2 along(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
    const glm::dvec2 nozzle = glm::dvec2(0.18, 0.2) - 0.1 * along;
    const Curves run = record(sized({0.36, 0.4, 0.02}, 0.01, step, kWeightless),
                              {.obstacles = {turnedSlab(nozzle + (distance + thickness / 2) * along,
                                                        {thickness, 0.26}, degrees, {kNamedIt})},
                               .inflows = {turnedSlab(nozzle - 0.015 * along, {0.03, 0.04}, degrees,
                                                      {vectorField("velocity", {speed * along, 0})})},
                               .drains = {slab({0, 0}, {0.36, 0.02}), slab({0, 0.38}, {0.36, 0.4})},
                               .probes = {kForceOnIt}},
                              1.1 / speed);
    Curve force = run["it_x_n"];
    for (size_t i = 0; i < force.y.size(); ++i)
        force.y[i] = glm::dot({force.y[i], run["it_y_n"].y[i]}, along) / (1000 * 0.04 * 0.02 * speed * speed);
    return spreadAfter(force, 0.6 / speed);
}

/// The particles that leave a pool through a slot in its floor, whose upper left corner is given.
double dischargeThroughSlot(const glm::dvec2& corner, double width)
{
    QFETCH(bool, isThin);
    const double underside = corner.y - (isThin ? 0.001 : 0.06);
    TankRig rig(sized({0.6, 0.64, 0.04}, 0.02, kStep),
                SceneLists{.liquid = {slab({0, corner.y}, {0.6, corner.y + 0.4})},
                           .obstacles = {slab({-1, underside}, corner),
                                         slab({corner.x + width, underside}, {1, corner.y})},
                           .drains = {slab({0, 0}, {0.6, 0.04})}}
                    .text());
    rig.runFor(0.5);
    const auto isBelow = [&](const auto& entry) { return entry.second.place.y * 0.02 < corner.y; };
    return 0.6 * 0.4 * 0.04 / std::pow(0.02, 3) * 8 - rig["particles"] +
           double(std::ranges::count_if(rig.particles(), isBelow));
}

int tenthsApart()
{
    return qEnvironmentVariableIsSet("MENISCUS_LONG") ? 1 : 3;
}

} // namespace

class LoadsTest : public QObject
{
    Q_OBJECT

private slots:
    void anObstacleIsAWall_data() { addSeedsOfBothWalls(2); }

    void anObstacleIsAWall()
    {
        Draw draw;
        QFETCH(bool, isThin);
        const double length = draw(0.4, 0.6);
        const QString column = slab({0, 0}, {length, draw(0.24, 0.34)});
        const Curves onTank =
            record(sized({1.3, 0.7, 0.04}, 0.02, kStep), {.liquid = {column}, .probes = {kForceOnTank}}, 0.8);
        const Curves onBox = record(sized({1.4, 0.7, 0.04}, 0.02, kStep),
                                    {.liquid = {column},
                                     .obstacles = {slab({1.3, -1}, {isThin ? 1.301 : 2, 1}, {kNamedIt})},
                                     .probes = {kForceOnIt, kForceOnTank}},
                                    0.8);
        // The wall behind the column bears the same in both.
        const double impulse = impulseOf(onTank["tank_x_n"]) - impulseOf(onBox["tank_x_n"]);
        const double topSpeed = highestOf(onTank["max_speed_m_s"]);
        qInfo("impulse %+.1f%%, top speed %.2f against %.2f m/s",
              100 * (impulseOf(onBox["it_x_n"]) / impulse - 1), highestOf(onBox["max_speed_m_s"]), topSpeed);
        COMPARE_RELATIVE(impulseOf(onBox["it_x_n"]), impulse, 0.03);
        const double excess = highestOf(onBox["max_speed_m_s"]) / topSpeed - 1;
        COMPARE_TO_MISSED_MARK(excess, 0.15, excess > 0 ? 0.15 : 0.3);
    }

    void aJetsLoadIsSteadyWhereverThePlateLies_data() { addSeedsOfBothWallsIfLong(1); }

    void aJetsLoadIsSteadyWhereverThePlateLies()
    {
        QFETCH(bool, isThin);
        Draw draw;
        const double speed = draw(1, 3);
        const double distance = draw(0.11, 0.13);
        for (const double degrees : {0, 30}) {
            for (int tenths = 0; tenths < 10; tenths += tenthsApart()) {
                const Spread force = jetOnPlate(speed, distance + 0.001 * tenths, degrees);
                qInfo("%g°, %d tenths: %.3f ± %.3f of the jet's momentum", degrees, tenths, force.mean,
                      force.rms);
                COMPARE_TO_MISSED_MARK(force.mean - 1, 0.05, isThin ? 0.08 : 0.05);
                COMPARE_TO_MISSED_MARK(force.rms, 0.02, degrees == 0 ? 0.02 : isThin ? 0.11 : 0.025);
            }
        }
    }

    void aJetsLoadIsTheSameAtAnEighthOfTheStep_data() { addSeedsOfBothWallsIfLong(1); }

    void aJetsLoadIsTheSameAtAnEighthOfTheStep()
    {
        SKIP_UNLESS_LONG();
        Draw draw;
        const double speed = draw(1, 3);
        const double distance = draw(0.11, 0.13);
        const double degrees = draw(0, 30);
        const Spread coarse = jetOnPlate(speed, distance, degrees);
        const Spread fine = jetOnPlate(speed, distance, degrees, kStep / 8);
        qInfo("%.3f ± %.3f, then %.3f ± %.3f", coarse.mean, coarse.rms, fine.mean, fine.rms);
        COMPARE_TO_MISSED_MARK(fine.mean / coarse.mean - 1, 0.05, 0.14);
    }

    void aDischargeHasNoJumpAsItsSlotCrossesACell_data() { addSeedsOfBothWallsIfLong(1); }

    void aDischargeHasNoJumpAsItsSlotCrossesACell()
    {
        SKIP_UNLESS_LONG();
        QFETCH(bool, isThin);
        Draw draw;
        const glm::dvec2 corner{draw(0.22, 0.26), draw(0.18, 0.2)};
        const double width = draw(0.08, 0.12);
        const double first = dischargeThroughSlot(corner, width);
        for (const int axis : {0, 1}) {
            double last = first;
            for (int tenths = 1; tenths <= 10 / tenthsApart(); ++tenths) {
                glm::dvec2 moved = corner;
                moved[axis] += 0.002 * tenths;
                const double discharge = dischargeThroughSlot(moved, width);
                qInfo("%d tenths along %c: %+.1f%%", tenths, "xy"[axis], 100 * (discharge / first - 1));
                COMPARE_TO_MISSED_MARK(discharge / std::exchange(last, discharge) - 1, 0.02,
                                       isThin ? 0.13 : 0.07);
            }
        }
    }

    void theImpulsesAreTheMomentumThatTheWaterLoses_data() { addSeedsOfBothWalls(2); }

    void theImpulsesAreTheMomentumThatTheWaterLoses()
    {
        // A thrown blob makes spray and films, on a turned box that moves.
        Draw draw;
        const glm::dvec3 middle{draw(0.4, 0.5), draw(0.1, 0.2), draw(0.12, 0.2)};
        const glm::dvec3 turn{draw(0, 90), draw(0, 90), draw(0, 90)};
        QFETCH(bool, isThin);
        const glm::dvec3 half(isThin ? 0.001 : 0.07, 0.07, 0.07);
        const glm::dvec3 thrown{draw(1.5, 3), draw(-1, 0), draw(-0.5, 0.5)};
        TankRig rig(sized({0.72, 0.48, 0.32}, 0.02, 1.0 / 60),
                    SceneLists{.liquid = {ball({0.15, 0.25, 0.16}, 0.1, {vectorField("velocity", thrown)})},
                               .obstacles = {box(middle - half, middle + half,
                                                 {kNamedIt, vectorField("rotation", turn),
                                                  vectorField("velocity", {-0.2, 0, 0})})},
                               .probes = {kForceOnIt, kForceOnTank}}
                        .text());
        const glm::dvec3 start = rig.momentum();
        glm::dvec3 borne(0);
        while (rig.time() < 0.5) {
            rig.step();
            for (int axis = 0; axis < 3; ++axis)
                for (const char* bearer : {"it", "tank"})
                    borne[axis] += rig[QString("%1_%2_n").arg(bearer).arg("xyz"[axis])] / 60;
            const glm::dvec3 lost =
                start + rig.mass() * glm::dvec3(0, -9.81, 0) * rig.time() - rig.momentum();
            QCOMPARE_LT(glm::distance(borne, lost), 0.02 * std::max(glm::length(lost), glm::length(start)));
        }
        QCOMPARE_GT(glm::length(borne), glm::length(start));
    }

    void theCornerOfANozzleAndARoofStaysWet_data()
    {
        QTest::addColumn<double>("shift");
        QTest::newRow("on the grid's lines") << 0.0;
        QTest::newRow("before them") << -0.002;
        QTest::newRow("after them") << 0.003;
    }

    /// If it fell dry under suction, the pipe would lose part of its flow by fits.
    void theCornerOfANozzleAndARoofStaysWet()
    {
        QFETCH(double, shift);
        const glm::dvec2 corner(0.02 + shift, 0.08 - shift);
        const double speed = 0.6;
        const QString velocity = vectorField("velocity", {speed, 0, 0});
        const Curves run = record(
            sized({0.3, 0.12, 0.02}, 0.01, kStep),
            {.liquid = {slab({corner.x, 0}, {0.25, corner.y}, {velocity})},
             .obstacles = {slab({0, corner.y}, {0.25, 0.2})},
             .inflows = {slab({0, 0}, corner, {velocity})},
             .drains = {slab({0.27, 0}, {0.3, 0.12})},
             .probes =
                 {probe("p", "pressure", {0.06, 0.02, 0.01}),
                  R"({"name": "q", "kind": "discharge", "min": [0.06, 0, 0], "max": [0.06, 0.12, 0.02]})"}},
            0.5);
        QCOMPARE_LT(spreadAfter(run["p_pa"], 0.1).rms, 0.05 * 1000 * 9.81 * corner.y);
        for (const double discharge : run["q_m3_s"].y | std::views::drop(10))
            COMPARE_RELATIVE(discharge, speed * corner.y * 0.02, 0.01);
    }

    void aFlowThroughANarrowingHasASteadyPressure_data() { addSeeds(1); }

    void aFlowThroughANarrowingHasASteadyPressure()
    {
        SKIP_UNLESS_LONG();
        Draw draw;
        const double speed = draw(0.4, 0.8);
        const double narrow = draw(0.04, 0.05);
        const QString velocity = vectorField("velocity", {speed, 0, 0});
        const Curves run =
            record(sized({0.6, 0.12, 0.02}, 0.01, kStep),
                   {.liquid = {slab({0.02, 0}, {0.55, 0.08}, {velocity})},
                    .obstacles = {slab({0, 0.08}, {0.55, 0.2}), slab({0.3, narrow}, {0.55, 0.09})},
                    .inflows = {slab({0, 0}, {0.02, 0.08}, {velocity})},
                    .drains = {slab({0.57, 0}, {0.6, 0.12})},
                    .probes = {probe("p", "pressure", {0.1, 0.02, 0.01})}},
                   1.2);
        const Spread pressure = spreadAfter(run["p_pa"], 0.7);
        qInfo("%.0f ± %.0f Pa", pressure.mean, pressure.rms);
        QCOMPARE_GT(pressure.mean,
                    500 * speed * speed * (std::pow(0.08 / narrow, 2) - 1)); // Bernoulli's, and a loss
        COMPARE_TO_MISSED_MARK(pressure.rms / pressure.mean, 0.02, 0.05);
    }

    void everySolveConvergesInASplashRoundSolids_data() { addSeedsOfBothWalls(1); }

    void everySolveConvergesInASplashRoundSolids()
    {
        // Spray on solids leaves cells in them that are liquid, and joined to no other water.
        Draw draw;
        const glm::dvec3 middle{draw(0.5, 0.6), draw(0.1, 0.2), draw(0.15, 0.25)};
        QFETCH(bool, isThin);
        const glm::dvec3 half(isThin ? 0.001 : 0.08, 0.08, 0.08);
        const Curves run = record(
            sized({0.8, 0.4, 0.4}, 0.025, kStep),
            {.liquid = {box({0, 0, 0}, {0.35, 0.25, 0.4}, {vectorField("velocity", {3, 0, 0})})},
             .obstacles = {box(middle - half, middle + half, {vectorField("spin", {0, 90, draw(0, 90)})})},
             .inflows = {ball({0.2, 0.33, 0.2}, draw(0.08, 0.12), {vectorField("velocity", {0, -3, 0})})}},
            0.2);
        QCOMPARE_LT(highestOf(run["pressure_iterations"]), 20);
    }

    void aTowedCylinderHasADragAtAnyStep_data() { addSeeds(1); }

    void aTowedCylinderHasADragAtAnyStep()
    {
        SKIP_UNLESS_LONG();
        Draw draw;
        const double radius = draw(0.06, 0.08);
        const double speed = draw(0.4, 0.6);
        const SceneLists scene{.liquid = {slab({0, 0}, {1.2, 0.6})},
                               .obstacles = {rod({0.25, draw(0.24, 0.28)}, radius,
                                                 {kNamedIt, vectorField("velocity", {speed, 0, 0})})},
                               .probes = {kForceOnIt}};
        for (const double step : {kStep, kStep / 4}) {
            const Spread force =
                spreadAfter(record(sized({1.2, 0.68, 0.04}, 0.02, step), scene, 1)["it_x_n"], 0.4);
            const double unit = 1000 * speed * speed * radius * 0.04;
            qInfo("Cd %.2f ± %.2f at %.1f ms", -force.mean / unit, force.rms / unit, 1000 * step);
            QCOMPARE_LT(force.mean, 0);
        }
    }
};

MENISCUS_GPU_TEST(LoadsTest)
#include "loads_test.moc"
