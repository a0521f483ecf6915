// Four experiments with waves, whose paddle or tank moves as the real one did.
#include "core/preset/preset_file.h"
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/test_device.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Without the empty cells before and after its record.
Curve recordedPart(const QString& fileName, size_t column)
{
    const Curve whole = measuredCurve(fileName, column);
    Curve part;
    for (size_t i = 0; i < whole.x.size(); ++i) {
        if (whole.y[i] != 0) {
            part.x.push_back(whole.x[i]);
            part.y.push_back(whole.y[i]);
        }
    }
    return part;
}

QString turnsOf(const QString& fileName)
{
    QByteArray text = "time_s,rz_deg\n";
    for (const std::vector<double>& row : measuredData(fileName))
        text += QByteArray::number(row[0]) + ',' + QByteArray::number(row[1]) + '\n';
    return tableFile(text);
}

} // namespace

class FlumeExperimentsTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { SKIP_WITHOUT_MEASUREMENTS(); }

    void wavesBreakUpBehindDingemansBar()
    {
        Curves curves = runExperiment("dingemans-bar", 55);
        double squares = 0;
        for (int gauge = 1; const std::vector<double>& row : measuredData("dingemans_bar_harmonics.csv")) {
            const Curve& wave = curves[QString("g%1_m").arg(gauge++)];
            QString found;
            for (int order = 1; order <= 4; ++order) {
                const double amplitude = std::abs(harmonicOf(wave, 2.857 / order, 4 * order));
                squares += std::pow(amplitude - row[order], 2);
                found += QString::asprintf(" %.1f (%.1f)", 1000 * amplitude, 1000 * row[order]);
            }
            qInfo("at %g m:%s mm", row[0], qPrintable(found));
        }
        qInfo("RMS error %.2f mm", 1000 * std::sqrt(squares / 24));
        QCOMPARE_LE(std::sqrt(squares / 24), 0.0012);
    }

    void aSolitaryWaveBreaksOnSynolakisBeach()
    {
        const double depth = 0.15, shore = 6, run = 19.85, unit = std::sqrt(depth / kGravity);
        const auto rows = measuredData("synolakis_profiles_breaking.csv");
        Preset preset = loadPreset("synolakis-beach", {&tank::tankType()});
        for (size_t i = 0; i < rows.size(); ++i)
            preset.scene["probes"].append({{"kind", QString("elevation")},
                                           {"name", QString("p%1").arg(i)},
                                           {"at", QList<double>{shore - rows[i][1] * depth, 0, 0.0075}}});
        TankRig rig(preset);
        Curves curves = record(rig, 9);
        const Peak crest = highestBetween(curves["offshore_m"], 0, 4);
        QMap<double, std::pair<double, int>> squares;
        for (size_t i = 0; i < rows.size(); ++i) {
            const double ground = std::max(-rows[i][1] / run, 0.0);
            const double height =
                ground + curves[QString("p%1_m").arg(i)].at(crest.at + rows[i][0] * unit) / depth;
            squares[rows[i][0]].first += std::pow(height - rows[i][2], 2);
            ++squares[rows[i][0]].second;
        }
        qInfo("the wave is %.3f d high, and runs up by %.2f d", crest.value / depth,
              highestOf(curves["runup_m"]) / depth - 1);
        const QMap<double, double> marks{{15, 0.045}, {20, 0.05}, {25, 0.03}, {30, 0.025}};
        double worst = 0;
        for (const auto [time, sum] : squares.asKeyValueRange()) {
            qInfo("at %g: RMS error %.3f d", time, std::sqrt(sum.first / sum.second));
            worst = std::max(worst, std::sqrt(sum.first / sum.second) / marks[time]);
        }
        COMPARE_RELATIVE(highestOf(curves["runup_m"]) / depth - 1, 0.545, 0.12);
        QCOMPARE_LE(worst, 1);
    }

    void sloshingStrikesTheWallAsInSpherics10()
    {
        constexpr int kSeeds = 3;
        const double cell = 0.093 / 20;
        const auto impacts = measuredData("spheric10_impacts.csv");
        std::vector<double> delays(impacts.size());
        double impulse = 0, measured = 0;
        for (int seed = 1; seed <= kSeeds; ++seed) {
            const QString knobs =
                knob("motion.file", turnsOf("spheric10_roll.csv")) + knob("random.seed", seed);
            const Curve pressure = record(sized({0.9, 0.508, 2 * cell}, cell, 0.002, knobs),
                                          {.liquid = {box({0, 0, 0}, {1, 0.093, 1})},
                                           .probes = {probe("wall", "pressure", {0, 0.093, cell})}},
                                          8)["wall_pa"];
            for (size_t i = 0; i < impacts.size(); ++i) {
                size_t row = 0;
                while (row + 1 < pressure.x.size() &&
                       (pressure.x[row] < impacts[i][0] - 0.5 || pressure.y[row] < 500))
                    ++row;
                const double arrival = pressure.x[row],
                             own = integral(pressure, arrival - 0.02, arrival + 0.5);
                qInfo("seed %d: at %.3f s, %.0f Pa s, peak %.0f Pa", seed, arrival, own,
                      highestBetween(pressure, arrival - 0.02, arrival + 0.5).value);
                delays[i] += (arrival - impacts[i][0]) / kSeeds;
                impulse += own;
                measured += impacts[i][3];
            }
        }
        qInfo("late by %.3f, %.3f, %.3f and %.3f s; impulse %+.1f%%", delays[0], delays[1], delays[2],
              delays[3], 100 * (impulse / measured - 1));
        for (const double delay : delays)
            COMPARE_WITHIN(delay, 0, 0.05);
        COMPARE_TO_MISSED_MARK(impulse / measured - 1, 0.15, 0.5);
    }

    void aBoxRidesHadzicsWavePacket_data()
    {
        QTest::addColumn<double>("inertia"); // over a uniform box's
        QTest::newRow("uniform") << 1.0;
        QTest::newRow("heavier") << 1.36;
    }

    void aBoxRidesHadzicsWavePacket()
    {
        QFETCH(double, inertia);
        const double hinge = 0.1, middle = hinge + 2.11, draught = 0.034;
        const Flume flume{hinge + 7, 0.4, device().isSoftware() ? 0.008 : 0.004, 0.005};
        SceneLists scene = flume.scene({hinge + 1.16, hinge + 2.66});
        const double moment = inertia * 680 * 0.1 * 0.05 * flume.width() * (0.1 * 0.1 + 0.05 * 0.05) / 12;
        scene.bodies = {slab({middle - 0.05, 0.4 - draught}, {middle + 0.05, 0.45 - draught},
                             asBody(680, {vectorField("inertia", glm::dvec3(moment))}))};
        Curves curves = record(flume.knobs(knob("waves.kind", "table") + knob("waves.paddle", "flap") +
                                           knob("waves.file", turnsOf("hadzic_flap_angle.csv")) +
                                           knob("waves.position", hinge) + knob("waves.beach", 3)),
                               scene, 10);
        const auto errorOf = [&](const QString& key, const QString& file, size_t column) {
            return rmsError(curves[key], recordedPart(file, column), 10, curves[key].y.front());
        };
        const std::array errors{1000 * errorOf("g0_m", "hadzic_gauges.csv", 1),
                                1000 * errorOf("g1_m", "hadzic_gauges.csv", 2),
                                1000 * errorOf("it_x_m", "hadzic_box_motion.csv", 1),
                                1000 * errorOf("it_y_m", "hadzic_box_motion.csv", 2),
                                errorOf("it_rz_deg", "hadzic_box_motion.csv", 3)};
        qInfo("RMS errors: gauges %.2f and %.2f mm, sway %.2f mm, heave %.2f mm, roll %.2f degrees",
              errors[0], errors[1], errors[2], errors[3], errors[4]);
        QCOMPARE_LE(errors[0], 2.4);
        QCOMPARE_LE(errors[1], 5.5);
        COMPARE_TO_MISSED_MARK(errors[2], 7.5, 32);
        COMPARE_TO_MISSED_MARK(errors[3], 6.8, 11);
        COMPARE_TO_MISSED_MARK(errors[4], 4.4, inertia == 1 ? 6 : 9);
    }
};

MENISCUS_GPU_TEST(FlumeExperimentsTest)
#include "flume_experiments_test.moc"
