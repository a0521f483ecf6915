// The preset faltinsen-sloshing, against the measurements of Faltinsen et al. (2000).
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

using namespace meniscus::test;

class FaltinsenTest : public QObject
{
    Q_OBJECT

private slots:
    void theWaveAtTheWallIsTheMeasuredOne()
    {
        SKIP_WITHOUT_MEASUREMENTS();
        const double stillDepth = 0.6;
        const Curve depth = runExperiment("faltinsen-sloshing", 10)["depth_m"];
        const Curve elevation = measuredCurve("faltinsen_2000_sloshing_elevation.csv", 1);

        const double rms = rmsError(depth, elevation, 10, stillDepth);
        qInfo("RMS error %.4f m", rms);
        double worstDelay = 0;
        for (const double time : {2.57, 4.04, 7.71, 9.16}) {
            const Peak crest = highestBetween(depth, time - 0.6, time + 0.6);
            const double measured = highestBetween(elevation, time - 0.6, time + 0.6).value;
            qInfo("crest of %.2f s: at %.3f s, %.3f m high, %+.0f%%", time, crest.at,
                  crest.value - stillDepth, 100 * ((crest.value - stillDepth) / measured - 1));
            worstDelay = std::max(std::abs(crest.at - time), worstDelay);
        }
        QCOMPARE_LE(rms, 0.03);
        QCOMPARE_LE(worstDelay, 0.1);
    }
};

MENISCUS_GPU_TEST(FaltinsenTest)
#include "faltinsen_test.moc"
