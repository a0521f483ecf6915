// The waves that a flume makes, against those that were asked for.
#include "core/angles.h"
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Sixteen cells and a third, so that the surface lies off the grid's lines.
constexpr double kDepth = 0.326;

/// From crest to trough, of the wave that has these harmonics.
double heightOf(const std::array<std::complex<double>, 3>& harmonics)
{
    std::vector<double> levels(360);
    for (size_t i = 0; i < levels.size(); ++i)
        for (size_t order = 1; order <= harmonics.size(); ++order)
            levels[i] += (harmonics[order - 1] * std::polar(1.0, kFullTurn * double(order * i) / 360)).real();
    return std::ranges::max(levels) - std::ranges::min(levels);
}

/// Of the band of ±10% in frequency that has the most energy, in a record's last 100 waves.
double peakPeriodOf(const Curve& sea, double period)
{
    constexpr int kWaves = 100;
    std::vector<double> energies(size_t(2) * kWaves);
    for (int cycles = 1; cycles < 2 * kWaves; ++cycles)
        energies[cycles] = std::norm(harmonicOf(sea, kWaves * period / cycles, cycles));
    Peak best{0, 0};
    for (int middle = kWaves / 2; middle < 3 * kWaves / 2; ++middle) {
        double sum = 0, moment = 0;
        for (int cycles = middle - middle / 10; cycles <= middle + middle / 10; ++cycles) {
            sum += energies[cycles];
            moment += energies[cycles] * cycles;
        }
        best = sum > best.value ? Peak{kWaves * period * sum / moment, sum} : best;
    }
    return best.at;
}

} // namespace

class WavesTest : public QObject
{
    Q_OBJECT

private slots:
    void regularWavesHaveTheirHeightAndKeepTheirShape_data()
    {
        QTest::addColumn<QString>("paddle");
        QTest::addColumn<double>("kh");
        for (const char* paddle : {"piston", "flap"})
            for (const double kh : {0.5, 1.0, 2.0, 3.0})
                QTest::addRow("%s %g", paddle, kh) << knob("waves.paddle", paddle) << kh;
    }

    void regularWavesHaveTheirHeightAndKeepTheirShape()
    {
        QFETCH(QString, paddle);
        QFETCH(double, kh);
        const double height = 0.04, length = kFullTurn * kDepth / kh, period = periodOfWave(length, kDepth);
        const double first = 1 + length / 2;
        const Flume flume{first + 3.5 * length, kDepth, kh > 2 ? 0.01 : 0.02, period / 50, 0.08};
        Curves curves = record(
            flume.knobs(wavesOf("regular", height, period) + paddle + knob("waves.beach", 2 * length)),
            flume.scene({first, first + length / 4, first + length, first + 1.25 * length}), 22 * period);
        const auto at = [&](int gauge, int order) {
            return harmonicOf(curves[QString("g%1_m").arg(gauge)], period / order, 5 * order);
        };
        const double bound = kh / kDepth * height * height / 16 * (3 - std::pow(std::tanh(kh), 2)) /
                             std::pow(std::tanh(kh), 3);
        double worstHeight = 0, worstShape = 0;
        for (int gauge = 0; gauge < 4; ++gauge) {
            worstHeight = std::max(
                worstHeight, std::abs(heightOf({at(gauge, 1), at(gauge, 2), at(gauge, 3)}) / height - 1));
            worstShape = std::max(worstShape, std::abs(std::abs(at(gauge, 2)) - bound) / height);
        }
        const Trains trains = trainsOf(at(2, 1), at(3, 1));
        qInfo("incident %+.1f%%, worst gauge %.1f%%, reflected %.1f%%, second harmonic off by %.1f%% of the "
              "height",
              100 * (trains.incident / height - 1), 100 * worstHeight,
              100 * trains.reflected / trains.incident, 100 * worstShape);
        COMPARE_TO_MISSED_MARK(worstHeight, 0.03, kh < 1 ? 0.043 : 0.03);
        QCOMPARE_LE(trains.reflected / trains.incident, 0.03);
        QCOMPARE_LE(worstShape, 0.02);
    }

    void aSeaHasItsHeightAndPeriod_data()
    {
        QTest::addColumn<QString>("knobs");
        for (int seed = 1; const char* paddle : {"piston", "flap", "piston"}) {
            QTest::addRow("%s %d", paddle, seed) << knob("waves.paddle", paddle) + knob("random.seed", seed);
            ++seed;
        }
    }

    void aSeaHasItsHeightAndPeriod()
    {
        QFETCH(QString, knobs);
        const double height = 0.05, period = 1.2;
        const Flume flume{6, kDepth, 0.02, 0.03, 0.1};
        const Curve sea =
            record(flume.knobs(wavesOf("jonswap", height, period) + knobs + knob("waves.beach", 3.5)),
                   flume.scene({2}), 105 * period)["g0_m"];
        const double hm0 = 4 * spreadAfter(sea, 5 * period).rms, peak = peakPeriodOf(sea, period);
        qInfo("Hm0 %+.1f%%, peak period %+.1f%%", 100 * (hm0 / height - 1), 100 * (peak / period - 1));
        COMPARE_RELATIVE(hm0, height, 0.05);
        COMPARE_RELATIVE(peak, period, 0.05);
    }

    void aSolitaryWaveHasItsHeightAndNoTail_data()
    {
        QTest::addColumn<QString>("paddle");
        QTest::addColumn<double>("share");
        for (const char* paddle : {"piston", "flap"})
            for (const double share : {0.1, 0.3, 0.5})
                QTest::addRow("%s %g", paddle, share) << knob("waves.paddle", paddle) << share;
    }

    void aSolitaryWaveHasItsHeightAndNoTail()
    {
        QFETCH(QString, paddle);
        QFETCH(double, share);
        const double height = share * kDepth, speed = std::sqrt(kGravity * (kDepth + height));
        const double span = 4 * kDepth * std::sqrt(4 * (1 + share) / (3 * share)) / speed;
        const Flume flume{16, kDepth, 0.02, 0.01, 0.3};
        const Curve wave = record(flume.knobs(wavesOf("solitary", height) + paddle), flume.scene({7}),
                                  span + 7 / speed + 2.2 * span)["g0_m"];
        const Peak crest = highestBetween(wave, 0, wave.x.back());
        double tail = 0;
        for (size_t i = 0; i < wave.x.size(); ++i)
            tail = wave.x[i] > crest.at + 0.8 * span ? std::max(tail, std::abs(wave.y[i])) : tail;
        qInfo("height %+.1f%%, tail %.1f%%", 100 * (crest.value / height - 1), 100 * tail / height);
        COMPARE_RELATIVE(crest.value, height, 0.03);
        QCOMPARE_LE(tail / height, 0.05);
    }

    void aGroupMeetsWhereAndWhenItIsAskedTo_data()
    {
        QTest::addColumn<QString>("paddle");
        QTest::addColumn<double>("height");
        for (const char* paddle : {"piston", "flap"})
            for (const double height : {0.05, 0.08, 0.1})
                QTest::addRow("%s %g", paddle, height) << knob("waves.paddle", paddle) << height;
    }

    void aGroupMeetsWhereAndWhenItIsAskedTo()
    {
        QFETCH(QString, paddle);
        QFETCH(double, height);
        const Flume flume{8, kDepth, 0.02, 0.01};
        const QString focus = knob("waves.focus_x", 3.5) + knob("waves.focus_time", 10);
        const Curve wave =
            record(flume.knobs(wavesOf("focused", height, 1.2) + paddle + focus + knob("waves.beach", 3.5)),
                   flume.scene({3.5}), 12)["g0_m"];
        const Peak crest = highestBetween(wave, 0, 12);
        qInfo("crest %+.1f%% at %.2f s", 100 * (crest.value / height - 1), crest.at);
        const bool breaks = height > 0.09;
        COMPARE_TO_MISSED_MARK(crest.value / height - 1, 0.1, breaks ? 0.25 : 0.1);
        QCOMPARE_LE(std::abs(crest.at - 10), 0.06);
    }

    void thePaddleTakesUpWhatAWallSendsBack_data()
    {
        QTest::addColumn<QString>("paddle");
        QTest::addColumn<double>("kh");
        QTest::addColumn<double>("waves"); // in the flume's length; at halves it would ring
        QTest::newRow("shallow") << knob("waves.paddle", "piston") << 0.6 << 1.55;
        QTest::newRow("piston") << knob("waves.paddle", "piston") << 1.2 << 2.3;
        QTest::newRow("flap") << knob("waves.paddle", "flap") << 2.0 << 3.1;
    }

    void thePaddleTakesUpWhatAWallSendsBack()
    {
        QFETCH(QString, paddle);
        QFETCH(double, kh);
        QFETCH(double, waves);
        const double height = 0.03, length = kFullTurn * kDepth / kh, period = periodOfWave(length, kDepth);
        const Flume flume{waves * length, kDepth, 0.02, period / 50, 0.1};
        Curves curves = record(flume.knobs(wavesOf("regular", height, period) + paddle),
                               flume.scene({0.8 * length, 1.05 * length}), 36 * period);
        double worst = 0;
        for (int end = 8; end <= 36; end += 2) {
            const Trains trains = trainsOf(harmonicOf(curves["g0_m"], period, 2, end * period),
                                           harmonicOf(curves["g1_m"], period, 2, end * period));
            worst = std::max(worst, std::abs(trains.incident / height - 1));
        }
        qInfo("the incident wave is off by up to %.1f%%", 100 * worst);
        QCOMPARE_LE(worst, 0.1);
    }

    void aBeachAtTheSideTakesUpWavesThatCrossTheTank()
    {
        const double length = 1, period = periodOfWave(length, kDepth);
        const QString plunger = box({-1, 0.24, 2.9}, {1, 0.6, 3.1},
                                    {R"("swing": [0, 0.012, 0])", numberField("frequency", 1 / period)});
        Curves curves =
            record(sized({0.04, 0.4, 6}, 0.02, period / 50, knob("waves.side_beach", 1.5 * length)),
                   {.liquid = {box({0, 0, 0}, {1, kDepth, 6})},
                    .obstacles = {plunger},
                    .probes = {probe("a", "elevation", {0.02, 0, 4}),
                               probe("b", "elevation", {0.02, 0, 4 + length / 4})}},
                   22 * period);
        const Trains trains =
            trainsOf(harmonicOf(curves["a_m"], period, 6), harmonicOf(curves["b_m"], period, 6));
        qInfo("of %.4f m, %.1f%% is reflected", trains.incident, 100 * trains.reflected / trains.incident);
        QCOMPARE_LE(trains.reflected / trains.incident, 0.03);
    }
};

MENISCUS_GPU_TEST(WavesTest)
#include "waves_test.moc"
