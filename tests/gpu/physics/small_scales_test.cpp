// What is finer than a cell or faster than a step.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/messages_and_files.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

class SmallScalesTest : public QObject
{
    Q_OBJECT

private slots:
    void aSwayAsFastAsTheStepIsFollowed_data() { addSeeds(2); }

    /// A row is the mean over its step, so over one and a half periods it keeps a third of half a period's.
    void aSwayAsFastAsTheStepIsFollowed()
    {
        const double frequency = Draw()(60, 200);
        const auto forceOver = [&](double periods, int steps) {
            TankRig rig(
                sized({0.4, 0.3, 0.1}, 0.05, periods / frequency / steps,
                      QString(R"(, "motion.sway": 1e-5, "motion.frequency": %1)").arg(frequency, 0, 'g', 17)),
                SceneLists{.liquid = {box({0, 0, 0}, {0.4, 0.2, 0.1})}, .probes = {kForceOnTank}}.text());
            const bool hasWarned = rig.simulation.takeWarnings().join(' ').contains("too far apart");
            double sum = 0;
            for (int step = 0; step < steps; ++step) {
                rig.step();
                sum += rig["tank_x_n"] / steps;
            }
            return std::pair(sum, hasWarned);
        };
        const auto [coarse, warnsOfCoarse] = forceOver(1.5, 1);
        const auto [fine, warnsOfFine] = forceOver(0.5, 20);
        COMPARE_RELATIVE(coarse, fine / 3, 0.02);
        QVERIFY(warnsOfCoarse && !warnsOfFine);
    }

    void aPartlyCoveredNozzleGivesWhatItsOpenAreaDoes_data() { addSeeds(4); }

    void aPartlyCoveredNozzleGivesWhatItsOpenAreaDoes()
    {
        Draw draw;
        const double low = draw(0.1, 0.12), high = draw(0.15, 0.17), speed = draw(0.5, 1);
        const SceneLists scene{
            .obstacles = {slab({0, 0.05}, {0.15, low}), slab({0, high}, {0.15, 0.22})},
            .inflows = {slab({0, 0.09}, {0.03, 0.18}, {vectorField("velocity", {speed, 0, 0})})}};
        const tank::Setup setup(tankPreset(sized({0.4, 0.3, 0.04}, 0.01, 0.01), scene.text()));
        tank::Rig rig(setup);
        double particles = 0;
        for (int substep = 0; substep < 100; ++substep) {
            for (const tank::NewParticle& particle : rig.advance(0.01, 1'000'000).arrivals) {
                QVERIFY(particle.place.y >= low && particle.place.y <= high);
                ++particles;
            }
        }
        COMPARE_RELATIVE(particles * 1e-6 / 8, (high - low) * 0.04 * speed, 0.02);
    }

    void waterShallowerThanACellHasItsWeight_data() { addSeeds(3); }

    void waterShallowerThanACellHasItsWeight()
    {
        Draw draw;
        const double depth = draw(0.005, 0.02);
        const double level = draw(0.1, 0.15);
        for (const double thickness : {0.0, 0.001, 1.0}) {
            const double floor = thickness > 0 ? level : 0;
            const SceneLists scene{
                .liquid = {slab({0, floor}, {1, floor + depth})},
                .obstacles = {thickness > 0 ? slab({-1, floor - thickness}, {2, floor}, {kNamedIt})
                                            : ball({0.3, 0.25, 0.1}, 0.04, {kNamedIt})},
                .probes = {kForceOnTank, kForceOnIt, probe("p", "pressure", {0.3, floor, 0.1})}};
            TankRig rig(sized({0.6, 0.3, 0.2}, 0.05, 0.01), scene.text());
            const Curves run = record(rig, 0.6);
            const double weight =
                -spreadAfter(run["tank_y_n"], 0.3).mean - spreadAfter(run["it_y_n"], 0.3).mean;
            COMPARE_RELATIVE(weight, 9.81 * rig.mass(), 0.03);
            COMPARE_WITHIN(rig.mass(), 1000 * depth * 0.6 * 0.2, 1000 * 0.05 / 100 * 0.6 * 0.2);
            COMPARE_WITHIN(spreadAfter(run["p_pa"], 0.3).mean, 9810 * depth, 9810 * 0.05 / 20);
        }
    }

    void theTankHasTheSizeThatWasAskedFor_data() { addSeeds(3); }

    void theTankHasTheSizeThatWasAskedFor()
    {
        Draw draw;
        const glm::dvec3 size{draw(0.29, 0.33), draw(0.23, 0.25), draw(0.03, 0.12)};
        TankRig still(sized(size, 0.02, 0.01),
                      SceneLists{.liquid = {box({0, 0, 0}, {1, 0.16, 1})},
                                 .probes = {kForceOnTank, probe("p", "pressure", {size.x, 0, size.z})}}
                          .text());
        still.runFor(0.3);
        QCOMPARE(still.simulation.takeWarnings(), QStringList());
        COMPARE_RELATIVE(still["volume_m3"], size.x * 0.16 * size.z, 0.002);
        COMPARE_RELATIVE(still["tank_y_n"], -9810 * size.x * 0.16 * size.z, 0.005);
        COMPARE_RELATIVE(still["p_pa"], 9810 * 0.16, 0.005);
        QCOMPARE_LT(still.rmsSpeed(), 0.002);

        const double whole = 0.02 * std::round(size.x / 0.02);
        COMPARE_WITHIN(periodOverTheory(size, size.x), periodOverTheory({whole, 0.24, 0.04}, whole), 0.005);

        TankRig thrown(
            sized(size, 0.02, 0.01, kWeightless),
            SceneLists{.liquid = {ball(size / 2.0, 0.004, {vectorField("velocity", {1, 1, 0})})}}.text());
        thrown.runFor(0.5);
        COMPARE_WITHIN(thrown["center_x_m"], size.x, 0.002);
        COMPARE_WITHIN(thrown["center_y_m"], size.y, 0.002);
    }

    void liquidThatWouldGetNoParticleNamesACellThatWouldDo()
    {
        for (const QString& liquid :
             {box({0, -1, 0}, {0.004, 2e-4, 0.004}), ball({0.002, 0.002, 0.002}, 1e-4)}) {
            const QString scene = SceneLists{.liquid = {liquid}}.text();
            VERIFY_CONTAINS(refusalOf([&] { TankRig(sized({0.4, 0.4, 0.4}, 0.2, 0.01), scene); }),
                            "scene.liquid[0]: is only 2e-04 m thick");
            QCOMPARE_GT(TankRig(sized({0.004, 0.004, 0.004}, 2e-4, 0.01), scene)["particles"], 0.0);
        }
    }
};

MENISCUS_GPU_TEST(SmallScalesTest)
#include "small_scales_test.moc"
