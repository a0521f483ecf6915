// Open channels, against continuity, Bélanger's equation and the theory of critical flow.
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

#include <numbers>

using namespace meniscus;
using namespace meniscus::test;

namespace {

QString stream(double from, double to, double depth, double speed)
{
    return box({from, 0, 0}, {to, depth, 10}, {vectorField("velocity", {speed, 0, 0})});
}

double sequentDepth(double depth, double speed)
{
    return depth * (std::sqrt(1 + 8 * speed * speed / (kGravity * depth)) - 1) / 2;
}

} // namespace

class ChannelsTest : public QObject
{
    Q_OBJECT

private slots:
    void everySectionHasTheDischargeAndTheLevelIsHeld_data() { addSeeds(1); }

    void everySectionHasTheDischargeAndTheLevelIsHeld()
    {
        Draw draw;
        const double cell = 0.02, length = draw(1.8, 2), width = draw(0.2, 0.3), depth = draw(0.15, 0.25);
        const double bed = draw(0, 0.05), discharge = draw(0.2, 0.4) * depth * width;
        SceneLists scene{.liquid = {box({0, 0, 0}, {length, bed + depth, width})},
                         .obstacles = {slab({-1, -1}, {3, bed}), ball({0.8, bed, width / 2}, 0.07)},
                         .probes = {probe("level", "height", {length - 0.1, 0, width / 2})}};
        const std::array places{0.0, draw(0.1, 0.7), 0.8, draw(0.9, 1.7), length};
        for (size_t i = 0; i < places.size(); ++i)
            scene.probes.append(
                QString(R"({"name": "q%1", "kind": "discharge", %2, %3})")
                    .arg(i)
                    .arg(vectorField("min", {places[i], 0, 0}), vectorField("max", {places[i], 1, 1})));
        Curves curves =
            record(sized({length, 0.42, width}, cell, 0.02, channelOf(discharge, depth)), scene, 24);
        double worst = 0;
        for (size_t i = 0; i < places.size(); ++i)
            worst = std::max(
                worst, std::abs(spreadAfter(curves[QString("q%1_m3_s").arg(i)], 14).mean / discharge - 1));
        const double off = (spreadAfter(curves["level_m"], 14).mean - depth) / cell;
        qInfo("discharge within %.2f%%, level off by %+.3f cells", 100 * worst, off);
        QCOMPARE_LE(worst, 0.01);
        COMPARE_WITHIN(off, 0, 0.25);
    }

    void aHydrographFillsAClosedChannel()
    {
        const Flume flume{1.2, 0.1, 0.02, 0.02, 0.3};
        const QString table = tableFile("discharge_m3_s", 8, 0.25, [](double t) {
            return std::vector{0.002 * std::pow(std::sin(std::numbers::pi * t / 8), 2)};
        });
        TankRig rig(flume.knobs(knob("boundary.near_end", "inlet") + knob("inlet.file", table)),
                    flume.scene().text());
        const double before = rig["volume_m3"];
        rig.runFor(9);
        COMPARE_RELATIVE(rig["entered_m3"], 0.008, 0.005);
        COMPARE_RELATIVE(rig["volume_m3"] - before, 0.008, 0.01);
    }

    void aJumpHasBelangersDepths_data()
    {
        QTest::addColumn<double>("froude");
        for (const double froude : {2.0, 2.5, 3.5})
            QTest::addRow("%g", froude) << froude;
    }

    void aJumpHasBelangersDepths()
    {
        QFETCH(double, froude);
        const double depth = 0.06, speed = froude * std::sqrt(kGravity * depth),
                     held = sequentDepth(depth, speed);
        const Flume flume{7, held, 0.02, 0.02, 0.3};
        Curves curves =
            record(flume.knobs(channelOf(speed * depth * flume.width(), held)),
                   {.liquid = {stream(0, 2.5, depth, speed), stream(2.5, 7, held, speed * depth / held)},
                    .probes = {probe("before", "height", {0.1, 0, 0}), probe("after", "height", {6, 0, 0})}},
                   20);
        // No friction holds it in place, so it is judged in its own frame.
        const double before = spreadAfter(curves["before_m"], 6).mean,
                     after = spreadAfter(curves["after_m"], 6).mean;
        const Curve& volume = curves["volume_m3"];
        const double drift = (volume.at(6) - volume.y.back()) / 14 / (flume.width() * (after - before));
        const double expected = sequentDepth(before, speed * depth / before - drift);
        qInfo("it drifts at %+.3f m/s, and is %+.1f%% off", drift, 100 * (after / expected - 1));
        COMPARE_TO_MISSED_MARK(after / expected - 1, 0.05, froude > 3 ? 0.065 : 0.05);
    }

    void aWeirPassesTheCriticalFlow()
    {
        Curves curves = runExperiment("weir", 10);
        const double flow = spreadAfter(curves["crest_m3_s"], 6).mean / 0.08;
        const double depth = spreadAfter(curves["upstream_m"], 6).mean;
        const double head = depth - 0.2 + std::pow(flow / depth, 2) / (2 * kGravity);
        const double coefficient = flow / (std::sqrt(kGravity) * std::pow(2 * head / 3, 1.5));
        qInfo("at %.1f cells of head, it passes %.3f of that", head / 0.02, coefficient);
        COMPARE_RELATIVE(flow, 0.0122 / 0.08, 0.01);
        COMPARE_WITHIN(coefficient, 1, 0.05);
    }

    void aChannelRunsForAnHourAndKeepsItsWater()
    {
        const Flume flume{10, 2.1, 0.4, 0.2, 1};
        TankRig rig(flume.knobs(channelOf(flume.depth * flume.width(), flume.depth)), flume.scene().text());
        const double particles = rig["particles"], each = std::pow(flume.cell, 3) / 8;
        const Curve early = record(rig, 300)["particles"];
        const auto memory = device().allocatedBytes();
        const Curve late = record(rig, 3600)["particles"];
        qInfo("%.0f particles after minutes, and %.0f after an hour", spreadAfter(early, 100).mean,
              spreadAfter(late, 3400).mean);
        COMPARE_RELATIVE(spreadAfter(late, 3400).mean, spreadAfter(early, 100).mean, 0.005);
        COMPARE_WITHIN(rig["particles"] - particles, (rig["entered_m3"] - rig["left_m3"]) / each, 0.01);
        QCOMPARE(device().allocatedBytes(), memory);
    }
};

MENISCUS_GPU_TEST(ChannelsTest)
#include "channels_test.moc"
