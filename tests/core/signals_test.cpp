// Statistics, spectra and charts of curves whose formulas are known.
#include "core/angles.h"
#include "core/signals/curve_statistics.h"
#include "core/signals/signal_charts.h"
#include "core/signals/spectrum.h"

#include <QRandomGenerator>
#include <QTest>

#include <complex>

using namespace meniscus;

namespace {

/// For 20 s, in steps that become three times as long half way.
QList<QPointF> sampled(const std::function<double(double)>& curve)
{
    QList<QPointF> points;
    for (int tick = 0; tick <= 6000; tick += tick < 3000 ? 1 : 3)
        points.append({tick / 300.0, curve(tick / 300.0)});
    return points;
}

SignalChoice choiceOf(const std::vector<Metric>& metrics, const std::vector<std::vector<double>>& rows)
{
    SignalChoice choice{.metrics = metrics, .runs = {{"Now", metrics, {}}}};
    for (double seconds = 0; const std::vector<double>& row : rows)
        choice.runs[0].history.add(seconds++, row);
    return choice;
}

} // namespace

class SignalsTest : public QObject
{
    Q_OBJECT

private slots:
    void aNoisySineHasItsStatistics()
    {
        QRandomGenerator random(1);
        const QList<QPointF> points = sampled([&](double t) {
            return 3 + 0.5 * std::sin(kFullTurn * t / 1.25) + 0.1 * (random.generateDouble() - 0.5);
        });
        const CurveStatistics found = statisticsOf(points);
        QCOMPARE_LT(std::abs(found.mean - 3), 0.002);
        QCOMPARE_LT(std::abs(found.deviation - std::sqrt(0.25 / 2 + 0.01 / 12)), 0.002);
        QCOMPARE_LT(std::abs(found.period - 1.25), 0.003);
        QCOMPARE_LT(std::abs(found.highest - found.lowest - 1.1), 0.01);
    }

    void aMeanIsOverTimeAndNotOverSteps()
    {
        const QList<QPointF> ramp = sampled([](double t) { return t; });
        QCOMPARE_LT(std::abs(statisticsOf(ramp).mean - 10), 0.01);
        QVERIFY(std::isnan(statisticsOf(ramp).period));
        QVERIFY(std::isnan(statisticsOf({}).mean));
    }

    void aSpectrumHasEachSinesAmplitudeAtItsFrequency()
    {
        for (const double frequency : {0.5, 0.731, 1.9}) {
            const QList<QPointF> points = sampled([=](double t) {
                return 7 + 0.02 * std::sin(kFullTurn * frequency * t + 1) +
                       0.005 * std::cos(kFullTurn * 3 * frequency * t);
            });
            const QList<QPointF> spectrum = amplitudeSpectrum(points);
            for (const auto [at, amplitude] : {std::pair(frequency, 0.02), {3 * frequency, 0.005}}) {
                const QPointF peak =
                    std::ranges::max(pointsWithin(spectrum, Interval{at - 0.4, at + 0.4}), {}, &QPointF::y);
                QCOMPARE_LT(std::abs(peak.x() - at), 0.01);
                QCOMPARE_LT(std::abs(peak.y() / amplitude - 1), 0.02);
            }
        }
    }

    void aSpectrumIsTheWindowedSumAtEachFrequency()
    {
        const QList<QPointF> points{{0, 3}, {1, -1}, {2, 4}, {3, 1}, {4, -5}, {5, 0}, {6, -2}};
        const QList<QPointF> spectrum = amplitudeSpectrum(points);
        QCOMPARE(spectrum.back().x(), 0.5);
        for (const QPointF bin : spectrum) {
            std::complex<double> sum;
            for (const QPointF point : points)
                sum += point.y() * std::pow(std::sin(kFullTurn * (point.x() + 0.5) / 14), 2) *
                       std::polar(1.0, -kFullTurn * bin.x() * point.x());
            QCOMPARE_LT(std::abs(bin.y() - 2 * std::abs(sum) / 3.5), 1e-12);
        }
    }

    void theThinnedSpectrumOfALongRecordHasItsVariance()
    {
        constexpr double kStep = 0.02;
        QRandomGenerator random(7);
        QList<QPointF> points(100'000);
        for (int i = 0; QPointF& point : points)
            point = {kStep * i++, random.generateDouble()};
        const QList<QPointF> whole = amplitudeSpectrum(points), thinned = thinnedSpectrum(whole);
        QCOMPARE_LT(thinned.size(), whole.size() / 4);
        double variance = 0;
        for (qsizetype i = 1; i < thinned.size(); ++i)
            variance +=
                std::pow(thinned[i].y(), 2) * points.back().x() / 3 * (thinned[i].x() - thinned[i - 1].x());
        QCOMPARE_LT(std::abs(12 * variance - 1), 0.02);
    }

    void theThinnedSpectrumOfALongRecordHasThePeaksOfItsSines()
    {
        constexpr double kStep = 0.02;
        const QList<QPointF> sines{{3.1, 0.02}, {11.2345, 0.005}, {23.456, 0.001}};
        QRandomGenerator random(7);
        QList<QPointF> points(300'000);
        for (int i = 0; QPointF& point : points) {
            point = {kStep * i++, 1e-3 * random.generateDouble()};
            for (const QPointF sine : sines)
                point.ry() += sine.y() * std::sin(kFullTurn * sine.x() * point.x());
        }
        const QList<QPointF> thinned = thinnedSpectrum(amplitudeSpectrum(points));
        for (const QPointF sine : sines) {
            double peak = 0;
            for (const QPointF row : thinned)
                peak = std::abs(row.x() / sine.x() - 1) < 2e-4 ? std::max(peak, row.y()) : peak;
            QCOMPARE_LT(std::abs(peak / sine.y() - 1), 0.015);
        }
    }

    void signalsOfOneKindShareAPlot()
    {
        SignalChoice choice = choiceOf({{"a_m", "Probe a", "m", false, "Depth"},
                                        {"k", "Kinetic energy", "J"},
                                        {"b_m", "Probe b", "m", false, "Depth"},
                                        {"x", "Centre of mass, x", "m"},
                                        {"p", "Potential energy", "J"}},
                                       {{1, 2, 3, 4, 5}});
        const Chart chart = timeChart(choice);
        QStringList placed;
        for (const Chart::Series& series : chart.series)
            placed.append(series.name + " on " + chart.axisOf(series.plot).title());
        QCOMPARE(placed.join("; "),
                 "a on Depth (m); Kinetic energy on Energy (J); b on Depth (m); Centre of mass, x "
                 "on Centre of mass, x (m); Potential energy on Energy (J)");
        QCOMPARE(formatCsv(chart), "time_s,a_m,k,b_m,x,p\n0,1,2,3,4,5\n");
        choice.isApart = true;
        QCOMPARE(timeChart(choice).plotCount(), 5U);
    }

    void eachRunIsTaredByItsOwnMeanAndPlottedAgainstItsOwnX()
    {
        const std::vector<Metric> metrics{{"x", "X", "m"}, {"f", "F", "N"}};
        SignalChoice choice = choiceOf(metrics, {{0, 10}, {2, 12}, {1, 20}});
        choice.runs.push_back(choiceOf({metrics[1], metrics[0]}, {{5, 4}, {5, 4}, {9, 3}}).runs[0]);
        choice.tare = {0, 1};
        const Chart chart = crossChart(choice, Interval{1, 2});
        QCOMPARE(chart.series.at(0).points, (QList<QPointF>{{1, 1}, {0, 9}}));
        QCOMPARE(chart.series.at(1).points, (QList<QPointF>{{0, 0}, {-1, 4}}));

        choice.tare = {5, 8};
        QCOMPARE(timeChart(choice).series.back().points, (QList<QPointF>{{0, 0}, {1, 0}, {2, 4}}));
        QVERIFY(timeChart(choice).caption.contains("first value"));
    }
};

QTEST_APPLESS_MAIN(SignalsTest)
#include "signals_test.moc"
