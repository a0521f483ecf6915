// A sphere that is let go: under water against theory, and at the surface against Kramer and others (2021).
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// When it is first highest again, by a parabola through three rows.
double firstPeriod(const Curve& heave)
{
    const size_t top = std::ranges::find(heave.x, highestBetween(heave, 0.5, 1.1).at) - heave.x.begin();
    const double before = heave.y[top - 1], after = heave.y[top + 1];
    return heave.x[top] +
           (heave.x[1] - heave.x[0]) / 2 * (before - after) / (before + after - 2 * heave.y[top]);
}

} // namespace

class SphereDecayTest : public QObject
{
    Q_OBJECT

private slots:
    void aSubmergedSphereStartsWithItsAddedMass()
    {
        for (const double density : {0.01, 0.5, 2.0, 8.0}) {
            TankRig rig(sized({0.64, 0.68, 0.64}, 0.01, 0.004),
                        SceneLists{.liquid = {box({0, 0, 0}, {0.64, 0.64, 0.64})},
                                   .bodies = {ball({0.323, 0.322, 0.321}, 0.06, asBody(1000 * density))}}
                            .text());
            rig.step(3);
            COMPARE_RELATIVE(rig["it_y_m_s"] / 0.012, 9.81 * (1 - density) / (density + 0.5), 0.05);
        }
    }

    void itsHeaveFadesAsMeasured_data()
    {
        QTest::addColumn<double>("drop");
        QTest::addColumn<int>("column");
        for (int column = 1; const double drop : {0.02916, 0.08918, 0.15006})
            QTest::addRow("%g m", drop) << drop << column++;
    }

    void itsHeaveFadesAsMeasured()
    {
        SKIP_WITHOUT_MEASUREMENTS();
        QFETCH(double, drop);
        QFETCH(int, column);
        Curve measured = measuredCurve("kramer_sphere_heave.csv", column);
        while (measured.y.back() == 0) { // the columns differ in length
            measured.x.pop_back();
            measured.y.pop_back();
        }
        for (double& height : measured.y)
            height *= drop;
        // Only the longest waves come back from the walls in time.
        const double cell = device().isSoftware() ? 0.03 : 0.015;
        const Curve heave = runExperiment(
            "sphere-decay", measured.x.back() + 0.01,
            {"tank.size=[6,1.26,6]", "scene.liquid.0.max=[6,0.9,6]", "grid.cell_size=" + toText(cell),
             "time.step=0.005", "scene.bodies.sphere.center=" + listText({3, 0.9 + drop, 3})})["sphere_y_m"];
        const double error = rmsError(heave, measured, measured.x.back(), 0.9) / drop;
        qInfo("RMS error %.3f of the drop; first period %.4f s, measured %.4f s", error, firstPeriod(heave),
              firstPeriod(measured));
        QCOMPARE_LE(error, 0.04);
        COMPARE_RELATIVE(firstPeriod(heave), firstPeriod(measured), 0.015);
    }
};

MENISCUS_GPU_TEST(SphereDecayTest)
#include "sphere_decay_test.moc"
