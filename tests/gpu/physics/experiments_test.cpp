// The preset martin-moyce, against the measurements that it cites. The slower experiments are in ../long.
#include "tests/support/checks.h"
#include "tests/support/experiment.h"
#include "tests/support/test_device.h"

#include <numeric>

using namespace meniscus::test;

class ExperimentsTest : public QObject
{
    Q_OBJECT

private slots:
    void collapsingColumnFollowsMartinAndMoyce()
    {
        SKIP_WITHOUT_MEASUREMENTS();
        const double a = 0.05715;
        const double timeUnit = std::sqrt(a / (2 * 9.81));
        const Curve front = runExperiment("martin-moyce", 0.21)["front_m"];

        // The release could not be timed, so the records were shifted to pass Z = 1.44 at T = 1.19.
        const double shift = 1.19 - front.reaches(1.44 * a) / timeUnit;
        std::vector<double> errors;
        for (const auto& row : measuredData("martin_moyce_1952_n2_2_front.csv"))
            if (row[1] <= 4.11)
                errors.push_back(std::abs(front.at((row[0] - shift) * timeUnit) / (row[1] * a) - 1));
        const double rms = std::sqrt(std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0) /
                                     double(errors.size()));
        qInfo("RMS error %.1f%%, worst %.1f%%, shift %.2f", 100 * rms,
              100 * *std::ranges::max_element(errors), shift);
        QCOMPARE_LE(rms, 0.04);
        COMPARE_TO_MISSED_MARK(errors.front(), 0.08, 0.095);
        QCOMPARE_LE(*std::max_element(errors.begin() + 1, errors.end()), 0.08);
        COMPARE_WITHIN(front.y.front(), a, a / 16 / 8);
        COMPARE_WITHIN(shift, 0.2, 0.2);
    }
};

MENISCUS_GPU_TEST(ExperimentsTest)
#include "experiments_test.moc"
