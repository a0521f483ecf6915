// Viscous flows that have exact answers.
#include "tests/support/checks.h"
#include "tests/support/liquids.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Over the steady one at the surface. The height is over the thickness h, and the time is νt/h².
double filmSpeed(double height, double time)
{
    double speed = height * (2 - height);
    for (int n = 0; n < 20; ++n) {
        const double root = (n + 0.5) * std::numbers::pi;
        speed -= 4 / std::pow(root, 3) * std::sin(root * height) * std::exp(-root * root * time);
    }
    return speed;
}

} // namespace

class ViscosityTest : public QObject
{
    Q_OBJECT

private slots:
    void aFilmStartsAsTheorySays_data()
    {
        QTest::addColumn<double>("floor");
        QTest::addColumn<double>("thickness");
        QTest::addColumn<bool>("isThin");
        if (isLongRun())
            QTest::newRow("on the tank's floor") << 0.0 << 0.16 << false;
        QTest::newRow("on a solid, off the grid's lines") << 0.023 << 0.163 << false;
        if (isLongRun())
            QTest::newRow("on a thin wall") << 0.0285 << 0.158 << true;
    }

    void aFilmStartsAsTheorySays()
    {
        QFETCH(double, floor);
        QFETCH(double, thickness);
        QFETCH(bool, isThin);
        const double viscosity = 0.1, pull = 0.5, top = pull * thickness * thickness / (2 * viscosity);
        SceneLists scene{.liquid = {slab({0, floor}, {2.4, floor + thickness})}};
        if (floor > 0)
            scene.obstacles = {slab({-1, isThin ? floor - 0.0005 : -1}, {3, floor})};
        for (int i = 1; i <= 4; ++i)
            scene.probes.append(
                probe("u" + QByteArray::number(i), "velocity", {1.2, floor + 0.23 * i * thickness, kCell}));
        TankRig rig(
            sized({2.4, 0.24, kSlice}, kCell, 0.008, liquidOf(viscosity, 0) + gravityOf({pull, 0, 0})),
            scene.text());
        double worst = 0;
        for (int turn = 0; turn < 4; ++turn) {
            rig.step(10);
            for (int i = 1; i <= 4; ++i) {
                const double exact = filmSpeed(0.23 * i, viscosity * rig.time() / (thickness * thickness));
                const double error = rig[QString("u%1_x_m_s").arg(i)] / top - exact;
                worst = std::abs(error) > std::abs(worst) ? error : worst;
            }
        }
        qInfo("%+.2f%% of the top speed, in %d iterations", 100 * worst, rig.simulation.viscousIterations());
        COMPARE_WITHIN(worst, 0, 0.02);
    }

    void aStripOfHoneyStretchesUnderItsWeight()
    {
        // A sheet resists stretching with four times its viscosity.
        const double viscosity = 5, length = 0.4;
        TankRig rig(sized({0.16, 0.48, kSlice}, kCell, 0.01, liquidOf(viscosity, 0)),
                    SceneLists{.liquid = {slab({0.04, 0.48 - length}, {0.12, 0.48})},
                               .probes = {probe("high", "velocity", {0.08, 0.4, kCell}),
                                          probe("low", "velocity", {0.08, 0.12, kCell}), kForceOnTank}}
                        .text());
        rig.step(12);
        const double exact = kGravity * (0.32 * 0.32 - 0.04 * 0.04) / (8 * viscosity);
        const double stretching = rig["high_y_m_s"] - rig["low_y_m_s"];
        qInfo("%.3f of its rate, and %.3f of its weight, in %d iterations", stretching / exact,
              -rig["tank_y_n"] / (rig.mass() * kGravity), rig.simulation.viscousIterations());
        COMPARE_RELATIVE(stretching, exact, 0.1);
        COMPARE_RELATIVE(rig["tank_y_n"], -rig.mass() * kGravity, 0.03);
    }

    void aSpinningBlobKeepsSpinning_data()
    {
        QTest::addColumn<double>("viscosity");
        QTest::newRow("oil") << 1e-3;
        QTest::newRow("pitch") << 1.0;
    }

    void aSpinningBlobKeepsSpinning()
    {
        SKIP_UNLESS_LONG();
        QFETCH(double, viscosity);
        const glm::dvec3 middle(16.2, 16.4, 0);
        TankRig rig(sized({0.32, 0.32, kSlice}, kCell, 0.02, liquidOf(viscosity, 2) + kWeightless),
                    SceneLists{.liquid = {rod(middle * kCell, 0.1)}}.text());
        rig.setVelocities(
            [&](const glm::dvec3& place) { return glm::cross({0, 0, 2 * kCell}, place - middle); });
        const auto spin = [&] {
            double sum = 0;
            for (const auto& [id, particle] : rig.particles())
                sum += glm::cross(particle.place - middle, particle.velocity).z;
            return sum;
        };
        const double before = spin();
        rig.runFor(std::numbers::pi);
        qInfo("%.3f of its angular momentum is left after a turn", spin() / before);
        COMPARE_RELATIVE(spin(), before, 0.05);
    }

    void aSpinningRodBearsCouettesTorque()
    {
        // A square acts as a circle of 1.08 times its half side.
        const double viscosity = 1, radius = 0.06, outer = 1.08 * 0.16, rate = glm::radians(30.0);
        TankRig rig(
            sized({0.32, 0.32, kSlice}, kCell, 0.01, liquidOf(viscosity, 0)),
            SceneLists{.liquid = {slab({0, 0}, {0.32, 0.32})},
                       .obstacles = {rod({0.162, 0.159}, radius, {kNamedIt, R"("spin": [0, 0, 30])"})},
                       .probes = {R"({"name": "it", "kind": "moment", "obstacle": "it"})"}}
                .text());
        rig.step(20);
        const double exact = -4000 * std::numbers::pi * viscosity * rate * kSlice /
                             (1 / (radius * radius) - 1 / (outer * outer));
        qInfo("%.3f of it", rig["it_z_n_m"] / exact);
        COMPARE_RELATIVE(rig["it_z_n_m"], exact, 0.05);
    }

    void aRodSettlesBetweenWallsAtFaxensSpeed_data()
    {
        QTest::addColumn<double>("density");
        QTest::addColumn<double>("viscosity");
        QTest::newRow("steel in pitch") << 7800.0 << 1.0;
        if (isLongRun())
            QTest::newRow("foam in syrup") << 20.0 << 0.1;
    }

    void aRodSettlesBetweenWallsAtFaxensSpeed()
    {
        QFETCH(double, density);
        QFETCH(double, viscosity);
        const double radius = 0.048, share = radius / 0.12;
        Curves curves = record(
            sized({0.24, 0.64, kSlice}, kCell, 0.01, liquidOf(viscosity, 0)),
            {.liquid = {slab({0, 0}, {0.24, 0.6})}, .bodies = {rod({0.12, 0.303}, radius, asBody(density))}},
            0.6);
        const double mobility = -std::log(share) - 0.9157 + 1.7244 * std::pow(share, 2) -
                                1.7302 * std::pow(share, 4) + 2.4056 * std::pow(share, 6) -
                                4.5913 * std::pow(share, 8);
        const double exact = (1 - density / 1000) * kGravity * radius * radius * mobility / (4 * viscosity);
        const Spread speed = spreadAfter(curves["it_y_m_s"], 0.3);
        const double travel = (curves["it_y_m"].y.back() - curves["it_y_m"].at(0.3)) / 0.3;
        qInfo("%.3f ± %.3f of it, and it travels at %.3f", speed.mean / exact, speed.rms / std::abs(exact),
              travel / exact);
        COMPARE_RELATIVE(speed.mean, exact, 0.1);
        COMPARE_RELATIVE(travel, exact, 0.1);
    }

    void anInletDrivesPoiseuillesFlow()
    {
        const double viscosity = 0.1, gap = 0.12, mean = 0.05;
        TankRig rig(sized({0.56, gap, kSlice}, kCell, 0.01,
                          liquidOf(viscosity, 0) + channelOf(mean * gap * kSlice, gap)),
                    SceneLists{.liquid = {slab({0, 0}, {0.56, gap})},
                               .probes = {probe("u", "velocity", {0.28, gap / 2, kCell}),
                                          probe("up", "pressure", {0.18, gap / 2, kCell}),
                                          probe("down", "pressure", {0.38, gap / 2, kCell})}}
                        .text());
        rig.runFor(0.6);
        const double drop = 0.2 * 12000 * viscosity * mean / (gap * gap);
        qInfo("%.3f of the speed and %.3f of the drop in pressure", rig["u_x_m_s"] / (1.5 * mean),
              (rig["up_pa"] - rig["down_pa"]) / drop);
        COMPARE_RELATIVE(rig["u_x_m_s"], 1.5 * mean, 0.03);
        COMPARE_RELATIVE(rig["up_pa"] - rig["down_pa"], drop, 0.03);
    }

    void stillHoneyStaysStill()
    {
        SKIP_UNLESS_LONG();
        TankRig rig(sized({0.4, 0.24, kSlice}, kCell, 0.01, liquidOf(1, 0)),
                    SceneLists{.liquid = {slab({0, 0}, {0.4, 0.163})},
                               .obstacles = {turnedSlab({0.3, 0.1}, {0.1, 0.4}, -25)},
                               .probes = {probe("floor", "pressure", {0.1, 0, kCell})}}
                        .text());
        rig.runFor(0.5);
        qInfo("RMS speed %.3f mm/s", 1000 * rig.rmsSpeed());
        QCOMPARE_LE(rig.rmsSpeed(), 0.002);
        QCOMPARE(rig["substeps"], 1);
        COMPARE_RELATIVE(rig["floor_pa"], 1000 * kGravity * 0.163, 0.01);
    }

    void theIterationsHardlyGrowWithTheGrid()
    {
        SKIP_UNLESS_LONG();
        std::vector<int> counts;
        for (const double cell : {0.02, 0.005}) {
            TankRig rig(sized({0.48, 0.32, 2 * cell}, cell, 0.004, liquidOf(1, 0)),
                        SceneLists{.liquid = {slab({0, 0}, {0.24, 0.24})}}.text());
            rig.step(4);
            counts.push_back(rig.simulation.viscousIterations());
        }
        qInfo("%d and %d", counts[0], counts[1]);
        QCOMPARE_LE(counts[1], 2 * counts[0]);
    }
};

MENISCUS_GPU_TEST(ViscosityTest)
#include "viscosity_test.moc"
