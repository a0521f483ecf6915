// A long history against plain lists of the same numbers, and what is painted of it.
#include "core/profile/metric_history.h"
#include "core/profile/thinning.h"

#include <QPolygonF>
#include <QRandomGenerator>
#include <QTest>

#include <cmath>

using namespace meniscus;

namespace {

/// To the last bit, which == of points is not.
bool areSame(const QList<QPointF>& a, const QList<QPointF>& b)
{
    return std::ranges::equal(a, b, [](QPointF p, QPointF q) {
        return p.x() == q.x() && (p.y() == q.y() || (std::isnan(p.y()) && std::isnan(q.y())));
    });
}

} // namespace

class MetricHistoryTest : public QObject
{
    Q_OBJECT

private slots:
    void everyValueComesBackThroughCopiesCutsAndNewProbes()
    {
        QRandomGenerator random(1);
        MetricHistory history;
        std::vector<QList<QPointF>> plain(3);
        const auto add = [&](int from, int to) {
            for (int step = from; step < to; ++step) {
                std::vector<double> row{random.generateDouble(), step % 1000 == 999 ? NAN : 1e300,
                                        float(random.generateDouble()), double(step)};
                row.resize(plain.size());
                history.add(step / 8.0, row);
                for (size_t i = 0; i < row.size(); ++i)
                    plain[i].append({step / 8.0, row[i]});
            }
        };
        add(0, 120'001);
        history.rearrange({1, 0, 2, -1});
        plain = {plain[1], plain[0], plain[2], {}};
        add(120'001, 121'000);
        const MetricHistory ghost = history;
        const std::vector<QList<QPointF>> then = plain;
        for (const int last : {120'500, 119'807, 119'000}) {
            history.dropAfter(last / 8.0);
            for (QList<QPointF>& points : plain)
                points.removeIf([&](QPointF point) { return point.x() > last / 8.0; });
            add(last + 1, last + 700);
            for (size_t i = 0; i < plain.size(); ++i)
                QVERIFY(areSame(history.curve(i), plain[i]) && areSame(ghost.curve(i), then[i]));
        }
        QVERIFY(areSame(history.curve(2, Interval{10, 20}), plain[2].mid(79, 83)));
        QVERIFY(areSame(history.curve(3, Interval{10, 20}), plain[3].first(1)));
        QVERIFY(areSame(history.curve(2, Interval{1e6, 2e6}), plain[2].last(1)));
    }

    void anOutlineIsShortAndKeepsSpikesGapsAndEnds()
    {
        MetricHistory history;
        for (int i = 0; i < 1'000'000; ++i)
            history.add(i, {i == 777 ? -9 : i == 512'000 ? NAN : i == 512'001 ? 9 : std::sin(i)});
        const QList<QPointF> outline = history.outline(0, {});
        QCOMPARE_LE(outline.size(), 10'000);
        QVERIFY(outline.contains(QPointF(777, -9)) && outline.contains(QPointF(512'001, 9)));
        QCOMPARE(std::ranges::count_if(outline, [](QPointF point) { return std::isnan(point.y()); }), 1);
        QVERIFY(std::ranges::is_sorted(outline, {}, &QPointF::x));
        QCOMPARE(outline.back().x() - outline.front().x(), 999'999.0);

        const QList<QPointF> zoomed = history.outline(0, Interval{2000, 7000});
        QCOMPARE(pointsWithin(zoomed, Interval{2000, 7000}).size(), 5001U);
        QCOMPARE(zoomed.back().x() - zoomed.front().x(), 999'999.0);
    }

    void aPathOfManyRoundsIsPaintedInStretchesThatReachAsFar()
    {
        QList<QPointF> circle;
        for (int i = 0; i < 1'000'000; ++i)
            circle.append((i == 30'000 ? 2 : 1) * QPointF(std::cos(i / 10.0), std::sin(i / 10.0)));
        QCOMPARE(thinnedPath(circle.first(20'000), 300), QList<QList<QPointF>>{circle.first(20'000)});
        QPolygonF painted;
        for (const QList<QPointF>& stretch : thinnedPath(circle, 300))
            painted += stretch;
        QCOMPARE_LE(painted.size(), 100'000);
        QCOMPARE(painted.boundingRect(), QPolygonF(circle).boundingRect());
        QCOMPARE(painted.back(), circle.back());
    }
};

QTEST_APPLESS_MAIN(MetricHistoryTest)
#include "metric_history_test.moc"
