// The commands that list and time things, and what every command does with bad input.
#include "gpu/device/platform.h"
#include "tests/app/program.h"

#include <QElapsedTimer>
#include <QRegularExpression>

#include <fcntl.h>
#include <unistd.h>

using namespace meniscus;
using namespace meniscus::test;

namespace {

QJsonValue entryWith(const QJsonValue& list, const char* key, const char* value)
{
    for (const QJsonValue entry : list.toArray())
        if (entry[key] == value)
            return entry;
    return {};
}

} // namespace

class CommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void helpAndVersionGoToStandardOutput();
    void presetsAreListedByTheNamesThatOpenThem();
    void knobsComeWithTheirLimits();
    void theKnobReferenceIsCurrent();
    void devicesAreListedWithOneDefault();
    void ofTwoSoftwareDevicesTheNewerIsPreferred();
    void benchTimesBothPathsOfTheTank();
    void badInputMakesNothingAndGetsItsRemedy_data();
    void badInputMakesNothingAndGetsItsRemedy();
    void withoutADriverOnlyTheCommandsThatNeedOneFail();
    void aShellsOdditiesDoNoHarm();
    void aStaleRuntimeFolderDoesNoHarm_data();
    void aStaleRuntimeFolderDoesNoHarm();
    void driversAreGivenAPrivateRuntimeFolder();
    void theTimeLeftIsNoLongerThanTheRunTakes();
};

#include "commands_test.moc"

void CommandsTest::helpAndVersionGoToStandardOutput()
{
    const User user;
    const Outcome help = user.run("--help");
    VERIFY_EXIT(help, 0);
    for (const char* word : {"run", "bench", "presets", "knobs", "devices", "--set", "--device"})
        VERIFY_CONTAINS(help.out, word);
    VERIFY_CONTAINS(user.run("run --help").out, "--seconds");
    QVERIFY(user.run("--version").out.contains(QRegularExpression(R"(^Meniscus \d+\.\d+\.\d+$)")));
}

void CommandsTest::presetsAreListedByTheNamesThatOpenThem()
{
    const User user;
    const QJsonValue presets = user.run("presets --json").json();
    const QString table = user.run("presets").out;
    for (const char* name : {"dam-break", "still-water", "drop"}) {
        const QJsonValue preset = entryWith(presets, "name", name);
        QCOMPARE(preset["simulation"], "tank");
        QVERIFY(!preset["description"].toString().isEmpty());
        VERIFY_CONTAINS(table, name);
    }
}

void CommandsTest::knobsComeWithTheirLimits()
{
    const User user;
    const QJsonValue knobs = user.run("knobs tank --json").json();
    for (const auto& knob : knobs.toArray())
        for (const char* key : {"key", "type", "default", "min", "max", "unit", "help", "restarts"})
            QVERIFY2(knob.toObject().contains(key), key);
    QCOMPARE(entryWith(knobs, "key", "physics.gravity")["default"].toArray(), QJsonArray({0, -9.81, 0}));
    QCOMPARE(entryWith(knobs, "key", "grid.cell_size")["restarts"], true);
    const QJsonValue blend = entryWith(knobs, "key", "transfer.flip_blend");
    QCOMPARE(blend["min"], 0);
    QCOMPARE(blend["max"], 1);
    QCOMPARE(blend["restarts"], false);
    VERIFY_CONTAINS(user.run("knobs tank").out, "pressure.solver=mgpcg");
}

void CommandsTest::theKnobReferenceIsCurrent()
{
    const User user;
    QStringList simulations;
    for (const QJsonValue preset : user.run("presets --json").json().toArray())
        simulations.append(preset["simulation"].toString());
    simulations.removeDuplicates();
    QVERIFY(!simulations.isEmpty());

    const QString page = contentOf(MENISCUS_SOURCE_DIR "/docs/knobs.md");
    for (const QString& simulation : simulations) {
        const Outcome tables = user.run("knobs --markdown " + simulation);
        VERIFY_EXIT(tables, 0);
        QVERIFY2(page.contains(tables.out), "docs/knobs.md is out of date: run scripts/update-docs.");
    }
}

void CommandsTest::devicesAreListedWithOneDefault()
{
    const Outcome outcome = User().run("devices --json");
    VERIFY_EXIT(outcome, 0);
    QCOMPARE(outcome.err, "");
    int defaults = 0;
    for (const QJsonValue device : outcome.json().toArray()) {
        QCOMPARE(device["backend"], "Vulkan");
        QCOMPARE(device["software"], device["name"].toString().contains("llvmpipe"));
        defaults += device["default"].toBool();
    }
    QCOMPARE(defaults, 1);
}

void CommandsTest::ofTwoSoftwareDevicesTheNewerIsPreferred()
{
    const gpu::Adapter older{0, "llvmpipe (LLVM 9.0.1, 256 bits)", "Vulkan", true};
    const gpu::Adapter newer{1, "llvmpipe (LLVM 23.1.1, 256 bits)", "Vulkan", true};
    const gpu::Adapter card{2, "Radeon (RADV NAVI21, LLVM 15.0.6)", "Vulkan", false};
    QCOMPARE(gpu::preferredOf({older, newer}).index, 1);
    QCOMPARE(gpu::preferredOf({newer, older}).index, 1);
    QCOMPARE(gpu::preferredOf({card, newer}).index, 2);
}

void CommandsTest::benchTimesBothPathsOfTheTank()
{
    const User user;
    const QString coarse = "bench --case small --set grid.cell_size=0.5";
    const Outcome outcome = user.run(coarse + " --json");
    VERIFY_EXIT(outcome, 0);
    for (const char* path : {"tuned", "baseline"}) {
        const QJsonValue result = entryWith(outcome.json(), "path", path);
        QCOMPARE(result["case"], "small");
        VERIFY_CONTAINS(outcome.err, "Device: " + result["device"].toString());
        // The column is 2.8125 × 2.75 × 2 m, at 64 particles to the cubic metre.
        QCOMPARE_LT(std::abs(result["particles"].toDouble() / 990 - 1), 0.02);
        for (const char* key : {"liquid_cells", "step_ms", "pressure_iterations", "pressure_true_residual",
                                "gpu_bytes", "startup_s"})
            QVERIFY2(result[key].toDouble() > 0, key);
        QCOMPARE_LE(result["pressure_residual"].toDouble(1), 1e-4);
        QVERIFY(!result["passes_ms"].toObject().isEmpty());
    }
    QVERIFY(user.run(coarse).out.contains(QRegularExpression(R"(Path +tuned +baseline\nStep, ms +\d)")));
}

void CommandsTest::badInputMakesNothingAndGetsItsRemedy_data()
{
    QTest::addColumn<QString>("message");
    const auto row = [](const char* arguments, const char* message) { QTest::newRow(arguments) << message; };
    row("run tiny.json", "--out");
    row("run --out a", "PRESET");
    row("run tiny.json --out tiny.json", "tiny.json: is not a folder");
    row("run tiny.json --out a --step 3", "Did you mean \"--steps\"?");
    row("run tiny.json --out a --steps 1 --seconds 1", "--seconds");
    row("run tiny.json --out a --steps -1", "--steps: -1 is not allowed");
    row("run tiny.json --out a --steps 1.5", "a whole number");
    row("run tiny.json --out a --seconds nan", "--seconds");
    row("run tiny.json --out a --from -1", "--from: -1 is not allowed");
    row("run glass --out a --steps 1 --from 3", "--from: 3 s is after the end");
    row("sweep tiny.json --out a --vary random.seed=1 --from 3", "--from: 3 s is after the end");
    row("sweep tiny.json --out a --vary time.step=0.1,0.01 --steps 4 --from 0.2 --dry-run",
        "--from: 0.2 s is after the end of the run, at 0.04 s");
    row("run tiny.json --out a --set time.step=1 time.max_cfl=1", "Put --set before each");
    row("run tiny.json --out a --set gravity=1", "Did you mean \"physics.gravity\"?");
    row("run tiny.json --out a --set transfer.flip_blend=2", "from 0 to 1");
    row("run tiny.json --out a --set grid.cell_size=1", "tiny.json with --set: tank.size and grid.cell_size");
    row("run tiny.json --out a --set grid.cell_size=0.0001", "grid.cell_size");
    row("run tiny.json --out a --device abacus", "no device \"abacus\"");
    row("run broken.json --out a", "broken.json: line 2");
    row("run absent.json --out a", "absent.json: can't be read");
    row("run dam-brake --out a", "Did you mean \"dam-break\"?");
    row("rum tiny.json", "Did you mean \"run\"?");
    row("preset", "Did you mean \"presets\"?");
    row("help", "Did you mean \"--help\"?");
    row("dam-brake", "Did you mean \"dam-break\"?");
    row("tiny.json run --out a", "before the command \"run\"");
    row("tiny.json --out a", "--out is an option of the command \"run\"");
    row("run tiny.json --out a --vary time.step=1,2", "--vary is an option of the command \"sweep\"");
    row("run tiny.json a", "put --out before it");
    row("run tiny.json --out", "--out has no value");
    row("run tiny.json --out --force", "--out has no value");
    row("run tiny.json --out a --out b", "--out is given more than once");
    row("run tiny.json —out a", "two hyphens");
    row("run tiny.json --out a --every 1/0", "--every");
    row("broken.json", "broken.json: line 2");
    row("tiny.json --set grid.cell_size=0.0001", "grid.cell_size");
    row("knobs tnak", "Did you mean \"tank\"?");
    row("bench --case smal", "Did you mean \"small\"?");
    row("bench --case small --set grid.cell_size=0.001", "case small");
}

void CommandsTest::badInputMakesNothingAndGetsItsRemedy()
{
    QFETCH(QString, message);
    const User user;
    writeFile(user.path("broken.json"), "{\"simulation\": \"tank\",\n]");
    const Outcome outcome = user.run(QTest::currentDataTag());
    VERIFY_EXIT(outcome, 2);
    VERIFY_CONTAINS(outcome.err, message);
    QCOMPARE(outcome.out, "");
    QCOMPARE(namesIn(user.path(".")), QStringList({"broken.json", "tiny.json"}));
}

void CommandsTest::withoutADriverOnlyTheCommandsThatNeedOneFail()
{
    User user;
    user.environment.insert("VK_DRIVER_FILES", user.path("no-driver.json"));
    for (const char* arguments : {"run tiny.json --out a", "bench", "devices", "tiny.json"}) {
        const Outcome outcome = user.run(arguments);
        VERIFY_EXIT(outcome, 3);
        VERIFY_CONTAINS(outcome.err, "No Vulkan device");
    }
    QCOMPARE(namesIn(user.path(".")), QStringList{"tiny.json"});
    VERIFY_EXIT(user.run("presets"), 0);
    VERIFY_EXIT(user.run("run tiny.json --out a --set grid.cell_size=1"), 2);
}

void CommandsTest::aShellsOdditiesDoNoHarm()
{
    User user;
    user.program = "bash";
    user.environment.insert("HOME", user.path("home"));
    user.environment.insert("MENISCUS", MENISCUS_PROGRAM);
    const auto run = [&](const QString& ending) {
        return user.run("-o pipefail -c \"$MENISCUS run springs-water --steps 1 --size 16x16 " + ending +
                        '"');
    };
    VERIFY_EXIT(run("--out closed >&- 2>&- <&-"), 0);
    VERIFY_EXIT(run("--out piped 2>&1 | true"), 0);
    VERIFY_EXIT(run("--out=~/tilde --export frames --every 1/30"), 0);
    VERIFY_EXIT(run("--out $'latin-\\xe9'"), 2);
    QCOMPARE(namesIn(user.path(".")), QStringList({"closed", "home", "piped", "tiny.json"}));
    for (const QString folder : {"closed", "piped", "home/tilde"})
        QCOMPARE(user.json(folder + "/run.json")["status"], "finished");
}

void CommandsTest::aStaleRuntimeFolderDoesNoHarm_data()
{
    QTest::addColumn<QString>("runtime");
    QTest::addColumn<QString>("temporary");
    QTest::newRow("gone") << "gone" << ".";
    QTest::newRow("a file") << "tiny.json" << ".";
    QTest::newRow("takes no files") << "/proc" << ".";
    QTest::newRow("gone, like the temporary folder") << "gone" << "gone";
}

void CommandsTest::aStaleRuntimeFolderDoesNoHarm()
{
    QFETCH(const QString, runtime);
    QFETCH(const QString, temporary);
    User user;
    const QDir folder(user.path("."));
    user.environment.insert("XDG_RUNTIME_DIR", folder.filePath(runtime));
    user.environment.insert("TMPDIR", folder.filePath(temporary));
    VERIFY_EXIT(user.run("run glass --out a --steps 1 --size 16x16"), 0);
    QCOMPARE(user.json("a/run.json")["status"], "finished");
}

void CommandsTest::driversAreGivenAPrivateRuntimeFolder()
{
    const QTemporaryDir usable;
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(usable.path()));
    gpu::prepareForHeadless();
    QCOMPARE(qEnvironmentVariable("XDG_RUNTIME_DIR"), usable.path());
    QCOMPARE(namesIn(usable.path()), QStringList());

    qunsetenv("XDG_RUNTIME_DIR");
    gpu::prepareForHeadless();
    const QFileInfo given(qEnvironmentVariable("XDG_RUNTIME_DIR"));
    QVERIFY(given.isDir());
    QCOMPARE(given.ownerId(), geteuid());
    QVERIFY(!given.permissions().testAnyFlags(QFile::WriteGroup | QFile::WriteOther));
}

void CommandsTest::theTimeLeftIsNoLongerThanTheRunTakes()
{
    const User user;
    QFile terminal;
    QVERIFY(terminal.open(posix_openpt(O_RDWR | O_NOCTTY), QFile::ReadOnly, QFile::AutoCloseHandle));
    QVERIFY(grantpt(terminal.handle()) == 0 && unlockpt(terminal.handle()) == 0);
    const QString run =
        "run springs-water --out a --size 16x16 --checkpoint-every 10000 --set grid.rows=512 ";
    for (const char* length : {"--steps 5000", "--steps 10000 --resume"}) {
        QProcess process;
        process.setStandardErrorFile(ptsname(terminal.handle()));
        QElapsedTimer timer;
        timer.start();
        user.start(process, run + length);
        QByteArray shown;
        std::array<char, 4096> piece{};
        for (ssize_t size = 0; (size = read(terminal.handle(), piece.data(), piece.size())) > 0;)
            shown.append(piece.data(), size);
        VERIFY_EXIT(outcomeOf(process), 0);
        const auto last = QRegularExpression(R"((?s).*\d  (\d+) s left)").match(shown);
        QVERIFY2(last.hasMatch(), shown);
        QCOMPARE_LE(last.captured(1).toInt(), timer.elapsed() / 1000 + 1);
    }
}

QTEST_GUILESS_MAIN(CommandsTest)
