#include "tests/app/slurm_cluster.h"
#include "tests/app/sweep_checks.h"
#include "tests/support/scenes.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr int kSlurmPatienceMs = 20'000;

} // namespace

class SlurmTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<SlurmCluster> m_cluster;
    std::unique_ptr<User> m_user;

    QString job() const { return m_user->json("s/sweep.json")["slurm_job"].toString(); }
    bool isQueueEmpty() const { return m_cluster->run("squeue", {"--noheader"}).isEmpty(); }

private slots:
    void initTestCase()
    {
        if (!SlurmCluster::isInstalled() && qEnvironmentVariableIsEmpty("CI"))
            QSKIP("This needs slurmctld, slurmd, slurm-client and munge.");
        QVERIFY(SlurmCluster::isInstalled());
        m_cluster = std::make_unique<SlurmCluster>();
        QTRY_VERIFY2_WITH_TIMEOUT(m_cluster->isReady(), m_cluster->log().constData(), 20'000);
    }

    void init()
    {
        m_user = std::make_unique<User>();
        m_user->environment = m_cluster->reach(m_user->environment);
    }

    void cleanup() { m_cluster->run("scancel", {"--partition=main"}); }
    void cleanupTestCase() { m_cluster.reset(); }

    void aCaseEqualsItsSingleRunWhateverTheNames()
    {
        m_user->environment.insert("SQUEUE_PARTITION", "another");
        checkHostileSweep(*m_user, {"--slurm", "--sbatch=--job-name=a b"});
        QCOMPARE(m_cluster->run("squeue", {"--noheader", "--states=all", "--format=%j"}), "a b\na b");
        QVERIFY(QFileInfo::exists(m_user->path(kHostileFolder + "/logs/case-001.log")));
    }

    void pythonSweepsOnSlurmToo()
    {
        QProcess python;
        m_user->environment.insert("MENISCUS_PROGRAM", MENISCUS_PROGRAM);
        m_user->environment.insert("XDG_CACHE_HOME",
                                   qEnvironmentVariable("XDG_CACHE_HOME", QDir::homePath() + "/.cache"));
        python.setProcessEnvironment(m_user->environment);
        python.setWorkingDirectory(m_user->path("."));
        python.start(MENISCUS_SOURCE_DIR "/scripts/python", {"-c", R"(
import meniscus
sweep = meniscus.sweep("springs-water", "s", {"random.seed": [7]}, steps=1, picture=False, slurm=True, sbatch=["--job-name=py"])
print(*sweep.summary["status"]))"});
        QCOMPARE(outcomeOf(python).out.trimmed(), "finished");
        VERIFY_CONTAINS(m_cluster->run("squeue", {"--noheader", "--states=all", "--format=%j"}), "py");
    }

    void whatSlurmRefusesLeavesNothingInTheWay()
    {
        const QString command = "sweep tiny.json --out s --slurm --vary random.seed=";
        const Outcome tooMany = m_user->run(command + "1:5:5");
        VERIFY_EXIT(tooMany, 2);
        VERIFY_CONTAINS(tooMany.err, "MaxArraySize");
        VERIFY_CONTAINS(m_user->run(command + "1 --sbatch=--partition=none").err, "invalid partition");

        VERIFY_EXIT(m_user->run("sweep tiny.json --out s --steps 1 --no-picture --vary random.seed=1"), 0);
        VERIFY_EXIT(m_user->run(command + "1 --force --sbatch=--partition=none"), 2);
        VERIFY_EXIT(m_user->run(command + "1:5:5 --force"), 2);
        QCOMPARE(statuses(*m_user, "s"), "finished");
        VERIFY_EXIT(m_user->run(command + "1,2 --force --steps 1 --no-picture"), 0);
    }

    void aRequeuedTaskResumesAndCtrlCCancelsTheArray()
    {
        QProcess sweep;
        m_user->start(sweep,
                      kSlowOrQuick + QString("0.00001 --slurm --sbatch=--gres=gpu:1 --device llvmpipe"));
        QTRY_VERIFY_WITH_TIMEOUT(hasStepped(*m_user, "s/case-000") && statuses(*m_user, "s") == "running",
                                 kSlurmPatienceMs);
        const QString task = job() + "_0";
        m_cluster->run("scontrol", {"requeue", task});
        QTRY_COMPARE_WITH_TIMEOUT(statuses(*m_user, "s"), "pending", kSlurmPatienceMs);
        const QByteArray costs = contentOf(m_user->path("s/case-000/profile.csv"));
        QTest::qWait(1000); // slurmd refuses a task in the second in which it last ended it
        m_cluster->run("scontrol", {"update", "JobId=" + task, "StartTime=now"}); // else in two minutes
        QTRY_VERIFY_WITH_TIMEOUT(contentOf(m_user->path("s/case-000/profile.csv")).size() > costs.size(),
                                 kSlurmPatienceMs);
        // No second attempt would take the same times.
        QVERIFY(contentOf(m_user->path("s/case-000/profile.csv")).startsWith(costs));
        VERIFY_CONTAINS(contentOf(m_user->path("s/logs/case-000.log")), "with GPUs [0]");

        kill(pid_t(sweep.processId()), SIGINT);
        const Outcome outcome = outcomeOf(sweep);
        VERIFY_EXIT(outcome, 130);
        VERIFY_CONTAINS(outcome.err, "requeued");
        QVERIFY(isQueueEmpty());
        QCOMPARE(m_user->json("s/case-000/run.json")["status"].toString(), "interrupted");
    }

    void anArrayOutlivesItsSweepAndIsGatheredLater()
    {
        const QString command = kSlowOrQuick + QString("0.05 --slurm");
        QProcess sweep;
        sweep.setChildProcessModifier([] { std::signal(SIGHUP, SIG_DFL); }); // the tests may run under nohup
        m_user->start(sweep, command + " --sbatch=--hold");
        QTRY_VERIFY_WITH_TIMEOUT(statuses(*m_user, "s") == "pending" && !job().isEmpty(), kSlurmPatienceMs);
        kill(pid_t(sweep.processId()), SIGHUP);
        VERIFY_EXIT(outcomeOf(sweep), 130);
        VERIFY_CONTAINS(m_user->run(command + " --resume").err, "still at work");
        m_cluster->run("scontrol", {"release", job()});
        QTRY_VERIFY_WITH_TIMEOUT(isQueueEmpty(), kSlurmPatienceMs);

        // Slurm says the same of a job that it never had as of one that it has forgotten.
        QJsonObject record = m_user->json("s/sweep.json").toObject();
        record["slurm_job"] = "9999";
        writeFile(m_user->path("s/sweep.json"), QJsonValue(record).toJson());
        const Outcome gathered = m_user->run(command + " --resume");
        VERIFY_EXIT(gathered, 0);
        QVERIFY(!gathered.err.contains("Submitted"));
        QCOMPARE(statuses(*m_user, "s"), "finished");
    }

    // Last, since Slurm looks at time limits only every 30 s from its start.
    void tasksThatAreCancelledOrTimeOutAreReported()
    {
        SKIP_UNLESS_LONG();
        QProcess sweep;
        m_user->start(sweep,
                      kSlowOrQuick + QString("0.00001,0.00002,0.05,0.02 --slurm --jobs 2 --device llvmpipe"));
        QTRY_VERIFY_WITH_TIMEOUT(hasStepped(*m_user, "s/case-000") && hasStepped(*m_user, "s/case-001"),
                                 kSlurmPatienceMs);
        m_cluster->run("scancel", {job() + "_2"}); // it has no record of its own yet, and so just vanishes
        m_cluster->run("scancel", {job() + "_0"});
        m_cluster->run("scontrol",
                       {"update", "JobId=" + job() + "_1", "EndTime=now+3"}); // a past one is refused
        VERIFY_EXIT(outcomeOf(sweep), 3);
        QCOMPARE(statuses(*m_user, "s"), "interrupted interrupted interrupted finished");
        const QStringList notes = summaryColumn(*m_user, "s", "note");
        VERIFY_CONTAINS(notes[0], "cancelled");
        VERIFY_CONTAINS(notes[1], "time limit");
        VERIFY_CONTAINS(notes[2], "left the queue");
        QCOMPARE(summaryColumn(*m_user, "s", "shared_gpu").first(3).join(' '), "true true false");
    }
};

QTEST_GUILESS_MAIN(SlurmTest)
#include "slurm_test.moc"
