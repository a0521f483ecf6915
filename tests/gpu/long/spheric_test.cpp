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

    std::map<double, std::vector<Curves>> m_runs; ///< by the size of their cells

    /// A measure of one column, as the mean over the seeds. Software Vulkan has time for only one.
    double meanOf(const QString& column, const std::function<double(const Curve&)>& measure)
    {
        QFETCH_GLOBAL(double, cell);
        std::vector<Curves>& runs = m_runs[cell];
        while (runs.size() < (device().isSoftware() ? 1 : 3))
            runs.push_back(runExperiment(
                "spheric-dam-break", 6,
                {QString("grid.cell_size=%1").arg(cell), QString("random.seed=%1").arg(runs.size() + 1)}));
        double sum = 0;
        for (const Curves& run : runs)
            sum += measure(run[column]);
        return sum / double(runs.size());
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<double>("cell");
        QTest::newRow("2 cm") << 0.02;
        if (!device().isSoftware())
            QTest::newRow("1 cm") << 0.01;
    }

    void initTestCase() { SKIP_WITHOUT_MEASUREMENTS(); }

    void heightsFollowTheGauges_data()
    {
        QTest::addColumn<int>("gauge");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<double>("mark"); // m
        QTest::addColumn<double>("listed");
        QTest::newRow("H1") << 1 << 6.0 << 0.05 << 0.053;
        QTest::newRow("H2") << 2 << 6.0 << 0.04 << 0.043;
        QTest::newRow("H3") << 3 << 6.0 << 0.04 << 0.04;
        QTest::newRow("H4") << 4 << 6.0 << 0.04 << 0.04;
        QTest::newRow("H4 until the wave returns") << 4 << 2.5 << 0.015 << 0.015;
    }

    void heightsFollowTheGauges()
    {
        QFETCH(int, gauge);
        QFETCH(double, seconds);
        QFETCH(double, mark);
        QFETCH(double, listed);
        const double rms = meanOf(QString("H%1_m").arg(gauge), [&](const Curve& height) {
            return rmsError(height, measuredCurve(kHeights, gauge), seconds);
        });
        qInfo("RMS error %.4f m", rms);
        COMPARE_TO_MISSED_MARK(rms, mark, listed);
    }

    void theWaveHitsTheBoxOnTime()
    {
        const double arrival = meanOf("P1_pa", [](const Curve& pressure) { return pressure.reaches(1000); });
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
        const double load = meanOf(QString("P%1_pa").arg(gauge),
                                   [&](const Curve& pressure) { return integral(pressure, from, to); });
        qInfo("%.0f, %+.1f%%", load, 100 * (load / measured - 1));
        COMPARE_RELATIVE(load, measured, 0.15);
    }

    void thePeaksAreTheMeasuredOnes_data()
    {
        QTest::addColumn<int>("gauge");
        for (int gauge = 1; gauge <= 8; ++gauge)
            QTest::addRow("P%d", gauge) << gauge;
    }

    void thePeaksAreTheMeasuredOnes()
    {
        QFETCH_GLOBAL(double, cell);
        QFETCH(int, gauge);
        const double peak = meanOf(QString("P%1_pa").arg(gauge), highestOf);
        const double measured = highestOf(measuredCurve(kPressures, gauge));
        qInfo("%.0f Pa, measured %.0f", peak, measured);
        if (gauge == 4 || cell > 0.01)
            QSKIP("It has no mark.");
        if (gauge > 4)
            COMPARE_TO_MISSED_MARK(peak, 4000, 7000);
        else
            COMPARE_TO_MISSED_MARK(peak / measured - 1, 0.25, gauge == 3 ? 0.32 : 0.25);
    }
};

MENISCUS_GPU_TEST(SphericTest)
#include "spheric_test.moc"
