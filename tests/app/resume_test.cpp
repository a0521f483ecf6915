#include "tests/app/program.h"

#include <QCryptographicHash>
#include <QDirListing>
#include <QImage>
#include <QRandomGenerator>
#include <QStandardPaths>

#include <csignal>

using namespace meniscus;
using namespace meniscus::test;

namespace {

const QString kSmallPicture = " --size 64x48";

/// All that acts on the water from outside, with the scheme left to --set.
constexpr auto kBusyTank = R"({"simulation": "tank",
    "knobs": {"tank.size": [1.2, 0.8, 0.4], "grid.cell_size": 0.1, "time.step": 0.03, "waves.strength": 0.03,
              "motion.sway": 0.02, "motion.roll": 3},
    "scene": {"liquid": [{"shape": "box", "min": [0, 0, 0], "max": [1.2, 0.3, 0.4]}],
              "obstacles": [{"name": "blade", "shape": "box", "min": [0.45, 0.1, 0.1], "max": [0.8, 0.3, 0.3],
                             "spin": [0, 0, 200]}],
              "inflows": [{"shape": "sphere", "center": [0.9, 0.65, 0.2], "radius": 0.12, "velocity": [0, -1, 0]}],
              "drains": [{"shape": "box", "min": [1.1, 0.2, 0], "max": [1.2, 0.4, 0.4]}],
              "probes": [{"kind": "force", "name": "load", "obstacle": "blade"},
                         {"kind": "pressure", "name": "p", "at": [1, 0, 0.2]}]}})";

qsizetype stepsWritten(const User& user)
{
    QFile file(user.path("out/metrics.csv"));
    return file.open(QIODevice::ReadOnly) ? file.readAll().count('\n') - 2 : -1;
}

QString newestCheckpoint(const User& user)
{
    return user.path("out/checkpoints/" + namesIn(user.path("out/checkpoints")).last());
}

void flipAByteOf(const QString& path)
{
    QByteArray bytes = contentOf(path);
    bytes[bytes.size() / 2] ^= 1;
    writeFile(path, bytes);
}

/// What the folder's files hold, but for timings and checkpoints.
QMap<QString, QByteArray> resultsIn(const User& user, const QString& name)
{
    const QDir folder(user.path(name));
    QMap<QString, QByteArray> results{
        {"hash", user.json(name + "/run.json")["state_hash"].toString().toUtf8()}};
    using Flag = QDirListing::IteratorFlag;
    for (const auto& entry : QDirListing(folder.path(), Flag::FilesOnly | Flag::Recursive))
        if (const QString path = folder.relativeFilePath(entry.filePath());
            !path.startsWith("checkpoints/") && !path.startsWith("profile.") && path != "run.json" &&
            path != "final.png")
            results[path] = contentOf(entry.filePath());
    return results;
}

void verifySameResults(const User& user)
{
    const auto resumed = resultsIn(user, "out");
    const auto unbroken = resultsIn(user, "unbroken");
    QCOMPARE(resumed["hash"].size(), 16);
    QCOMPARE(resumed.keys(), unbroken.keys());
    for (const QString& name : resumed.keys())
        QVERIFY2(resumed[name] == unbroken[name], qPrintable(name));
    const QList<QStringList> costs = user.table("out/profile.csv");
    QCOMPARE(costs.size(), user.table("unbroken/profile.csv").size());
    QCOMPARE(costs.last().first().toInt(), costs.size() - 1);
}

} // namespace

class ResumeTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunStoppedAnywhereEndsAsAnUnbrokenOne_data();
    void aRunStoppedAnywhereEndsAsAnUnbrokenOne();
    void aDamagedCheckpointFallsBackToTheOneBefore();
    void exportsGoOnAsIfNeverStopped();
    void aResumedRunKeepsItsExportOptions_data();
    void aResumedRunKeepsItsExportOptions();
    void aShorterRunIsRefusedAfterAKill();
    void anEditInTheFolderIsOtherPhysics_data();
    void anEditInTheFolderIsOtherPhysics();
    void otherPhysicsIsRefusedAndAnotherLookIsNot();
    void aChangedMeshIsOtherPhysics();
    void workIsNeverGivenUpInSilence();
    void aMovedFolderLeavesItsOldPathAlone();
    void anotherToolsRecordIsNotOurs();
    void aVideoKeepsItsFramesAndItsPace();
    void aPictureOrAVideoOfAShorterRunIsMadeAgain();
    void anEditedTableIsNotWrittenOver_data();
    void anEditedTableIsNotWrittenOver();
    void frozenCheckpointsResume_data();
    void frozenCheckpointsResume();
};

void ResumeTest::aRunStoppedAnywhereEndsAsAnUnbrokenOne_data()
{
    QTest::addColumn<QString>("preset");
    QTest::newRow("FLIP") << "busy.json";
    if (qEnvironmentVariableIsSet("MENISCUS_LONG"))
        QTest::newRow("APIC") << "busy.json --set transfer.scheme=apic";
    QTest::newRow("springs") << "springs-water";
    QTest::newRow("glass") << "glass-rain";
}

void ResumeTest::aRunStoppedAnywhereEndsAsAnUnbrokenOne()
{
    QFETCH(QString, preset);
    const User user;
    writeFile(user.path("busy.json"), kBusyTank);
    const QString run = "run " + preset + kSmallPicture;
    QRandomGenerator random(7);
    const int rounds = qEnvironmentVariableIsSet("MENISCUS_LONG") ? 30 : 3;
    for (int round = 0; round < rounds; ++round) {
        const qsizetype goal = stepsWritten(user) + random.bounded(4, 9);
        QProcess process;
        user.start(process, run + " --out out --steps 1000000000 --checkpoint-every 3 --resume");
        QVERIFY(QTest::qWaitFor([&] { return stepsWritten(user) >= goal; }, kPatienceMs));
        const bool isPolite = round % 3 == 1;
        QCOMPARE(kill(pid_t(process.processId()), isPolite ? SIGTERM : SIGKILL), 0);
        VERIFY_EXIT(outcomeOf(process), isPolite ? 130 : -1);
        if (isPolite)
            QVERIFY(newestCheckpoint(user).endsWith(QString("0%1.checkpoint").arg(stepsWritten(user))));
    }
    const QString steps = QString(" --steps %1").arg(stepsWritten(user) + 10);
    const Outcome last = user.run(run + " --out out --resume" + steps);
    VERIFY_EXIT(last, 0);
    VERIFY_CONTAINS(last.err, "Resuming after step");
    VERIFY_EXIT(user.run(run + " --out unbroken" + steps), 0);
    verifySameResults(user);
}

void ResumeTest::aDamagedCheckpointFallsBackToTheOneBefore()
{
    const User user;
    const QString run = "run glass" + kSmallPicture;
    VERIFY_EXIT(user.run(run + " --out unbroken --steps 40"), 0);
    VERIFY_EXIT(user.run(run + " --out out --steps 25 --checkpoint-every 10"), 0);
    QCOMPARE(namesIn(user.path("out/checkpoints")),
             QStringList({"step-0000000000020.checkpoint", "step-0000000000025.checkpoint"}));

    flipAByteOf(newestCheckpoint(user));
    const Outcome fromBefore = user.run(run + " --out out --steps 30 --resume");
    VERIFY_CONTAINS(fromBefore.err, "25.checkpoint is damaged");
    VERIFY_CONTAINS(fromBefore.err, "Resuming after step 20.");

    QVERIFY(QFile::resize(newestCheckpoint(user), 100));
    const Outcome fromStart = user.run(run + " --out out --steps 40 --resume");
    VERIFY_EXIT(fromStart, 0);
    VERIFY_CONTAINS(fromStart.err, "starts from the beginning");
    verifySameResults(user);
}

void ResumeTest::exportsGoOnAsIfNeverStopped()
{
    const User user;
    const QString run = "run tiny.json --export surface,grid,particles --every 0.03" + kSmallPicture;
    VERIFY_EXIT(user.run(run + " --out unbroken --steps 11"), 0);
    VERIFY_EXIT(user.run(run + " --out out --steps 5 --checkpoint-every 100"), 0);
    VERIFY_EXIT(user.run(run + " --out out --steps 11 --resume"), 0);
    verifySameResults(user);
}

void ResumeTest::aResumedRunKeepsItsExportOptions_data()
{
    QTest::addColumn<QString>("first");
    QTest::addColumn<bool>("isOfPreviousRelease");
    QTest::newRow("from the start") << "" << false;
    QTest::newRow("from a checkpoint") << " --checkpoint-every 4" << false;
    QTest::newRow("without a record of them") << "" << true;
}

void ResumeTest::aResumedRunKeepsItsExportOptions()
{
    QFETCH(QString, first);
    QFETCH(bool, isOfPreviousRelease);
    const User user;
    const QString video = QStandardPaths::findExecutable("ffmpeg").isEmpty() ? ",frames" : " --video";
    const QString run = "run tiny.json --every 0.02" + kSmallPicture + " --export particles,grid" + video;
    VERIFY_EXIT(user.run(run + " --out unbroken --steps 12"), 0);
    VERIFY_EXIT(user.run(run + " --out out --steps 5" + first), 0);
    QJsonObject record = user.json("out/run.json").toObject();
    for (const char* key : {"outputs", "exports", "physics_sha1"})
        if (isOfPreviousRelease)
            record.remove(key);
    writeFile(user.path("out/run.json"), QJsonValue(record).toJson());
    VERIFY_EXIT(user.run("run tiny.json --out out --steps 12 --resume"), 0);
    verifySameResults(user);
    QCOMPARE(QImage(user.path("out/final.png")).size(), QSize(64, 48));

    auto before = resultsIn(user, "out");
    VERIFY_EXIT(user.run("run tiny.json --out out --steps 14 --resume --export none --no-video"), 0);
    auto after = resultsIn(user, "out");
    for (const char* name : {"hash", "metrics.csv", "statistics.csv", "wave-statistics.csv", "spectra.csv"})
        QVERIFY(before.take(name) != after.take(name));
    QVERIFY(before == after);
}

void ResumeTest::aShorterRunIsRefusedAfterAKill()
{
    const User user;
    QProcess process;
    user.start(process, "run glass --out out --steps 1000000000 --no-picture");
    QVERIFY(QTest::qWaitFor([&] { return stepsWritten(user) > 20; }, kPatienceMs));
    process.kill();
    process.waitForFinished();
    const QByteArray metrics = contentOf(user.path("out/metrics.csv"));
    const Outcome refused = user.run("run glass --out out --steps 10 --resume");
    VERIFY_EXIT(refused, 2);
    VERIFY_CONTAINS(refused.err, "already reached");
    QCOMPARE(contentOf(user.path("out/metrics.csv")), metrics);
}

void ResumeTest::anEditInTheFolderIsOtherPhysics_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<QByteArray>("from");
    QTest::addColumn<QByteArray>("to");
    QTest::addColumn<QString>("named");
    using B = QByteArray;
    QTest::newRow("a knob") << "preset.json" << B("-9.81") << B("-1.62") << "physics.gravity";
    QTest::newRow("a mesh") << "rock.obj" << B("0.3") << B("0.4") << "scene.obstacles[0].file";
    QTest::newRow("a row") << "metrics.csv" << B("\n1,0.0") << B("\n1,0.1") << "metrics.csv: is no longer";
}

void ResumeTest::anEditInTheFolderIsOtherPhysics()
{
    QFETCH(QString, file);
    QFETCH(QByteArray, from);
    QFETCH(QByteArray, to);
    QFETCH(QString, named);
    const User user;
    writeRockScene(user, "0.3");
    VERIFY_EXIT(user.run("run rock.json --out out --steps 4 --checkpoint-every 2 --no-picture"), 0);
    const QByteArray original = contentOf(user.path("out/" + file));
    writeFile(user.path("out/" + file), QByteArray(original).replace(from, to));
    const QString resume = "run out/preset.json --out out --steps 6 --resume";
    // The checkpoint knows, with or without the record.
    for (int round = 0; round < 2; ++round) {
        const Outcome refused = user.run(resume);
        VERIFY_EXIT(refused, 2);
        VERIFY_CONTAINS(refused.err, named);
        QFile::remove(user.path("out/run.json"));
    }
    writeFile(user.path("out/" + file), original);
    VERIFY_EXIT(user.run(resume + " --no-picture"), 0);

    QVERIFY(QDir(user.path("out/checkpoints")).removeRecursively());
    writeFile(user.path("out/" + file), QByteArray(original).replace(from, to));
    VERIFY_EXIT(user.run(resume), file == "metrics.csv" ? 0 : 2);
}

void ResumeTest::otherPhysicsIsRefusedAndAnotherLookIsNot()
{
    const User user;
    const QString run = "run glass --out out" + kSmallPicture;
    VERIFY_EXIT(user.run(run + " --steps 5 --checkpoint-every 5"), 0);
    const auto before = resultsIn(user, "out");
    const Outcome refused = user.run(run + " --steps 9 --resume --set droplets.count=7");
    VERIFY_EXIT(refused, 2);
    VERIFY_CONTAINS(refused.err, "droplets.count was");
    VERIFY_EXIT(user.run("run springs-water --out out --resume"), 2);
    VERIFY_EXIT(user.run(run + " --resume --force"), 2);
    QCOMPARE(resultsIn(user, "out"), before);

    VERIFY_EXIT(user.run(run + " --steps 9 --resume --set headline.text=Other"), 0);
    QCOMPARE(user.json("out/preset.json")["knobs"]["headline.text"], "Other");
    VERIFY_EXIT(user.run(run + " --steps 1 --force"), 0);
    QVERIFY(!QFile::exists(user.path("out/checkpoints")));
}

void ResumeTest::aChangedMeshIsOtherPhysics()
{
    const User user;
    writeRockScene(user, "0.3");
    const QString options = " --out out --checkpoint-every 1 --resume" + kSmallPicture;
    VERIFY_EXIT(user.run("run rock.json --steps 1" + options), 0);
    VERIFY_EXIT(user.run("run rock.json --steps 2" + options), 0);
    VERIFY_EXIT(user.run("run out/preset.json --steps 3" + options), 0);
    QCOMPARE(namesIn(user.path("out")).filter("rock"), QStringList{"rock.obj"});

    writeRockScene(user, "0.4");
    const Outcome refused = user.run("run rock.json --steps 4" + options);
    VERIFY_EXIT(refused, 2);
    VERIFY_CONTAINS(refused.err, "scene.obstacles[0].file");
}

void ResumeTest::workIsNeverGivenUpInSilence()
{
    const User user;
    const QString run = "run glass --out out --checkpoint-every 100" + kSmallPicture;
    VERIFY_EXIT(user.run(run + " --steps 20"), 0);
    const QByteArray record = contentOf(user.path("out/run.json"));
    VERIFY_EXIT(user.run(run + " --steps 20 --resume"), 0);
    VERIFY_CONTAINS(user.run(run + " --steps 10 --resume").err, "already reached step 20");

    const QByteArray metrics = contentOf(user.path("out/metrics.csv"));
    writeFile(user.path("out/metrics.csv"), QByteArray(metrics).replace(',', ';'));
    VERIFY_CONTAINS(user.run(run + " --steps 30 --resume").err, "Put the original back");
    writeFile(user.path("out/metrics.csv"), metrics);

    QByteArray newer = contentOf(newestCheckpoint(user)).chopped(20);
    newer[newer.indexOf('\n') + 4] = 99;
    writeFile(newestCheckpoint(user), newer + QCryptographicHash::hash(newer, QCryptographicHash::Sha1));
    const Outcome refused = user.run(run + " --steps 30 --resume");
    VERIFY_EXIT(refused, 2);
    VERIFY_CONTAINS(refused.err, "format 99");
    QCOMPARE(contentOf(user.path("out/run.json")), record);
}

void ResumeTest::aMovedFolderLeavesItsOldPathAlone()
{
    const User user;
    QProcess first;
    user.start(first, "run glass-rain --out out --steps 1000000 --checkpoint-every 5" + kSmallPicture);
    QTRY_VERIFY_WITH_TIMEOUT(stepsWritten(user) > 10, kPatienceMs);
    kill(pid_t(first.processId()), SIGSTOP);
    QVERIFY(QDir(user.path("")).rename("out", "moved"));
    const Outcome second = user.run("run springs-water --out out --steps 3" + kSmallPicture);
    const auto before = resultsIn(user, "out");
    kill(pid_t(first.processId()), SIGCONT);
    VERIFY_EXIT(second, 0);
    const Outcome stopped = outcomeOf(first);
    VERIFY_EXIT(stopped, 3);
    QVERIFY(resultsIn(user, "out") == before);
    QCOMPARE(user.json("out/run.json")["steps"].toInt(), 3);
}

void ResumeTest::anotherToolsRecordIsNotOurs()
{
    const User user;
    const auto isSpared = [&](const QString& command, const QString& record, const QByteArray& content,
                              const QString& mine) {
        QDir(user.path("out")).removeRecursively();
        makeFolder(user.path("out"));
        writeFile(user.path("out/" + record), content);
        writeFile(user.path("out/" + mine), "mine");
        return user.run(command + " --out out --steps 1 --force").code == 2 &&
               contentOf(user.path("out/" + mine)) == "mine" &&
               contentOf(user.path("out/" + record)) == content;
    };
    for (const QByteArray content :
         {"{}", R"([{"command": "x"}])", R"({"method": "grid"})", R"({"status": "ok", "loss": NaN})",
          "// mine\n{}", R"({"simulation": "glass",})"}) {
        QVERIFY2(isSpared("run glass", "run.json", content, "metrics.csv"), content);
        QVERIFY2(
            isSpared("sweep tiny.json --vary transfer.scheme=flip", "sweep.json", content, "summary.csv"),
            content);
    }
}

void ResumeTest::aVideoKeepsItsFramesAndItsPace()
{
    if (QStandardPaths::findExecutable("ffprobe").isEmpty())
        QSKIP("Install ffmpeg to test videos.");
    const User user;
    const auto framesIn = [&](const QString& name) {
        QProcess probe;
        probe.start("ffprobe",
                    {"-v", "error", "-show_entries", "stream=nb_frames", "-of", "csv=p=0", user.path(name)});
        return outcomeOf(probe).out.trimmed().toInt();
    };
    const QString run = "run springs-water --out out --checkpoint-every 6" + kSmallPicture;
    VERIFY_EXIT(user.run(run + " --seconds 0.4 --export frames --every 0.05"), 0);
    VERIFY_EXIT(user.run(run + " --seconds 0.4 --resume --video"), 0);
    QCOMPARE(framesIn("out/frames.mp4"), 9);
    VERIFY_EXIT(user.run(run + " --seconds 0.6 --resume --every 0.1"), 0);
    QCOMPARE(framesIn("out/frames.mp4"), 7);
    VERIFY_EXIT(user.run(run + " --seconds 0.7 --resume --every 0.05"), 0);
    QCOMPARE(framesIn("out/frames.mp4"), 15);

    QVERIFY(QDir(user.path("out/frames")).removeRecursively());
    const Outcome outcome = user.run(run + " --seconds 0.8 --resume");
    VERIFY_EXIT(outcome, 0);
    VERIFY_CONTAINS(outcome.err, "frames-2.mp4");
    QCOMPARE(framesIn("out/frames-2.mp4"), 15);
}

/// The stand-in for ffmpeg writes how many frames it was given, or has the run interrupted.
void ResumeTest::aPictureOrAVideoOfAShorterRunIsMadeAgain()
{
    User user;
    writeFile(user.path("ffmpeg"), "#!/bin/sh\nif [ -e ../../stop ]; then kill $PPID; exec sleep 60; fi\n"
                                   "wc -l <list >frames.mp4\n");
    QVERIFY(QFile::setPermissions(user.path("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner));
    user.environment.insert("PATH", user.path(".:") + user.environment.value("PATH"));
    const auto framesAfter = [&](const QString& options, int code) {
        const Outcome outcome =
            user.run("run springs-water --out out --resume --every 1e-9" + kSmallPicture + options);
        return outcome.code == code ? contentOf(user.path("out/frames.mp4")).trimmed().toInt() : -1;
    };
    QCOMPARE(framesAfter(" --steps 1 --video", 0), 2);
    QCOMPARE(framesAfter(" --steps 2 --export frames --no-video --no-picture", 0), 2);
    QVERIFY(!QFile::exists(user.path("out/final.png")));
    QCOMPARE(framesAfter(" --steps 2 --picture", 0), 2);
    QCOMPARE(framesAfter(" --steps 2 --video --no-picture", 0), 3);
    QVERIFY(QFile::exists(user.path("out/final.png")));

    writeFile(user.path("stop"), "");
    QCOMPARE(framesAfter(" --steps 3", 130), 3);
    QVERIFY(QFile::remove(user.path("stop")));
    QCOMPARE(framesAfter(" --steps 3", 0), 4);
}

void ResumeTest::anEditedTableIsNotWrittenOver_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<QByteArray>("from");
    QTest::addColumn<QByteArray>("to");
    QTest::newRow("another separator") << "exports.csv" << QByteArray(",") << QByteArray(";");
    QTest::newRow("a column of exports") << "exports.csv" << QByteArray("\n") << QByteArray(",x\n");
    QTest::newRow("a column of metrics") << "metrics.csv" << QByteArray("\n") << QByteArray(",x\n");
}

void ResumeTest::anEditedTableIsNotWrittenOver()
{
    QFETCH(QString, file);
    QFETCH(QByteArray, from);
    QFETCH(QByteArray, to);
    const User user;
    VERIFY_EXIT(user.run("run springs-water --out out --steps 4 --export frames" + kSmallPicture), 0);
    writeFile(user.path("out/" + file), contentOf(user.path("out/" + file)).replace(from, to));
    const auto before = resultsIn(user, "out");
    const Outcome outcome = user.run("run springs-water --out out --steps 8 --resume");
    VERIFY_EXIT(outcome, 2);
    VERIFY_CONTAINS(outcome.err, file);
    QVERIFY(resultsIn(user, "out") == before);
}

void ResumeTest::frozenCheckpointsResume_data()
{
    QTest::addColumn<QString>("folder");
    for (const char* name :
         {"1/tank", "1/tank-with-foam", "1/springs", "1/glass", "2/tank-with-foam", "2/tank-with-air"})
        QTest::newRow(name) << name;
}

void ResumeTest::frozenCheckpointsResume()
{
    QFETCH(QString, folder);
    const User user;
    const QDir frozen(MENISCUS_SOURCE_DIR "/tests/data/checkpoint-" + folder);
    QVERIFY(QDir().mkpath(user.path("out/checkpoints")));
    for (const char* name : {"preset.json", "metrics.csv", "checkpoints/step-0000000000005.checkpoint"})
        QVERIFY(QFile::copy(frozen.filePath(name), user.path(QString("out/") + name)));

    const QString run = "run out/preset.json --out out --resume" + kSmallPicture;
    VERIFY_EXIT(user.run(run + " --steps 5"), 0);
    QCOMPARE(user.json("out/run.json")["state_hash"],
             QJsonValue::fromJson(contentOf(frozen.filePath("run.json")))["state_hash"]);
    VERIFY_EXIT(user.run(run + " --steps 8"), 0);
    QVERIFY(contentOf(user.path("out/metrics.csv")).startsWith(contentOf(frozen.filePath("metrics.csv"))));
    QCOMPARE(stepsWritten(user), 8);
}

QTEST_GUILESS_MAIN(ResumeTest)
#include "resume_test.moc"
