// A floating cylinder in regular waves, against the boundary-element code Capytaine.
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

#include <QProcess>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kRadius = 0.2;
constexpr double kDraught = 0.12;
constexpr double kWaterDepth = 0.5;

} // namespace

class HeaveResponseTest : public QObject
{
    Q_OBJECT

private slots:
    void itHeavesAsLinearTheorySays_data()
    {
        QTest::addColumn<double>("length");
        QTest::addColumn<bool>("isResonant");
        for (const double length : {1.0, 1.4, 2.0, 2.6, 3.4})
            QTest::addRow("%g m", length) << length << (length == 1.4);
    }

    void itHeavesAsLinearTheorySays()
    {
        QFETCH(double, length);
        QFETCH(bool, isResonant);
        const QString python = qEnvironmentVariable("MENISCUS_CAPYTAINE_PYTHON");
        if (python.isEmpty())
            QSKIP("Run it with scripts/test --long, which installs Capytaine.");
        const double period = periodOfWave(length, kWaterDepth), height = 0.024;
        QProcess theory;
        theory.start(python, {QString(MENISCUS_SOURCE_DIR) + "/tests/gpu/long/heave_response.py",
                              toText(kRadius), toText(kDraught), toText(kWaterDepth), toText(period)});
        QVERIFY(theory.waitForFinished(-1));
        QVERIFY2(theory.exitCode() == 0, theory.readAllStandardError());
        const double expected = theory.readAllStandardOutput().trimmed().split('\n').last().toDouble();

        // Waves that the body sends to the sides are taken up, as in open water.
        const glm::dvec3 size(3 + 1.5 * length, 0.64, 1.4 + 2 * std::min(length, 2.0));
        const glm::dvec3 keel(2, kWaterDepth - kDraught, size.z / 2);
        const QString knobs = wavesOf("regular", height, period) + knob("waves.beach", 1.5 * length) +
                              knob("waves.side_beach", size.z / 2 - 0.7);
        const QString cylinder =
            QString(R"({"shape": "cylinder", "name": "it", "density": 500, "free": ["y"], %1, %2, %3})")
                .arg(numberField("radius", kRadius), vectorField("from", keel),
                     vectorField("to", keel + glm::dvec3(0, 2 * kDraught, 0)));
        const Curve heave =
            record(sized(size, device().isSoftware() ? 0.04 : 0.02, period / 50, knobs),
                   {.liquid = {box({0, 0, 0}, {size.x, kWaterDepth, size.z})}, .bodies = {cylinder}},
                   16 * period)["it_y_m"];
        const double response = 2 * std::abs(harmonicOf(heave, period, 4)) / height;
        qInfo("at %.3f s: %.3f, and by theory %.3f", period, response, expected);
        if (isResonant) // where eddies at the keel's edge take some energy, which the theory leaves out
            QVERIFY(response > 1 && response < 1.1 * expected);
        else
            COMPARE_RELATIVE(response, expected, 0.1);
    }
};

MENISCUS_GPU_TEST(HeaveResponseTest)
#include "heave_response_test.moc"
