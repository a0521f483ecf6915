// A surge on a wall, against the measurements of Lobovský et al. (2014), on three grids and at three steps.
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

Curves surge(double cell, double step, double roughness)
{
    return record(sized({1.61, 0.6, 2 * cell}, cell, step, knob("physics.roughness", roughness)),
                  {.liquid = {slab({0, 0}, {0.6, 0.3})},
                   .probes = {probe("p", "pressure", {1.61, 0.015, cell}), kForceOnTank}},
                  1.02);
}

/// The RMS about a running mean of 30 ms.
double noiseOf(const Curve& pressure, double from, double to)
{
    double squares = 0;
    int count = 0;
    for (const double t : pressure.x) {
        if (t < from || t > to)
            continue;
        squares += std::pow(pressure.at(t) - integral(pressure, t - 0.015, t + 0.015) / 0.03, 2);
        ++count;
    }
    return std::sqrt(squares / count);
}

} // namespace

class WallSurgeTest : public QObject
{
    Q_OBJECT

private slots:
    void thePressureIsTheMeasuredOneAndSmooth_data()
    {
        QTest::addColumn<double>("cell");
        QTest::addColumn<double>("step");
        QTest::addColumn<double>("roughness");
        QTest::newRow("5 mm, 2 ms, with the law of a smooth wall") << 0.005 << 0.002 << 1e-6;
        for (const double cell : {0.01, 0.005, 0.0025})
            for (const double step : {0.002, 0.001, 0.0005})
                if (step == 0.002 || cell == 0.005 || qEnvironmentVariableIsSet("MENISCUS_LONG"))
                    QTest::addRow("%g mm, %g ms", 1000 * cell, 1000 * step) << cell << step << 0.0;
    }

    void thePressureIsTheMeasuredOneAndSmooth()
    {
        QFETCH(double, cell);
        QFETCH(double, step);
        QFETCH(double, roughness);
        const Curve pressure = surge(cell, step, roughness)["p_pa"];
        const Peak peak = highestBetween(pressure, 0, 0.55);
        qInfo("peak %.0f Pa at %.3f s, impulse %.1f Pa·s, noise %.0f Pa, %.0f Pa from 0.55 to 0.9 s",
              peak.value, peak.at, integral(pressure, 0, 0.7), noiseOf(pressure, 0.55, 1),
              integral(pressure, 0.55, 0.9) / 0.35);
        COMPARE_RELATIVE(peak.value, 5489, 0.12);
        QCOMPARE_LE(noiseOf(pressure, 0.55, 1), 100);
    }
};

MENISCUS_GPU_TEST(WallSurgeTest)
#include "wall_surge_test.moc"
