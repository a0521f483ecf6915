// What a run does when the machine lets it down.
#include "tests/app/program.h"
#include "tests/faults/faults.h"

#include <QImage>
#include <QXmlStreamReader>

#include <linux/capability.h>
#include <sys/prctl.h>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr auto kRun = "run tiny.json --out out --steps 2 --checkpoint-every 1 --size 64x48";

bool isWholeXml(const QString& path)
{
    QXmlStreamReader reader(contentOf(path));
    while (!reader.atEnd())
        reader.readNext();
    return !reader.hasError();
}

/// The first file of a run's folder that is not whole, or nothing.
QString brokenFileIn(const QString& folder)
{
    for (const auto& entry :
         QDirListing(folder, QDirListing::IteratorFlag::Recursive | QDirListing::IteratorFlag::FilesOnly)) {
        const QString path = entry.filePath();
        const QString suffix = entry.suffix();
        const QByteArray content = contentOf(path);
        const bool isWhole = suffix == "json"  ? QJsonValue::fromJson(content).isObject()
                             : suffix == "csv" ? content.isEmpty() || content.endsWith('\n')
                             : suffix == "png" ? !QImage(path).isNull()
                             : suffix == "svg" || suffix == "pvd" ? isWholeXml(path)
                             : suffix == "vtp" || suffix == "vti" ? content.endsWith("</VTKFile>\n")
                                                                  : suffix == "checkpoint";
        if (!isWhole)
            return path;
    }
    return {};
}

/// The disk lasts only as long as its namespace, so what the run left there is copied out.
Outcome runOnSmallDisk(const User& user, const QString& arguments, int kilobytes)
{
    const QString script =
        QString("mkdir disk && mount -t tmpfs -o size=%1k none disk && \"$0\" %2; code=$?; "
                "cp -R disk/out out; exit $code")
            .arg(kilobytes)
            .arg(QString(arguments).replace("--out out", "--out disk/out"));
    QProcess process;
    process.setWorkingDirectory(user.path("."));
    process.setProcessEnvironment(user.environment);
    process.start("unshare", {"-rm", "sh", "-c", script, MENISCUS_PROGRAM});
    return outcomeOf(process);
}

} // namespace

class FaultsTest : public QObject
{
    Q_OBJECT

    const User m_lucky;

    /// The run says why it failed and has written nothing false. Resumed, it ends as if nothing had happened.
    void verifyRecovery(User& user, const Outcome& failure, const QString& cause, const QString& run = kRun)
    {
        VERIFY_EXIT(failure, 3);
        VERIFY_CONTAINS(failure.err, cause);
        QCOMPARE(brokenFileIn(user.path("out")), "");
        const QByteArray metrics = contentOf(m_lucky.path("out/metrics.csv"));
        if (QFile::exists(user.path("out/metrics.csv"))) {
            QVERIFY(metrics.startsWith(contentOf(user.path("out/metrics.csv"))));
            QCOMPARE(user.json("out/run.json")["status"], "failed");
        }
        user.environment = m_lucky.environment;
        VERIFY_EXIT(user.run(run + " --resume"), 0);
        QCOMPARE(contentOf(user.path("out/metrics.csv")), metrics);
        QCOMPARE(user.json("out/run.json")["state_hash"], m_lucky.json("out/run.json")["state_hash"]);
    }

private slots:
    void initTestCase() { VERIFY_EXIT(m_lucky.run(kRun), 0); }

    void aDeviceMayBeLostAtAnySubmission()
    {
        const int stride = qEnvironmentVariableIsSet("MENISCUS_LONG") ? 1 : 3;
        for (int submission = 1; !QTest::currentTestFailed(); submission += stride) {
            User user;
            addFault(user.environment, kLoseAtSubmission, QString::number(submission));
            const Outcome outcome = user.run(kRun);
            if (outcome.code == 0) {
                QCOMPARE_GT(submission, 8);
                return;
            }
            verifyRecovery(user, outcome, "was lost");
        }
    }

    void memoryMayRunOutAtAnyAllocation()
    {
        const int stride = qEnvironmentVariableIsSet("MENISCUS_LONG") ? 1 : 2;
        for (int allocations = 0; !QTest::currentTestFailed(); allocations += stride) {
            User user;
            addFault(user.environment, kAllocations, QString::number(allocations));
            const Outcome outcome = user.run(kRun);
            if (outcome.code == 0) {
                QCOMPARE_GT(allocations, 0);
                QCOMPARE(contentOf(user.path("out/metrics.csv")), contentOf(m_lucky.path("out/metrics.csv")));
                return;
            }
            verifyRecovery(user, outcome, "memory");
        }
    }

    void theDiskMayFillUpAtAnyFile()
    {
        if (QProcess::execute("unshare", {"-rm", "mount", "-t", "tmpfs", "none", m_lucky.path("out")}) != 0)
            QSKIP("A small disk needs unshare, and the right to make user namespaces.");
        const QString run = QString(kRun) + " --export particles,grid";
        const int stride = qEnvironmentVariableIsSet("MENISCUS_LONG") ? 4 : 20;
        for (int kilobytes = 4; !QTest::currentTestFailed(); kilobytes += stride) {
            User user;
            const Outcome outcome = runOnSmallDisk(user, run, kilobytes);
            if (outcome.code == 0) {
                QCOMPARE_GT(kilobytes, 100);
                return;
            }
            verifyRecovery(user, outcome, "(No space left on device). Free some space", run);
        }
    }

    void aReadOnlyFolderIsRefusedAndLeftAsItIs_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("a run") << "run tiny.json --out out --force";
        QTest::newRow("a run below it") << "run tiny.json --out out/new";
        QTest::newRow("a sweep") << "sweep tiny.json --out out/new --vary random.seed=1,2";
    }

    void aReadOnlyFolderIsRefusedAndLeftAsItIs()
    {
        QFETCH(const QString, arguments);
        const QString folder = m_lucky.path("out");
        const QStringList before = namesIn(folder);
        const QFile::Permissions permissions = QFile::permissions(folder);
        QVERIFY(QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner));
        QProcess process;
        // Permissions bind root too, once it gives this up.
        process.setChildProcessModifier([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
        m_lucky.start(process, arguments);
        const Outcome outcome = outcomeOf(process);
        QFile::setPermissions(folder, permissions);
        VERIFY_EXIT(outcome, 2);
        VERIFY_CONTAINS(outcome.err, "permissions");
        QCOMPARE(namesIn(folder), before);
    }

    void withoutADriverNothingIsWritten_data()
    {
        QTest::addColumn<QString>("arguments");
        for (const char* arguments : {kRun, "sweep tiny.json --out out --vary random.seed=1,2", "bench", ""})
            QTest::addRow("meniscus %s", arguments) << arguments;
    }

    void withoutADriverNothingIsWritten()
    {
        QFETCH(const QString, arguments);
        User user;
        user.environment.insert("VK_DRIVER_FILES", user.path("none.json"));
        const Outcome outcome = user.run(arguments);
        VERIFY_EXIT(outcome, 3);
        VERIFY_CONTAINS(outcome.err, "Install your graphics card's Vulkan driver");
        QCOMPARE(namesIn(user.path(".")), QStringList{"tiny.json"});
    }

    void ofTwoProgramsThatStartTogetherOneGetsTheFolder()
    {
        const User user;
        std::array<QProcess, 2> rivals;
        for (QProcess& rival : rivals)
            user.start(rival, kRun);
        std::array codes{outcomeOf(rivals[0]).code, outcomeOf(rivals[1]).code};
        std::ranges::sort(codes);
        QCOMPARE(codes[0], 0);
        QCOMPARE(codes[1], 2);
        QCOMPARE(contentOf(user.path("out/metrics.csv")), contentOf(m_lucky.path("out/metrics.csv")));
    }
};

QTEST_GUILESS_MAIN(FaultsTest)
#include "faults_test.moc"
