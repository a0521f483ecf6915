// Tables of motion and the plans of the wave paddle, with no device.
#include "core/tank/rig.h"
#include "core/tank/substeps.h"
#include "tests/support/checks.h"
#include "tests/support/flume.h"
#include "tests/support/messages_and_files.h"

#include <glm/glm.hpp>

#include <numbers>

using namespace meniscus;
using namespace meniscus::tank;
using namespace meniscus::test;

namespace {

const Flume kFlume{8, 0.4};

Setup flumeWith(const QString& knobs)
{
    return Setup(tankPreset(kFlume.knobs(knobs), kFlume.scene().text()));
}

} // namespace

class WavePlanTest : public QObject
{
    Q_OBJECT

private slots:
    void theStrokeIsBiesels()
    {
        for (const double kh : {0.5, 1.0, 3.0}) {
            const double period = periodOfWave(2 * std::numbers::pi * kFlume.depth / kh, kFlume.depth);
            const double spread = std::sinh(2 * kh) + 2 * kh;
            const QMap<QString, double> gains{
                {"piston", 2 * (std::cosh(2 * kh) - 1) / spread},
                {"flap", 4 * std::sinh(kh) * (kh * std::sinh(kh) - std::cosh(kh) + 1) / (kh * spread)}};
            for (const auto [paddle, gain] : gains.asKeyValueRange()) {
                const Setup setup =
                    flumeWith(wavesOf("regular", 1e-4, period) + knob("waves.paddle", paddle));
                const PaddleSignal signal = WavePlan(setup).signal;
                COMPARE_RELATIVE(signal.most - signal.least, 1e-4 / gain, 0.002);
            }
        }
    }

    void thePaddleSoundsTheDepthWhereItStands()
    {
        SceneLists scene = kFlume.scene();
        scene.obstacles = {slab({0.03, 0}, {8, 0.1})};
        COMPARE_WITHIN(WavePlan(Setup(tankPreset(kFlume.knobs(wavesOf("regular", 0.05)), scene.text())))
                           .site.water.depth,
                       0.3, 1e-6);
    }

    void knobsThatWaitForAChoiceAreNamed()
    {
        for (const char* key : {"waves.height", "waves.period", "inlet.discharge", "outlet.depth"})
            VERIFY_CONTAINS(flumeWith(knob(key, 0.25)).warnings().join(' '), QString(key) + " has no effect");
        for (const char* key : {"waves.frequency", "waves.strength"})
            VERIFY_CONTAINS(flumeWith(wavesOf("regular", 0.05) + knob(key, 0.25)).warnings().join(' '),
                            QString(key) + " has no effect");
    }

    void wavesThatTheGridOrABeachWouldSpoilAreNamed()
    {
        const auto warningsOf = [](const QString& knobs) { return flumeWith(knobs).warnings().join(' '); };
        QCOMPARE(warningsOf(wavesOf("regular", 0.05) + knob("waves.beach", 2)), "");
        VERIFY_CONTAINS(warningsOf(wavesOf("regular", 0.005)), "Lower grid.cell_size");
        VERIFY_CONTAINS(warningsOf(wavesOf("regular", 0.021, 0.41)), "Lower grid.cell_size");
        VERIFY_CONTAINS(warningsOf(knob("waves.beach", 30)), "covers the whole tank");
        VERIFY_CONTAINS(warningsOf(knob("waves.side_beach", 1)), "side beaches meet");
    }

    void aSeaNeverRepeatsAndItsSeedPicksIt()
    {
        const auto strokeOf = [](int seed) {
            return WavePlan(flumeWith(wavesOf("jonswap", 0.05, 1) + knob("random.seed", seed))).signal.stroke;
        };
        const auto first = strokeOf(1), second = strokeOf(2);
        const auto likeness = [&](const auto& other, double later) {
            double both = 0, own = 0;
            for (int i = 0; i < 400; ++i) {
                both += first(5 + 0.2 * i) * other(5 + 0.2 * i + later);
                own += std::pow(first(5 + 0.2 * i), 2);
            }
            return both / own;
        };
        QCOMPARE_LT(likeness(second, 0), 0.7);
        for (int later = 40; later <= 800; later += 40) // when evenly spaced frequencies would meet again
            QCOMPARE_LT(likeness(first, later), 0.7);
    }

    void wavesThatCanNotBeMadeAreRefusedWithTheLimit_data()
    {
        QTest::addColumn<QString>("knobs");
        QTest::addColumn<QString>("words");
        // Miche: 0.142 · 1 m · tanh(2π · 0.4). McCowan: 0.78 · 0.4 m.
        QTest::newRow("steep") << wavesOf("regular", 0.15, periodOfWave(1, 0.4)) << "the limit is 0.139 m";
        QTest::newRow("solitary") << wavesOf("solitary", 0.35) << "the limit is 0.31 m";
        QTest::newRow("low tank") << wavesOf("solitary", 0.2) << "The limit is 0.159 m";
        QTest::newRow("short") << wavesOf("regular", 0.001, 0.15) << "waves.period";
        QTest::newRow("early") << wavesOf("focused", 0.03) + knob("waves.focus_time", 1)
                               << "waves.focus_time";
        QTest::newRow("no table") << knob("waves.kind", "table") << "waves.file";
        QTest::newRow("dry hinge") << knob("waves.kind", "regular") + knob("waves.paddle", "flap") +
                                          knob("waves.hinge", 0.45)
                                   << "waves.hinge";
        QTest::newRow("inlet") << knob("waves.kind", "regular") + knob("boundary.near_end", "inlet")
                               << "boundary.near_end";
    }

    void wavesThatCanNotBeMadeAreRefusedWithTheLimit()
    {
        QFETCH(QString, knobs);
        QFETCH(QString, words);
        VERIFY_CONTAINS(refusalOf([&] { flumeWith(knobs); }), words);
    }

    void aTableIsReadAsPeopleSaveIt()
    {
        for (const char* text : {"time_s,x_m,rz_deg\n0,0,0\n1,0.5,10\n2,1,20\n",
                                 "time_s,x_m,rz_deg [°],level_in\ns,m,,m\n0,0,0,0\n1,0.5,10,0\n2,1,20,0\n",
                                 "Gate 3\r\n\r\nTIME_S;RZ_DEG;X_M\r\n0;0;0\r\n1;10;0,5\r\n;;\r\n2;20;1\r\n",
                                 "Time [ms]\tx [mm]\trz [deg]\n0\t0\t0\n1000\t500\t10\n2000\t1000\t20"}) {
            const MotionTable table("path", tableFile(text));
            COMPARE_WITHIN(glm::distance(table.shiftAt(1.5), {0.75, 0, 0}), 0, 1e-12);
            COMPARE_WITHIN(table.turnAt(9)[0].y, std::sin(glm::radians(20.0)), 1e-12);
            QCOMPARE(table.shiftAt(-1).x, 0);
        }
    }

    void aBadTableIsRefusedWithItsLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        QTest::newRow("order") << "Title\ntime_s,x_m\n0,0\n\n2,1\n1,2\n"
                               << "line 6: the time 1 s is not after";
        QTest::newRow("no time") << "y_m,x_m\n0,0\n2,1\n" << "line 1: no column gives the time";
        QTest::newRow("no motion") << "time_s,gate\n0,0\n2,1\n" << "line 1: no column is named one of x_m";
        QTest::newRow("two units") << "time_s,x_m [mm]\n0,0\n2,1\n"
                                   << "the unit m in its name, and mm beside it";
        QTest::newRow("unit") << "time_s,x_furlong\n0,0\n2,1\n"
                              << "line 1: the column \"x_furlong\" has the unit";
    }

    void aBadTableIsRefusedWithItsLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const QString refusal = refusalOf([&] { flumeWith(knob("motion.file", tableFile(text.toUtf8()))); });
        VERIFY_CONTAINS(refusal, "motion.file");
        VERIFY_CONTAINS(refusal, ".csv");
        VERIFY_CONTAINS(refusal, words);
    }

    void aCurveFollowsASineAndStopsWithAGate()
    {
        const MotionTable table("path", tableFile("x_m,y_m", 3, 0.1, [](double t) {
                                    return std::vector{std::sin(5 * t), std::clamp(t - 1, 0.0, 0.5)};
                                }));
        for (int i = 20; i < 280; ++i) {
            const double t = 0.01 * i;
            COMPARE_WITHIN(table.shiftAt(t).x, std::sin(5 * t), 1e-3);
            COMPARE_WITHIN(table.velocityAt(t).x, 5 * std::cos(5 * t), 0.03);
            COMPARE_WITHIN(table.shiftAt(t).y, 0.25, 0.25 + 1e-12);
        }
    }

    void aLongHoldBesideAnEasedMoveIsHeld()
    {
        for (const auto& [rows, from, to, held] :
             {std::tuple("0,0\n0.1,0.1\n0.2,0.17\n0.3,0.2\n10,0.2\n", 0.3, 10.0, 0.2),
              {"0,0\n5,0\n5.1,0.01\n5.2,0.04\n5.3,0.09\n", 0, 5, 0},
              {"0,0\n1,0.006\n2,0.009\n30,0.009\n31,0.006\n32,0\n", 2, 30, 0.009}}) {
            const MotionTable table("path", tableFile(QByteArray("time_s,x_m\n") + rows));
            for (const double share : {0.2, 0.5, 0.8})
                COMPARE_WITHIN(table.shiftAt(std::lerp(from, to, share)).x, held, 1e-12);
        }
    }

    void aSuddenMoveShortensOnlyItsOwnSubsteps()
    {
        const QString table = tableFile("time_s,x_m\n0,0\n1.005,0\n1.007,0.01\n");
        for (const QString& knobs :
             {knob("motion.file", table), knob("waves.kind", "table") + knob("waves.file", table)}) {
            const Setup setup = flumeWith(knobs);
            for (const double seconds : {0.5, 1.5})
                QCOMPARE(countSubsteps(setup, seconds, 0.02, 0), 1);
            QCOMPARE_GE(countSubsteps(setup, 1, 0.02, 0), 40);
        }
    }

    void anObstacleFollowsItsPathAboutItsPivot()
    {
        const QString path = tableFile("time_s,y_m,rz_deg\n0,0,0\n1,0.1,90\n");
        const SceneLists scene{
            .obstacles = {box({1, 0, 0}, {1.4, 0.1, 0.04},
                              {knob("path", path).mid(1), vectorField("pivot", {1, 0, 0})})}};
        const Shape moved = Setup(tankPreset(kFlume.knobs({}), scene.text())).scene.obstacles[0].at(2);
        COMPARE_WITHIN(glm::distance(moved.center, {0.95, 0.3, 0.02}), 0, 1e-12);
        COMPARE_WITHIN(moved.turn[0].y, 1, 1e-12);
    }
};

QTEST_GUILESS_MAIN(WavePlanTest)
#include "wave_plan_test.moc"
