#include "core/sweep/slurm_script.h"
#include "core/table/csv_writer.h"
#include "gpu/device/granted_gpus.h"
#include "tests/app/sweep_checks.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

const QString kSprings = "sweep springs-water --out s --size 64x36 --set grid.columns=8 --set grid.rows=8 ";

} // namespace

class SweepTest : public QObject
{
    Q_OBJECT

private slots:
    void aCaseEqualsItsSingleRunWhateverTheNames()
    {
        const User user;
        checkHostileSweep(user,
                          {"--jobs=2", "--device=" + QString::number(defaultDevice(user)["index"].toInt())});
        QCOMPARE(summaryColumn(user, kHostileFolder, "shared_gpu").join(' '), "true true");
    }

    void theSummaryHoldsEachCasesLastRow()
    {
        const User user;
        VERIFY_EXIT(user.run("sweep glass --out s --size 64x36 --steps 5 --vary droplets.count=2:4:2 "
                             "--vary headline.text=-1+1 --export frames"),
                    0);
        const QList<QStringList> summary = csvCells(user.path("s/summary.csv"));
        const QList<QStringList> metrics = user.table("s/case-001/metrics.csv");
        QCOMPARE(summary[0], QStringList({"run", "status", "droplets.count", "headline.text", "step_ms"}) +
                                 metrics.front() + QStringList({"device", "shared_gpu", "note"}));
        QCOMPARE(summary[2].first(4), QStringList({"case-001", "finished", "4", "'-1+1"}));
        QVERIFY(summary[2][4].toDouble() > 0);
        QCOMPARE(summary[2].mid(5, metrics.back().size()), metrics.back());
        QVERIFY(QFileInfo::exists(user.path("s/case-000/frames/frame_00000.png")));
    }

    void anotherFromTakesNoStepAgainAndIsKept()
    {
        const User user;
        const QString command = "sweep tiny.json --out s --no-picture --steps 4 --vary physics.gravity.y=-5";
        VERIFY_EXIT(user.run(command), 0);
        const QByteArray timings = contentOf(user.path("s/case-000/profile.csv"));
        VERIFY_EXIT(user.run(command + " --resume --from 0.04"), 0);
        VERIFY_EXIT(user.run(command + " --resume"), 0);
        QCOMPARE(contentOf(user.path("s/case-000/profile.csv")), timings);
        const QStringList last{user.table("s/case-000/metrics.csv").back().back()};
        for (const char* key : {"p_pa_mean", "p_pa_min", "p_pa_max"})
            QCOMPARE(summaryColumn(user, "s", key), last);
        QCOMPARE(summaryColumn(user, "s", "p_pa_std"), QStringList{"0"});
    }

    void aFailedCaseStopsNoOtherAndResumesAlone()
    {
        const User user;
        const QString command = kSprings + "--steps 2 --vary random.seed=1,2";
        QDir().mkpath(user.path("s/case-000/final.png/in-the-way"));
        VERIFY_EXIT(user.run(command), 2);
        VERIFY_EXIT(user.run(command + " --resume"), 3);
        QCOMPARE(statuses(user, "s"), "failed finished");
        VERIFY_CONTAINS(summaryColumn(user, "s", "note").value(0), "final.png");

        QDir(user.path("s/case-000/final.png")).removeRecursively();
        QVERIFY(QDir().rename(user.path("s"), user.path("moved")));
        const QByteArray log = contentOf(user.path("moved/logs/case-001.log"));
        VERIFY_EXIT(user.run(QString(command).replace("--out s", "--out moved") + " --resume"), 0);
        QCOMPARE(statuses(user, "moved"), "finished finished");
        QCOMPARE(contentOf(user.path("moved/logs/case-001.log")), log);
    }

    void anEarlierSweepGivesWayOnlyToForce()
    {
        const User user;
        VERIFY_EXIT(user.run(kSprings + "--steps 2 --vary random.seed=1,2"), 0);
        VERIFY_EXIT(user.run(kSprings + "--steps 2 --vary random.seed=1,3 --resume"), 2);
        VERIFY_EXIT(user.run(kSprings + "--steps 1 --vary random.seed=1,2 --resume"), 2);
        writeFile(user.path("s/case-001/notes.txt"), "mine");
        VERIFY_EXIT(user.run(kSprings + "--steps 1 --vary random.seed=5 --force"), 0);
        QCOMPARE(summaryColumn(user, "s", "step"), QStringList{"1"});
        QCOMPARE(namesIn(user.path("s/case-001")), QStringList{"notes.txt"});

        QVERIFY(QFile::link(user.path("."), user.path("s/case-002")));
        VERIFY_CONTAINS(user.run(kSprings + "--vary random.seed=1:3:3 --force").err, "is a link");
    }

    void aResumedSweepKeepsItsExportsForOldCasesAndNew()
    {
        const User user;
        VERIFY_EXIT(user.run(kSprings + "--steps 2 --vary random.seed=1 --export frames --every 1e-9"), 0);
        VERIFY_EXIT(
            user.run(QString(kSprings).remove("--size 64x36") + "--steps 4 --vary random.seed=1,2 --resume"),
            0);
        for (const QString folder : {"s/case-000", "s/case-001"}) {
            QCOMPARE(namesIn(user.path(folder + "/frames")).size(), 5);
            QCOMPARE(user.json(folder + "/run.json")["exports"]["width"], 64);
        }
    }

    void aFinishedCaseKeepsItsLookAndOwesItsExports()
    {
        const User user;
        const QString command = kSprings + "--steps 1 --resume --vary tiles.gap=";
        VERIFY_EXIT(user.run(command + "0.2"), 0);
        VERIFY_CONTAINS(user.run(command + "0.1,0.2").err, "has finished with tiles.gap=0.2");
        writeFile(user.path("s/case-000/metrics.csv"), "step,time_s,mine\n");
        VERIFY_EXIT(user.run(command + "0.2 --export frames"), 3);
        VERIFY_CONTAINS(summaryColumn(user, "s", "note").value(0), "metrics.csv");
    }

    void aUsersOwnFilesAndASweepKeepOutOfEachOthersWay()
    {
        const User user;
        const QString command = kSprings + "--steps 1 --vary random.seed=1";
        for (const QString name :
             {"summary.csv", "summary.svg", "base-preset.json", "case-000/metrics.csv"}) {
            QVERIFY(QDir().mkpath(user.path("s/case-000")));
            writeFile(user.path("s/" + name), "mine");
            for (const char* flag : {" --resume", " --force"})
                VERIFY_EXIT(user.run(command + flag), 2);
            QCOMPARE(contentOf(user.path("s/" + name)), "mine");
            QVERIFY(QDir(user.path("s")).removeRecursively());
        }
        VERIFY_EXIT(user.run(command), 0);
        for (const QString flag : {"", " --resume", " --force"})
            VERIFY_CONTAINS(user.run("run tiny.json --out s" + flag).err, "holds a sweep");
    }

    void aSweepKeepsItsOwnCopies_data()
    {
        QTest::addColumn<QString>("varied");
        QTest::newRow("of the preset's files") << "";
        QTest::newRow("of varied files") << " --vary scene.obstacles.rock.file=rock.obj";
    }

    void aSweepKeepsItsOwnCopies()
    {
        QFETCH(QString, varied);
        const User user;
        writeRockScene(user, "0.3");
        const QByteArray mesh = contentOf(user.path("rock.obj"));
        const QString options = " --no-picture --jobs 1 --vary random.seed=1,2,3" + varied;
        QProcess sweep;
        user.start(sweep, "sweep rock.json --out s --steps 2" + options);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(user.path("s/base-preset.json")), kPatienceMs);
        writeRockScene(user, "0.4");
        VERIFY_EXIT(outcomeOf(sweep), 0);
        QCOMPARE(contentOf(user.path("s/case-002/rock.obj")), mesh);
        VERIFY_CONTAINS(user.run("sweep rock.json --out s --steps 3 --resume" + options).err,
                        "s/base-preset.json");

        QVERIFY(QDir().rename(user.path("s"), user.path("moved")) && QFile::remove(user.path("rock.obj")));
        VERIFY_EXIT(user.run("sweep rock.json --out moved --steps 3 --resume" + options), 0);
        VERIFY_EXIT(user.run("sweep moved/base-preset.json --out moved --steps 4 --resume" + options), 0);
        QCOMPARE(summaryColumn(user, "moved", "step").join(' '), "4 4 4");
        QCOMPARE(namesIn(user.path("moved/files")), QStringList{"rock.obj"});
        VERIFY_EXIT(
            user.run("sweep tiny.json --out moved --steps 0 --no-picture --vary random.seed=1 --force"), 0);
        QVERIFY(!QFile::exists(user.path("moved/files")));
    }

    /// Stand-ins for Slurm's commands run the task elsewhere, and show its results only later.
    void resultsThatAFileSystemShowsLateStillCount()
    {
        User user;
        const auto command = [&](const char* name, const QByteArray& text) {
            writeFile(user.path(name), "#!/bin/bash\n" + text);
            QFile::setPermissions(user.path(name), QFile::ReadOwner | QFile::ExeOwner);
        };
        command(
            "sbatch",
            "env >environment; sed 's|^folder=.*|folder=$PWD/node|' | SLURM_ARRAY_TASK_ID=0 bash -s; echo 7");
        command("squeue", "echo '0|COMPLETED|None'");
        command("scancel", "");
        user.environment.insert("PATH", user.path(".:") + user.environment.value("PATH"));
        for (const char* name : {"SLURM_STEP_GPUS", "SLURM_JOB_GPUS"})
            user.environment.insert(name, "3");
        QProcess sweep;
        user.start(sweep, kSprings + "--steps 1 --vary random.seed=1 --slurm");
        QTRY_COMPARE_WITH_TIMEOUT(statuses(user, "s"), "running", 60'000);
        QVERIFY(QDir().rename(user.path("node/case-000"), user.path("s/case-000")));
        VERIFY_EXIT(outcomeOf(sweep), 0);
        QCOMPARE(statuses(user, "s"), "finished");
        QVERIFY(!contentOf(user.path("environment")).contains("_GPUS="));
    }

    void anInterruptionStopsTheCasesAndKeepsWhatIsDone()
    {
        const User user;
        QProcess sweep;
        user.start(sweep, kSlowOrQuick + QString("0.05,0.00001,0.02 --jobs 1"));
        QTRY_VERIFY_WITH_TIMEOUT(hasStepped(user, "s/case-001"), 30'000);
        QCOMPARE(statuses(user, "s"), "finished running pending");
        sweep.terminate();
        VERIFY_EXIT(outcomeOf(sweep), 130);
        QCOMPARE(statuses(user, "s"), "finished interrupted pending");
        QCOMPARE(user.json("s/case-001/run.json")["status"].toString(), "interrupted");
    }

    void everyCaseIsCheckedBeforeAnyStarts_data()
    {
        QTest::addColumn<QString>("remedy");
        const auto row = [](const char* options, const char* remedy) { QTest::newRow(options) << remedy; };
        row("tiny.json --vary scene.liquid.0.min=[0,0,0],[1,0,0]", "case-001");
        row("tiny.json --vary grid.cell_size=0.1,0.0002", "case-001");
        row("glass --vary random.seed=1 --export grid", "--export grid");
        row("glass --vary random.seed=1 --jobs 0", "from 1");
        row("glass --vary random.seed=1 --slurm --sbatch=--array=1", "--jobs");
    }

    void everyCaseIsCheckedBeforeAnyStarts()
    {
        QFETCH(QString, remedy);
        const User user;
        const Outcome outcome = user.run(QString("sweep --out s ") + QTest::currentDataTag());
        VERIFY_EXIT(outcome, 2);
        VERIFY_CONTAINS(outcome.err, remedy);
        QCOMPARE(namesIn(user.path(".")), QStringList{"tiny.json"});
    }

    void aDryRunWritesNothing()
    {
        const User user;
        const Outcome script = user.run(kSprings + "--vary random.seed=1:3:3 --slurm --jobs 2 --dry-run");
        VERIFY_CONTAINS(script.out, "\n#SBATCH --array=0-2%2\n");
        QCOMPARE(namesIn(user.path(".")), QStringList{"tiny.json"});
        QCOMPARE(arraySpecification({0, 2, 3, 4, 7}, 0), "0,2-4,7");
    }

    void aRecordOfFormat1Opens()
    {
        const SweepRecord record = readSweepRecord(MENISCUS_SOURCE_DIR "/tests/data/sweep-1.json");
        QCOMPARE(record.keys, QStringList({"transfer.scheme", "scene.liquid.0.max"}));
        QCOMPARE(record.cases.size(), 2u);
        QCOMPARE(toText(record.cases[1].values[0]) + toText(record.cases[1].values[1]), "apic[0.3,0.4,0.4]");
        QVERIFY(record.cases[1].sharedGpu);
        QCOMPARE(record.slurmJob, "42");
    }

    void onlyAFormulaGetsAnApostrophe()
    {
        for (const QString plain : {"-1", "-0.25", "-1e-07", "h1_m", "a-b", ""})
            QCOMPARE(csvField(plain), plain);
        for (const QString formula : {"=A1", "+A1", "-A1", "-1-A1", "@A1"})
            QCOMPARE(csvField(formula), '\'' + formula);
        QCOMPARE(csvField("a;=A1"), "\"a;=A1\"");
    }

    void aJobTakesTheGpusThatItWasGranted()
    {
        const std::vector<gpu::Card> node{
            {0, "0000:c1:00.0", "cc00"}, {1, "0000:01:00.0", "aa00"}, {2, "0000:41:00.0", "bb00"}};
        const auto granted = [](const std::vector<gpu::Card>& cards, const QString& variables) {
            QProcessEnvironment environment;
            for (const QString& variable : variables.split(' '))
                environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
            QString adapters;
            for (const gpu::Card& card : gpu::grantedCards(cards, environment))
                adapters += QString::number(card.adapter);
            return adapters;
        };
        QCOMPARE(granted(node, "CUDA_VISIBLE_DEVICES=1"), "012");
        QCOMPARE(granted(node, "SLURM_JOB_ID=1 SLURM_JOB_GPUS=0,2 CUDA_VISIBLE_DEVICES=0,2"), "10");
        QCOMPARE(granted(node, "SLURM_JOB_ID=1 SLURM_JOB_GPUS=0,1 SLURM_STEP_GPUS=1"), "2");
        QCOMPARE(granted({node[0]}, "SLURM_JOB_ID=1 SLURM_JOB_GPUS=2 CUDA_VISIBLE_DEVICES=0"), "0");
        QCOMPARE(granted(node, "SLURM_JOB_ID=1 SLURM_JOB_GPUS=0 CUDA_VISIBLE_DEVICES=GPU-bb-00"), "2");
        QVERIFY_THROWS_EXCEPTION(Error, granted(node, "SLURM_JOB_ID=1 SLURM_JOB_GPUS=3"));
    }
};

QTEST_GUILESS_MAIN(SweepTest)
#include "sweep_test.moc"
