// What must not matter to the water: the frame, the grid's lines and the step. Nor may energy come from
// nowhere.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/flume.h"
#include "tests/support/mesh_files.h"
#include "tests/support/test_device.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kStep = 1.0 / 120;

double energyOf(const TankRig& rig)
{
    return rig["kinetic_energy_j"] + rig["potential_energy_j"];
}

} // namespace

class InvarianceTest : public QObject
{
    Q_OBJECT

private slots:
    void stillSolidsGiveNoEnergyAndHoldNoSpeed_data() { addSeedsOfBothWalls(2); }

    void stillSolidsGiveNoEnergyAndHoldNoSpeed()
    {
        QFETCH(bool, isThin);
        Draw draw;
        const glm::dvec2 weir{draw(0.5, 0.6), draw(0.08, 0.16)};
        const glm::dvec2 ramp{draw(0.95, 1.05), 0};
        TankRig rig(sized({1.2, 0.6, 0.04}, 0.02, kStep),
                    SceneLists{.liquid = {slab({0, 0}, {0.4, 0.4})},
                               .obstacles = {slab({weir.x, -1}, weir + glm::dvec2(isThin ? 0.001 : 0.12, 0)),
                                             turnedSlab(ramp, {0.2, isThin ? 0.001 : 0.2}, draw(0, 90))}}
                        .text());
        const double start = energyOf(rig);
        auto before = rig.particles();
        double worst = 0;
        for (int span = 0; span < 12; ++span) {
            // Over a tenth of a second: how far each particle's speeds would take it, less how far it goes.
            std::map<uint, double> unspent;
            for (int i = 0; i < 12; ++i) {
                rig.step();
                QCOMPARE_LT(energyOf(rig), 1.005 * start);
                const auto after = rig.particles();
                for (const auto& [id, now] : after) {
                    const Particle& then = before.at(id);
                    unspent[id] += glm::length(now.velocity + then.velocity) / 2 * kStep -
                                   glm::distance(now.place, then.place) * 0.02;
                }
                before = after;
            }
            for (const auto& [id, distance] : unspent)
                worst = std::max(worst, distance / 0.1);
        }
        qInfo("at most %.2f m/s is not travelled", worst);
        QCOMPARE_LT(worst, 0.5 * std::sqrt(2 * 9.81 * 0.4));
    }

    void aCarriedVesselSloshesAsOneAtRest_data() { addSeedsOfBothWallsIfLong(1); }

    void aCarriedVesselSloshesAsOneAtRest()
    {
        QFETCH(bool, isThin);
        Draw draw;
        const glm::dvec3 corner{draw(0.04, 0.05), draw(0.04, 0.05), -0.03};
        const glm::dvec3 inside{0.24, 0.16, 0.08};
        const double speed = draw(0.2, 0.5);
        const double wall = isThin ? 0.001 : 0.03;
        const QByteArray vessel =
            objBox(corner - wall, corner + inside + wall) + objBox(corner, corner + inside, true);
        const auto slosh = [&](double carried) {
            const QString velocity = vectorField("velocity", {carried, 0, 0});
            const glm::dvec2 low(corner);
            Curve center = record(sized({0.86, 0.26, 0.02}, 0.01, kStep),
                                  {.liquid = {slab(low, low + glm::dvec2(0.24, 0.07), {velocity}),
                                              slab(low, low + glm::dvec2(0.12, 0.09), {velocity})},
                                   .obstacles = {meshOf(vessel, {velocity})}},
                                  1)["center_x_m"];
            for (size_t i = 0; i < center.x.size(); ++i)
                center.y[i] -= corner.x + inside.x / 2 + carried * center.x[i];
            return center;
        };
        const Curve atRest = slosh(0);
        const double error = rmsError(slosh(speed), atRest, 1) / -atRest.y.front();
        qInfo("they differ by %.1f%% of the swing", 100 * error);
        QCOMPARE_LT(error, 0.1);
    }

    void aSpinningDrumLeavesItsWaterAtRest_data() { addSeedsOfBothWallsIfLong(1); }

    void aSpinningDrumLeavesItsWaterAtRest()
    {
        QFETCH(bool, isThin);
        Draw draw;
        const glm::dvec2 center{draw(0.175, 0.185), draw(0.175, 0.185)};
        const double radius = draw(0.12, 0.14);
        const double spin = draw(240, 480);
        TankRig rig(
            sized({0.36, 0.36, 0.02}, 0.01, kStep),
            SceneLists{.liquid = {meshOf(objArc(center, 0, radius + (isThin ? 0.0005 : 0.01), 180, 360))},
                       .obstacles = {meshOf(objArc(center, radius, radius + (isThin ? 0.001 : 0.03), 0, 360),
                                            {vectorField("spin", {0, 0, spin})})}}
                .text());
        rig.runFor(1.5);
        const double share = rig.rmsSpeed() / (glm::radians(spin) * radius);
        qInfo("%.1f%% of the wall's speed", 100 * share);
        QCOMPARE_LT(share, 0.03);
    }

    void aJetKeepsItsSpeedRoundABend_data() { addSeedsOfBothWalls(1); }

    void aJetKeepsItsSpeedRoundABend()
    {
        QFETCH(bool, isThin);
        Draw draw;
        const glm::dvec2 center{draw(0.2, 0.21), draw(0.175, 0.185)};
        const double radius = draw(0.12, 0.14);
        const double speed = draw(1, 3);
        const double floor = center.y - radius;
        TankRig rig(
            sized({0.4, 0.36, 0.02}, 0.01, kStep, kWeightless),
            SceneLists{
                .obstacles = {meshOf(objArc(center, radius, radius + (isThin ? 0.001 : 0.03), -90, 90)),
                              slab({0, isThin ? floor - 0.001 : 0}, {center.x, floor})},
                .inflows = {slab({0, floor}, {0.03, floor + 0.03}, {vectorField("velocity", {speed, 0, 0})})},
                .drains = {slab({0, 0.15}, {0.06, 0.36})}}
                .text());
        rig.runFor(1.4 / speed);
        std::vector<double> speeds;
        for (const auto& [id, particle] : rig.particles())
            if (particle.place.x * 0.01 < center.x && particle.place.y * 0.01 > center.y)
                speeds.push_back(glm::length(particle.velocity));
        QCOMPARE_GT(speeds.size(), 300U);
        const double leaving = std::reduce(speeds.begin(), speeds.end()) / double(speeds.size());
        qInfo("%+.1f%%", 100 * (leaving / speed - 1));
        COMPARE_TO_MISSED_MARK(leaving / speed - 1, 0.03, isThin ? 0.05 : 0.03);
    }

    void aStandingWaveLastsAsLongAtAnEighthOfTheStep_data() { addSeeds(1); }

    void aStandingWaveLastsAsLongAtAnEighthOfTheStep()
    {
        SKIP_UNLESS_LONG();
        Draw draw;
        const double depth = draw(0.16, 0.2);
        const double tilt = draw(3, 5);
        const double period = periodOfWave(0.8, depth);
        const auto amplitudeLeft = [&](double step) {
            const Curve center = record(sized({0.4, 0.26, 0.04}, 0.02, step),
                                        {.liquid = {turnedSlab({0.2, depth - 0.5}, {2, 1}, tilt)}},
                                        10.5 * period)["center_x_m"];
            return (highestBetween(center, 9.5 * period, 11 * period).value - 0.2) / (center.y.front() - 0.2);
        };
        const double coarse = amplitudeLeft(kStep);
        const double fine = amplitudeLeft(kStep / (qEnvironmentVariableIsSet("MENISCUS_LONG") ? 8 : 4));
        qInfo("%.1f%% is left, and %.1f%% at the small step", 100 * coarse, 100 * fine);
        COMPARE_TO_MISSED_MARK(fine - coarse, 0.05, 0.16);
        COMPARE_WITHIN(coarse, 0.93, 0.09);
    }

    void aSmallWaveLastsWhereverTheSurfaceLiesInItsCell_data()
    {
        QTest::addColumn<double>("depth");
        for (int tenths = 0; tenths < 10; ++tenths)
            QTest::addRow("%d tenths", tenths) << 0.02 * (12 + 0.1 * tenths);
    }

    void aSmallWaveLastsWhereverTheSurfaceLiesInItsCell()
    {
        SKIP_UNLESS_LONG();
        QFETCH(double, depth);
        const double k = std::numbers::pi / 0.5;
        const double period = periodOfWave(1, depth);
        const double rate = 2 * std::numbers::pi / period;
        const double amplitude = 0.3 * 0.02;
        TankRig rig(sized({0.5, 0.32, 0.04}, 0.02, period / 50), pool({0.5, depth, 0.04}));
        rig.setVelocities([&](const glm::dvec3& cells) {
            const glm::dvec3 at = k * 0.02 * cells;
            return amplitude * rate / std::sinh(k * depth) *
                   glm::dvec3(-std::cosh(at.y) * std::sin(at.x), std::sinh(at.y) * std::cos(at.x), 0);
        });
        const Curve center = record(rig, 11 * period)["center_x_m"];
        const std::complex<double> left =
            harmonicOf(center, period, 1) / harmonicOf(center, period, 1, period);
        const double slip = std::arg(left) / (20 * std::numbers::pi);
        qInfo("%+.1f%% in height, and %.2f%% in period", 100 * (std::abs(left) - 1), 100 * std::abs(slip));
        COMPARE_WITHIN(slip, 0, 0.01);
        COMPARE_WITHIN(std::abs(left), 1, 0.05);
    }

    void aThrownBlobFollowsItsParabola_data() { addSeeds(2); }

    void aThrownBlobFollowsItsParabola()
    {
        Draw draw;
        const glm::dvec3 velocity{draw(0.5, 1.5), draw(2.3, 3), 0};
        TankRig rig(
            sized({1.2, 1.2, 0.04}, 0.02, draw(0.004, 0.02)),
            SceneLists{.liquid = {rod({0.15, 0.6}, draw(0.04, 0.1), {vectorField("velocity", velocity)})}}
                .text());
        const glm::dvec2 start(rig["center_x_m"], rig["center_y_m"]);
        const double energy = energyOf(rig);
        rig.runFor(0.6);
        const double t = rig.time();
        COMPARE_WITHIN(rig["center_x_m"], start.x + velocity.x * t, 0.001);
        COMPARE_WITHIN(rig["center_y_m"], start.y + velocity.y * t - 9.81 * t * t / 2, 0.001);
        COMPARE_RELATIVE(energyOf(rig), energy, 0.001);
    }

    /// Two sheets slide through each other within one layer of cells, so the grid sees no motion.
    void theBlendKeepsItsTwoEnds()
    {
        const auto speedLeft = [](double blend) {
            TankRig rig(
                sized({0.32, 0.32, 0.08}, 0.04, 0.002,
                      kWeightless + QString(R"(, "transfer.flip_blend": %1)").arg(blend)),
                SceneLists{
                    .liquid = {box({0, 0.12, 0}, {1, 0.13, 1}, {vectorField("velocity", {0.1, 0, 0})}),
                               box({0, 0.13, 0}, {1, 0.14, 1}, {vectorField("velocity", {-0.1, 0, 0})})}}
                    .text());
            rig.step(3);
            return rig.rmsSpeed() / 0.1;
        };
        QCOMPARE_GT(speedLeft(1), 0.95);
        QCOMPARE_LT(speedLeft(0), 0.3);
    }
};

MENISCUS_GPU_TEST(InvarianceTest)
#include "invariance_test.moc"
