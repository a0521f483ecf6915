// The preset spheric-dam-break, against the measurements of Kleefsman et al. (2005).
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

using namespace meniscus::test;

class SphericTest : public QObject
{
    Q_OBJECT

    static constexpr auto kHeights = "spheric2_kleefsman_2005_heights.csv";
    static constexpr auto kPressures = "spheric2_kleefsman_2005_pressures.csv";

    QMap<QString, Curve> m_run;

    Curve pressure(int gauge) const { return m_run[QString("P%1_pa").arg(gauge)]; }

private slots:
    void initTestCase()
    {
        SKIP_WITHOUT_MEASUREMENTS();
        m_run = runExperiment("spheric-dam-break", 6);
        for (int gauge = 1; gauge <= 8; ++gauge) // these are not graded
            qInfo("peak of P%d: %.0f Pa, measured %.0f", gauge, highestBetween(pressure(gauge), 0, 6).value,
                  highestBetween(measuredCurve(kPressures, gauge), 0, 6).value);
    }

    void heightsFollowTheGauges_data()
    {
        QTest::addColumn<int>("gauge");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<double>("mark"); // m
        QTest::newRow("H1") << 1 << 6.0 << 0.05;
        QTest::newRow("H2") << 2 << 6.0 << 0.04;
        QTest::newRow("H3") << 3 << 6.0 << 0.04;
        QTest::newRow("H4") << 4 << 6.0 << 0.04;
        QTest::newRow("H4 until the wave returns") << 4 << 2.5 << 0.015;
    }

    void heightsFollowTheGauges()
    {
        QFETCH(int, gauge);
        QFETCH(double, seconds);
        QFETCH(double, mark);
        const double rms =
            rmsError(m_run[QString("H%1_m").arg(gauge)], measuredCurve(kHeights, gauge), seconds);
        qInfo("RMS error %.4f m", rms);
        QCOMPARE_LE(rms, mark);
    }

    void theWaveHitsTheBoxOnTime()
    {
        const double arrival = pressure(1).reaches(1000);
        qInfo("P1 passes 1 kPa at %.3f s", arrival);
        COMPARE_WITHIN(arrival, 0.394, 0.05);
    }

    void theLoadOnTheBoxIsTheMeasuredOne_data()
    {
        QTest::addColumn<int>("gauge");
        QTest::addColumn<double>("from");
        QTest::addColumn<double>("to");
        QTest::addColumn<double>("measured"); // Pa·s, which over one second is the mean in Pa
        QTest::newRow("impulse of P1") << 1 << 0.35 << 1.0 << 2884.0;
        QTest::newRow("impulse of P2") << 2 << 0.35 << 1.0 << 2508.0;
        QTest::newRow("mean of P1") << 1 << 1.5 << 2.5 << 2876.0;
        QTest::newRow("mean of P2") << 2 << 1.5 << 2.5 << 2375.0;
    }

    void theLoadOnTheBoxIsTheMeasuredOne()
    {
        QFETCH(int, gauge);
        QFETCH(double, from);
        QFETCH(double, to);
        QFETCH(double, measured);
        const double load = integral(pressure(gauge), from, to);
        qInfo("%.0f, %+.1f%%", load, 100 * (load / measured - 1));
        COMPARE_RELATIVE(load, measured, 0.15);
    }
};

MENISCUS_GPU_TEST(SphericTest)
#include "spheric_test.moc"
