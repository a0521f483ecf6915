#include "core/profile/statistics.h"

#include <QTest>

using namespace meniscus;

namespace {

PassCosts costsOf(std::initializer_list<std::pair<const char*, double>> passes)
{
    PassCosts costs;
    for (const auto& [name, ms] : passes)
        costs.add({name, Processor::Gpu}, ms);
    return costs;
}

} // namespace

class TimelineTest : public QObject
{
    Q_OBJECT

private slots:
    void aPassThatStartsLateCostsNothingBefore()
    {
        Timeline timeline;
        timeline.add(1, {1, 3, costsOf({{"scatter", 2}})});
        timeline.add(2, {1, 9, costsOf({{"draw", 5}, {"scatter", 4}})});

        QCOMPARE(timeline.passes().size(), 2u);
        QCOMPARE(timeline.passes()[1].name, "draw");
        QCOMPARE(timeline.samples()[0].ms(1), 0.0);
        QCOMPARE(timeline.samples()[1].ms(0), 4.0);
        QCOMPARE_GE(timeline.samples()[1].seconds, timeline.samples()[0].seconds);

        const MeanCosts mean = meanCosts(timeline.samples(), 2);
        QCOMPARE(mean.totalMs, 6.0);
        QCOMPARE(mean.passMs, (std::vector{3.0, 2.5}));
    }

    void aRangeIncludesBothEnds()
    {
        Timeline timeline;
        for (int i = 0; i < 10; ++i)
            timeline.addAt(i, i, {1, 1});
        QCOMPARE(timeline.between(3, 6).size(), 4u);
        QCOMPARE(timeline.between(3, 6).front().step, 3);
        QVERIFY(timeline.between(20, 30).empty());
        QVERIFY(timeline.between(6, 3).empty());
    }

    void anHourKeepsItsLastTenMinutesAndItsSpikesInBoundedMemory()
    {
        Timeline timeline;
        const PassCosts costs = costsOf({{"solve", 1}});
        for (int i = 0; i < 3600 * 60; ++i) {
            timeline.addAt(i / 60.0, i, {1, i == 777 ? 500.0 : 2, costs});
            QVERIFY(timeline.samples().size() <= Timeline::kMaxSamples);
        }
        QCOMPARE(timeline.between(3000, 3600).size(), 600u * 60);
        QCOMPARE(std::ranges::max(timeline.samples(), {}, &Timeline::Sample::totalMs).step, 777);
        QVERIFY(std::ranges::is_sorted(timeline.samples(), {}, &Timeline::Sample::step));
        QCOMPARE_LT(timeline.samples().front().seconds, 1.0);
    }

    void thinningKeepsTheCostliestOfEachStretch()
    {
        Timeline timeline;
        for (int i = 0; i < 1000; ++i)
            timeline.addAt(i, i, {1, i % 100 == 37 ? 50.0 : 1});
        const auto kept = thinned(timeline.samples(), TimelineAxis::Step, 100);
        QCOMPARE(kept.size(), 10u);
        for (const Timeline::Sample& sample : kept)
            QCOMPARE(sample.step % 100, 37);
    }
};

QTEST_APPLESS_MAIN(TimelineTest)
#include "timeline_test.moc"
