// Waves, reflections and responses, found in records that are made from linear theory.
#include "core/angles.h"
#include "core/run/run_analysis.h"
#include "core/run/run_columns.h"
#include "core/signals/reflection.h"
#include "core/signals/spectrum.h"
#include "core/signals/wave_statistics.h"
#include "core/study/study_charts.h"
#include "core/study/wave_response.h"
#include "tests/core/toy_type.h"
#include "tests/support/checks.h"
#include "tests/support/messages_and_files.h"
#include "tests/support/study_files.h"

#include <QRandomGenerator>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kDepth = 0.5;
constexpr double kGravity = 9.81;

using Curve = std::function<double(double)>;

QList<QPointF> recordOf(const Curve& curve, double seconds, double rate = 50)
{
    QList<QPointF> points;
    for (int step = 0; step <= seconds * rate; ++step)
        points.append({step / rate, curve(step / rate)});
    return points;
}

/// A wave towards +x, and the share of it that comes back. It is given by its length, so that nothing has to
/// solve the dispersion relation.
struct Train
{
    double length = 0;
    double amplitude = 0;
    double reflection = 0;
    double phase = 0;
    double k = kFullTurn / length;
    double omega = std::sqrt(kGravity * k * std::tanh(k * kDepth));

    double period() const { return kFullTurn / omega; }
    double at(double x, double t) const
    {
        return amplitude * (std::cos(k * x - omega * t + phase) +
                            reflection * std::cos(k * x + omega * t + 3 * phase + 1));
    }
};

std::vector<GaugeRecord> gaugesIn(const std::vector<Train>& trains, const std::vector<double>& places,
                                  double seconds)
{
    std::vector<GaugeRecord> gauges;
    for (const double x : places) {
        const auto surface = [&](double t) {
            double sum = 0;
            for (const Train& train : trains)
                sum += train.at(x, t);
            return sum;
        };
        gauges.push_back({"g", {x, kDepth, kGravity}, recordOf(surface, seconds, 20)});
    }
    return gauges;
}

QByteArray metricsOf(const QByteArray& keys, const std::vector<Curve>& curves, double seconds)
{
    QByteArray csv = "step,time_s," + keys + '\n';
    for (int step = 0; step <= 50 * seconds; ++step) {
        csv += QByteArray::number(step) + ',' + QByteArray::number(step / 50.0);
        for (const Curve& curve : curves)
            csv += ',' + QByteArray::number(curve(step / 50.0), 'g', 17);
        csv += '\n';
    }
    return csv;
}

} // namespace

class WaveAnalysisTest : public QObject
{
    Q_OBJECT

private slots:
    void wavesAreCountedAndRankedByHeight()
    {
        // Whole sines of these heights and periods, with a small one before and after.
        const std::vector<std::pair<double, double>> waves{{1, 1},   {2, 1}, {6, 2},   {1, 1},
                                                           {4, 1.6}, {3, 1}, {2, 1.4}, {1, 1}};
        const auto surface = [&](double t) {
            for (const auto& [height, period] : waves) {
                if (t < period)
                    return 7 + height / 2 * std::sin(kFullTurn * t / period);
                t -= period;
            }
            return 7.0;
        };
        const QList<QPointF> points = recordOf(surface, 10, 100);
        const WaveStatistics found = waveStatisticsOf(points);
        QCOMPARE(found.count, 6);
        COMPARE_WITHIN(found.meanHeight, 3, 1e-3);
        COMPARE_WITHIN(found.significantHeight, 5, 1e-3);
        COMPARE_WITHIN(found.highestHeight, 6, 1e-3);
        COMPARE_WITHIN(found.meanPeriod, 8.0 / 6, 1e-3);
        COMPARE_WITHIN(found.significantPeriod, 1.8, 1e-3);
        COMPARE_WITHIN(found.highestPeriod, 2, 1e-3);
    }

    void ripplesSplitNoWaveAndStillWaterHasNone()
    {
        const QList<QPointF> rippled = recordOf(
            [](double t) { return std::cos(kFullTurn * t / 1.3) + 0.05 * std::sin(300 * t); }, 13, 500);
        const WaveStatistics found = waveStatisticsOf(rippled);
        QCOMPARE(found.count, 9);
        COMPARE_RELATIVE(found.peakPeriod, 1.3, 1e-3);
        COMPARE_RELATIVE(found.hm0, 4 * std::sqrt(0.5), 0.003);
        const QList<QPointF> still = recordOf([](double) { return 0.3; }, 1);
        QCOMPARE(waveStatisticsOf(still).count, 0);
        QVERIFY(std::isnan(waveStatisticsOf(still).peakPeriod) && std::isnan(waveStatisticsOf({}).hm0));
    }

    void aJonswapSeaHasItsPeakPeriodAndRayleighsHeights()
    {
        constexpr double kPeak = 1 / 1.2;
        QRandomGenerator random(3);
        std::vector<std::array<double, 3>> sines;
        double variance = 0;
        for (int i = 0; i < 400; ++i) {
            const double share = 0.5 + (i + random.generateDouble()) / 200; // of the peak's frequency
            const double width = share < 1 ? 0.07 : 0.09;
            const double energy = std::pow(share, -5) * std::exp(-1.25 * std::pow(share, -4)) *
                                  std::pow(3.3, std::exp(-std::pow((share - 1) / width, 2) / 2));
            sines.push_back(
                {std::sqrt(2 * energy), kFullTurn * kPeak * share, kFullTurn * random.generateDouble()});
            variance += energy;
        }
        const auto surface = [&](double t) {
            double sum = 0;
            for (const auto& [amplitude, omega, phase] : sines)
                sum += amplitude * std::cos(omega * t + phase);
            return sum;
        };
        const QList<QPointF> points = recordOf(surface, 1200, 10); // a thousand waves
        const WaveStatistics found = waveStatisticsOf(points);
        COMPARE_RELATIVE(found.peakPeriod, 1.2, 0.03);
        COMPARE_RELATIVE(found.hm0, 4 * std::sqrt(variance), 0.05);
        // Goda's ratios for such a sea.
        COMPARE_RELATIVE(found.significantHeight, 0.95 * found.hm0, 0.05);
        COMPARE_RELATIVE(found.significantHeight, 1.6 * found.meanHeight, 0.06);
    }

    void aShortRecordOfRegularWavesGivesTheirReflection()
    {
        for (const double reflection : {0.0, 0.03, 0.4, 1.0}) {
            const Train train{2, 0.02, reflection};
            const Reflection found = separateWaves(gaugesIn({train}, {3, 3.2, 3.5}, 5.3 * train.period()));
            QCOMPARE(found.note, "");
            COMPARE_RELATIVE(found.peakPeriod, train.period(), 0.005);
            COMPARE_RELATIVE(found.firstHarmonic.incident, 0.04, 0.015);
            COMPARE_WITHIN(found.firstHarmonic.coefficient(), reflection, 0.003);
            COMPARE_RELATIVE(found.hm0.incident, 4 * 0.02 * std::sqrt(0.5), 0.015);
        }
    }

    void eachFrequencyHasItsOwnReflection()
    {
        const Train slow{4, 0.02, 0.5, 1}, quick{0.8, 0.01, 0.1, 2};
        const Reflection found = separateWaves(gaugesIn({slow, quick}, {1, 1.2, 1.5, 2.1}, 40));
        for (const Train& train : {slow, quick}) {
            const auto index = qsizetype(std::round(1 / train.period() / found.incident[1].x()));
            COMPARE_RELATIVE(found.incident[index].y(), train.amplitude, 0.01);
            COMPARE_RELATIVE(found.reflected[index].y(), train.reflection * train.amplitude, 0.01);
        }
        COMPARE_RELATIVE(found.firstHarmonic.coefficient(), 0.5, 0.01);
        COMPARE_RELATIVE(found.hm0.coefficient(), std::hypot(0.01, 0.001) / std::hypot(0.02, 0.01), 0.01);
    }

    void whatCannotBeSeparatedGetsAReasonAndNoFigure()
    {
        const auto noteOf = [](const std::vector<GaugeRecord>& gauges) {
            const Reflection found = separateWaves(gauges);
            return std::isnan(found.hm0.incident) && std::isnan(found.firstHarmonic.reflected) ? found.note
                                                                                               : QString();
        };
        const Train train{2, 0.02, 0.3};
        VERIFY_CONTAINS(noteOf(gaugesIn({train}, {1, 2, 3}, 20)),
                        "Put gauges 0.2 m and 0.5 m from the first");
        VERIFY_CONTAINS(noteOf(gaugesIn({train}, {1, 1, 1}, 20)), "resolves only 0%");
        VERIFY_CONTAINS(noteOf(gaugesIn({train}, {1, 1.2, 1.5}, 2)), "fewer than three waves");
        VERIFY_CONTAINS(noteOf(gaugesIn({}, {1, 1.2, 1.5}, 20)), "fewer than three waves");
        std::vector<GaugeRecord> gauges = gaugesIn({train}, {1, 1.2, 1.5}, 20);
        gauges[1].elevations = gaugesIn({}, {0}, 20)[0].elevations;
        VERIFY_CONTAINS(separateWaves(gauges).note, "unexplained");
        gauges[1].gauge.depth = 0.3;
        VERIFY_CONTAINS(noteOf(gauges), "from 0.3 to 0.5 m deep");
    }

    void aRunsFilesLeaveOutTheTimeBeforeFrom()
    {
        const Train train{2, 0.02, 0.25};
        std::vector<Metric> metrics{{"volume", "Volume", "m³"}, {"ramp_n", "Ramp", "N", false, "Tension"}};
        std::vector<Curve> curves{[](double) { return 1; }, [](double t) { return t; }};
        for (const auto& [key, x] : {std::pair("d", 1.9), {"a", 1.0}, {"b", 1.2}, {"c", 1.5}}) {
            metrics.push_back({key, key, "m", false, "Elevation", WaveGauge{x, kDepth, kGravity}});
            curves.emplace_back([=](double t) { return t < 4 ? 1 : train.at(x, t); });
        }
        const StudyFiles files;
        files.put("metrics.csv", metricsOf("volume,ramp_n,d,a,b,c", curves, 24));
        RunAnalysis(files.path(), metrics, 4).write(files.path());

        // The deviation of the 1,001 rows, 0.02 apart, is 0.02·√((1001² − 1) / 12).
        const RunColumns statistics = readRunColumns(files.path("statistics.csv"));
        QCOMPARE(statistics.keys.join(' '), "column mean min max std");
        QCOMPARE(statistics.of("mean").size(), 5U);
        for (const auto& [key, figure] :
             {std::pair("mean", 14.0), {"min", 4}, {"max", 24}, {"std", 0.02 * std::sqrt(83'500)}})
            COMPARE_WITHIN(statistics.of(key).at(0), figure, 1e-9);
        const double amplitude = 0.02 * std::abs(1.0 + std::polar(0.25, 2 * train.k + 1)); // at x = 1
        const RunColumns waves = readRunColumns(files.path("wave-statistics.csv"));
        COMPARE_RELATIVE(waves.of("mean_height").at(2), 2 * amplitude, 0.002);
        COMPARE_RELATIVE(waves.of("mean_period_s").at(2), train.period(), 0.001);
        const RunColumns spectra = readRunColumns(files.path("spectra.csv"));
        const auto peak = std::ranges::max_element(spectra.of("a"));
        COMPARE_RELATIVE(*peak, amplitude, 0.01);
        COMPARE_RELATIVE(spectra.of("frequency_hz").at(peak - spectra.of("a").begin()), 1 / train.period(),
                         0.01);

        const QByteArray rows = contentOf(files.path("reflection.csv"));
        QVERIFY(rows.contains("\na b c,") && rows.contains("\nb c d,") && rows.contains("\na b c d,"));
        const RunColumns reflections = readRunColumns(files.path("reflection.csv"));
        for (const double reflection : reflections.of("reflection"))
            COMPARE_WITHIN(reflection, 0.25, 0.002);
        const RunColumns trains = readRunColumns(files.path("reflection-spectra.csv"));
        double highest = 0;
        for (const double reflected : trains.of("reflected_m"))
            highest = std::fmax(highest, reflected);
        COMPARE_RELATIVE(highest, 0.005, 0.01);
    }

    void aResponseIsTheFirstHarmonicOverTheWavesAmplitude()
    {
        SimulationType type = toyType();
        std::ranges::find(type.knobs, "toy.weight", &Knob::key)->unit = "s";
        type.regularWave = [](const Preset& preset) {
            return RegularWave{std::get<double>(preset.knobs["toy.weight"]), 0.05};
        };
        // A damped oscillator's, with a start, a drift and a second harmonic to see through.
        const auto gain = [](double period) {
            return 1 / std::hypot(1 - std::pow(1 / period, 2), 0.3 / period);
        };
        const StudyFiles files;
        QByteArray summary = "run,status,toy.count,toy.weight,step_ms,buoy_y_m,buoy_y_m_mean,buoy_y_m_max\n";
        const std::array periods{0.7, 1.1, 1.9};
        for (const double period : periods) {
            const QByteArray name = QByteArray::number(period);
            summary += name + ",finished,3," + name + ",1,0,0,0\n";
            files.put(name + "/preset.json",
                      R"({"simulation": "toy", "knobs": {"toy.weight": )" + name + "}}");
            const auto heave = [&](double t) {
                const double phase = kFullTurn * t / period;
                return t < 3 ? 0
                             : 0.4 + 0.01 * t +
                                   0.05 * gain(period) * (std::sin(phase + 1) + 0.1 * std::sin(2 * phase));
            };
            files.put(name + "/metrics.csv", metricsOf("buoy_y_m", {heave}, 14));
        }
        files.put("summary.csv", summary);
        files.put("sweep.json", R"({"from_s": 3})");

        const StudyTable table = readStudy(files.path(), {&type});
        QCOMPARE(table.columns.back().title(), "Buoy y, max (m)");
        const Chart chart =
            resultChart(table, 3, table.period, Statistic::Response, Interval{table.from, INFINITY});
        QCOMPARE(chart.x.column + ' ' + chart.y.unit, "toy.weight m/m");
        files.put("response.csv", formatResponses(table));
        const RunColumns file = readRunColumns(files.path("response.csv"));
        QCOMPARE(file.keys.join(' '), "run toy.count toy.weight wave_period_s wave_amplitude_m buoy_y_m_rao");
        for (qsizetype i = 0; i < std::ssize(periods); ++i) {
            COMPARE_RELATIVE(chart.series.at(0).points.at(i).y(), gain(periods[i]), 0.002);
            COMPARE_RELATIVE(file.of("buoy_y_m_rao").at(i), gain(periods[i]), 0.002);
        }
        QCOMPARE(resultChart(table, 3, table.period, Statistic::Response, Interval{13, 14})
                     .series.at(0)
                     .points.size(),
                 1);
    }
};

QTEST_GUILESS_MAIN(WaveAnalysisTest)
#include "wave_analysis_test.moc"
