#include "tests/app/program.h"

#include <QImage>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QXmlStreamReader>

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace meniscus;
using namespace meniscus::test;

namespace {

const QStringList kRunFiles{"final.png", "metrics.csv", "preset.json",    "profile.csv",        "profile.svg",
                            "run.json",  "spectra.csv", "statistics.csv", "wave-statistics.csv"};
const QString kEndless = "run tiny.json --out out --steps 100000000";

bool waitForSteps(const User& user)
{
    const QString metrics = "out/metrics.csv";
    return QTest::qWaitFor(
        [&] { return QFile::exists(user.path(metrics)) && user.table(metrics).size() > 3; }, kPatienceMs);
}

} // namespace

class RunCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase();
    void aCleanRunNamesItsDeviceAndItsFilesAndNothingElse();
    void metricsHaveARowForTheStartAndForEachStep();
    void theProfileHasARowForEachStep();
    void theRecordDescribesTheRun();
    void theChartAndThePictureOpen();
    void aRunsOwnPresetRepeatsItInAGermanLocale();
    void anEarlierRunIsReplacedOnlyByForce();
    void aSignalKeepsWhatWasComputed_data();
    void aSignalKeepsWhatWasComputed();
    void aHangUpIsIgnoredUnderNohup();
    void aRunMayLeaveItsPictureOut();
    void theToolchainBuildsForOldSystems();
    void aDeviceIsChosenByItsUuidWhateverQtIsTold();
    void aFolderIsHeldUntilItsProgramDies();
    void anOutputThatCannotBeWrittenFailsTheRunAndKeepsTheRest();
    void aTerminalShowsTheTimeLeft();
    void withoutADisplayTheWorkbenchDoesAShortRun();

private:
    User m_user; ///< has done one run, which several tests look at
    Outcome m_first;
};

#include "run_command_test.moc"

void RunCommandTest::initTestCase()
{
    m_first = m_user.run("run tiny.json --out \"new/first run\" --seconds 0.07 --set physics.density=500.5");
    VERIFY_EXIT(m_first, 0);
    QVERIFY(QDir(m_user.path(".")).rename("new/first run", "first"));
}

void RunCommandTest::aCleanRunNamesItsDeviceAndItsFilesAndNothingElse()
{
    QCOMPARE(namesIn(m_user.path("first")), kRunFiles);
    for (const QString& name : kRunFiles)
        VERIFY_CONTAINS(m_first.out, name);
    VERIFY_CONTAINS(m_first.err, "Device: " + m_user.json("first/run.json")["device"].toString());
    QVERIFY2(m_first.err.count('\n') == 1 && !m_first.err.contains('\r'), qPrintable(m_first.err));
}

void RunCommandTest::metricsHaveARowForTheStartAndForEachStep()
{
    const QList<QStringList> rows = m_user.table("first/metrics.csv");
    QCOMPARE(rows[0].join(' '),
             "step time_s particles liquid_cells volume_m3 center_x_m center_y_m center_z_m max_speed_m_s "
             "kinetic_energy_j potential_energy_j substeps pressure_iterations pressure_residual "
             "pressure_true_residual h_m p_pa");
    QCOMPARE(rows.size(), 1 + 8);
    QCOMPARE(rows[1].first(3), QStringList({"0", "0", "384"}));
    QCOMPARE(rows[8].first(3), QStringList({"7", "0.07", "384"}));
    QCOMPARE(rows[8].size(), rows[0].size());
    // 48 litres at the density of --set, with their centre 0.2 m up.
    const double potential = rows[1][rows[0].indexOf("potential_energy_j")].toDouble();
    QCOMPARE_LT(std::abs(potential / (0.048 * 500.5 * 9.81 * 0.2) - 1), 0.01);
}

void RunCommandTest::theProfileHasARowForEachStep()
{
    const QList<QStringList> rows = m_user.table("first/profile.csv");
    QCOMPARE(rows[0].first(2), QStringList({"step", "total_ms"}));
    QCOMPARE_GT(rows[0].size(), 4);
    QCOMPARE(rows[0].filter(QRegularExpression("_ms$")).size(), rows[0].size() - 1);
    QCOMPARE(rows.size(), 1 + 7);
    QCOMPARE(rows[7][0], "7");
    QCOMPARE(rows[7].size(), rows[0].size());
    QCOMPARE_GT(rows[7][1].toDouble(), 0);
}

void RunCommandTest::theRecordDescribesTheRun()
{
    const QJsonValue record = m_user.json("first/run.json");
    QCOMPARE(record["status"], "finished");
    QCOMPARE("Meniscus " + record["version"].toString() + '\n', m_user.run("--version").out);
    QCOMPARE(record["backend"], "Vulkan");
    QCOMPARE(record["steps"], 7);
    QCOMPARE(record["simulated_s"], 0.07);
    QCOMPARE_GT(record["wall_s"].toDouble(), 0);
    QCOMPARE_GT(record["gpu_bytes"].toDouble(), 384 * 6 * 4);
    QCOMPARE(record["state_hash"].toString().size(), 16);
    QCOMPARE(record["warnings"], QJsonArray());
}

void RunCommandTest::theChartAndThePictureOpen()
{
    QXmlStreamReader svg(contentOf(m_user.path("first/profile.svg")));
    QVERIFY(svg.readNextStartElement());
    QCOMPARE(svg.name(), "svg");
    VERIFY_CONTAINS(svg.readElementText(QXmlStreamReader::IncludeChildElements), "tiny");
    QVERIFY(!svg.hasError());

    const QImage picture(m_user.path("first/final.png"));
    QCOMPARE(picture.size(), QSize(1920, 1080));
    QSet<QRgb> colors;
    for (int x = 0; x < picture.width(); ++x)
        colors.insert(picture.pixel(x, picture.height() * 3 / 5));
    QCOMPARE_GT(colors.size(), 20); // a row of background, or of the outline, has few
}

void RunCommandTest::aRunsOwnPresetRepeatsItInAGermanLocale()
{
    QCOMPARE(m_user.json("first/preset.json")["knobs"].toObject().size(),
             m_user.run("knobs tank --json").json().toArray().size());
    User german;
    german.environment.insert("LC_ALL", "de_DE.UTF-8");
    const Outcome again =
        german.run("run \"" + m_user.path("first/preset.json") + "\" --out again --seconds 0.07");
    VERIFY_EXIT(again, 0);
    QCOMPARE(again.err, m_first.err);
    QCOMPARE(german.json("again/run.json")["state_hash"], m_user.json("first/run.json")["state_hash"]);
    QCOMPARE(german.table("again/metrics.csv"), m_user.table("first/metrics.csv"));
    QCOMPARE(german.table("again/profile.csv")[1].size(), m_user.table("first/profile.csv")[0].size());
    QCOMPARE(contentOf(german.path("again/preset.json")), contentOf(m_user.path("first/preset.json")));
}

void RunCommandTest::anEarlierRunIsReplacedOnlyByForce()
{
    const User user;
    VERIFY_EXIT(user.run("run tiny.json --out out --steps 2"), 0);
    const QJsonValue record = user.json("out/run.json");
    writeFile(user.path("out/notes.txt"), "mine");

    const Outcome refused = user.run("run tiny.json --out out --steps 0");
    VERIFY_EXIT(refused, 2);
    VERIFY_CONTAINS(refused.err, "--force");
    VERIFY_EXIT(user.run("run tiny.json --out out --force --set grid.cell_size=0.0001"), 2);
    QCOMPARE(user.json("out/run.json"), record);

    const Outcome forced =
        user.run("run out/preset.json --out out --steps 0 --force --set tank.size=[0.83,0.6,0.4] --set "
                 "motion.sway=1e-6 --set motion.frequency=500");
    VERIFY_EXIT(forced, 0);
    QCOMPARE(user.table("out/metrics.csv").size(), 2);
    QCOMPARE(user.table("out/profile.csv").size(), 1);
    QCOMPARE_NE(user.json("out/run.json")["state_hash"], record["state_hash"]);
    QCOMPARE(contentOf(user.path("out/notes.txt")), "mine");
    VERIFY_CONTAINS(forced.err, "warning: ");
    VERIFY_CONTAINS(user.json("out/run.json")["warnings"][0].toString(), "too far apart");
}

void RunCommandTest::aSignalKeepsWhatWasComputed_data()
{
    QTest::addColumn<int>("number");
    QTest::newRow("SIGINT") << SIGINT;
    QTest::newRow("SIGTERM") << SIGTERM;
    QTest::newRow("SIGHUP") << SIGHUP;
}

void RunCommandTest::aSignalKeepsWhatWasComputed()
{
    QFETCH(int, number);
    const User user;
    QProcess process;
    process.setChildProcessModifier([] { std::signal(SIGHUP, SIG_DFL); }); // the tests may run under nohup
    user.start(process, kEndless);
    QVERIFY(waitForSteps(user));
    QCOMPARE(user.json("out/run.json")["status"], "running");
    QCOMPARE(kill(pid_t(process.processId()), number), 0);
    VERIFY_EXIT(outcomeOf(process), 130);

    const QJsonValue record = user.json("out/run.json");
    QCOMPARE(record["status"], "interrupted");
    QCOMPARE(user.table("out/metrics.csv").size(), record["steps"].toInt() + 2);
    QCOMPARE(namesIn(user.path("out")), QStringList{"checkpoints"} + kRunFiles);
}

void RunCommandTest::aHangUpIsIgnoredUnderNohup()
{
    User user;
    user.program = "nohup";
    QProcess process;
    user.start(process, "\"" MENISCUS_PROGRAM "\" " + kEndless);
    QVERIFY(waitForSteps(user));
    QCOMPARE(kill(pid_t(process.processId()), SIGHUP), 0);
    const qsizetype rows = user.table("out/metrics.csv").size();
    QTRY_COMPARE_GT_WITH_TIMEOUT(user.table("out/metrics.csv").size(), rows + 10, 30'000);
    process.kill();
    process.waitForFinished();
}

void RunCommandTest::theToolchainBuildsForOldSystems()
{
    if (!qEnvironmentVariableIsSet("CI"))
        QSKIP("Another toolchain builds for its own system.");
    verifyGlibcOf({MENISCUS_PROGRAM});
}

void RunCommandTest::aRunMayLeaveItsPictureOut()
{
    const User user;
    VERIFY_EXIT(user.run("run tiny.json --out out --steps 1 --no-picture"), 0);
    VERIFY_EXIT(user.run("run tiny.json --out out --steps 2 --resume"), 0);
    QCOMPARE(namesIn(user.path("out")), kRunFiles.mid(1));
    VERIFY_EXIT(user.run("run tiny.json --out out --steps 3 --resume --picture --size 8x8"), 0);
    QCOMPARE(namesIn(user.path("out")), kRunFiles);
}

void RunCommandTest::aDeviceIsChosenByItsUuidWhateverQtIsTold()
{
    User user;
    const QJsonArray devices = user.run("devices --json").json().toArray();
    QVERIFY2(devices.size() >= 2 || !qEnvironmentVariableIsSet("CI"), "CI must have two devices.");
    for (const QJsonValue device : devices) {
        user.environment.insert("QT_VK_PHYSICAL_DEVICE_INDEX",
                                QString::number((device["index"].toInt() + 1) % devices.size()));
        VERIFY_EXIT(user.run("run glass --out out --force --steps 0 --no-picture --device " +
                             device["uuid"].toString()),
                    0);
        QCOMPARE(user.json("out/run.json")["device"], device["name"]);
    }
}

void RunCommandTest::aFolderIsHeldUntilItsProgramDies()
{
    const User user;
    QProcess holder;
    user.start(holder, kEndless);
    QVERIFY(waitForSteps(user));
    const QString second = "run tiny.json --out out --steps 1 --force";
    const Outcome refused = user.run(second);
    VERIFY_EXIT(refused, 2);
    VERIFY_CONTAINS(refused.err, "another Meniscus");

    holder.kill();
    QVERIFY(holder.waitForFinished(kPatienceMs));
    VERIFY_EXIT(user.run(second), 0);
}

void RunCommandTest::anOutputThatCannotBeWrittenFailsTheRunAndKeepsTheRest()
{
    const User user;
    QProcess process;
    user.start(process, kEndless);
    QVERIFY(waitForSteps(user));
    QVERIFY(QDir().mkdir(user.path("out/profile.svg")));
    process.terminate();
    const Outcome outcome = outcomeOf(process);
    VERIFY_EXIT(outcome, 3);

    const QJsonValue record = user.json("out/run.json");
    QCOMPARE(record["status"], "failed");
    VERIFY_CONTAINS(record["error"].toString(), "profile.svg");
    VERIFY_CONTAINS(outcome.err, record["error"].toString());
    QVERIFY(QFile::exists(user.path("out/final.png")));
}

void RunCommandTest::aTerminalShowsTheTimeLeft()
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    QVERIFY(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const auto closeTerminal = qScopeGuard([&] { close(terminal); });
    User user;
    user.environment.insert("TERM", "xterm");
    QProcess process;
    process.setStandardErrorFile(ptsname(terminal));
    user.start(process, kEndless);

    QString shown;
    const QRegularExpression bar(R"(\r\[\.+\] +0% +step [\d,]+ of 100,000,000 +\d+ h \d+ min left)");
    const auto showsBar = [&] {
        std::array<char, 4096> bytes{};
        shown += QString::fromUtf8(bytes.data(),
                                   std::max<qsizetype>(read(terminal, bytes.data(), bytes.size()), 0));
        return shown.contains(bar);
    };
    QVERIFY2(QTest::qWaitFor(showsBar, kPatienceMs), qPrintable(shown));
    process.kill();
    QCOMPARE(outcomeOf(process).out, "");
}

void RunCommandTest::withoutADisplayTheWorkbenchDoesAShortRun()
{
    User user;
    const Outcome none = user.run("--set grid.cell_size=0.2");
    VERIFY_EXIT(none, 0);
    VERIFY_CONTAINS(none.err, "no display");
    VERIFY_CONTAINS(none.out, "meniscus-run: ");
    QCOMPARE(user.json("meniscus-run/preset.json")["name"], "Dam break");
    QCOMPARE(namesIn(user.path("meniscus-run")), kRunFiles);

    // Both are the paths of sockets that don't exist.
    user.environment.insert("DISPLAY", user.path("x-server:0"));
    user.environment.insert("WAYLAND_DISPLAY", user.path("compositor"));
    const Outcome dead = user.run("tiny.json");
    VERIFY_EXIT(dead, 0);
    VERIFY_CONTAINS(dead.err, "no display that answers (DISPLAY=");
    QCOMPARE(user.json("meniscus-run-2/run.json")["status"], "finished");
}

QTEST_GUILESS_MAIN(RunCommandTest)
