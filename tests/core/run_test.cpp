#include "core/model/run_length.h"
#include "core/run/run.h"
#include "core/run/run_folder.h"
#include "core/run/run_tables.h"
#include "tests/core/toy_type.h"
#include "tests/support/messages_and_files.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Counts the pieces that it has advanced by, of which a step has two.
class Counter : public Simulation
{
public:
    int pieces = 0;
    int roomForPieces = INT_MAX;
    std::function<void()> afterPiece = [] {};

    using Simulation::warn;

    void apply(const Preset& /*preset*/) override {}
    double stepSeconds() const override { return 0.1; }
    std::vector<Metric> metrics() const override { return {{"thirds", "", ""}, {"a,\"b\"", "", ""}}; }
    std::vector<double> measure() const override { return {pieces / 3.0, 1e6}; }
    quint64 stateHash() override { return pieces; }
    QByteArray saveState() override { return QByteArray::number(pieces); }
    void restoreState(const QByteArray& state) override { pieces = state.toInt(); }

    void makeRoom() override
    {
        if (pieces >= roomForPieces)
            throw runFailed("There is no room.");
    }

    bool advance(PassCosts& costs) override
    {
        costs.add({++pieces <= 2 ? "early" : "late"}, 0.25);
        afterPiece();
        return pieces % 2 == 0;
    }
};

struct Trial
{
    QTemporaryDir out;
    Counter counter;
    bool interrupted = false;
    QStringList warnings;
    CheckpointPlan plan;

    /// Returns run.json.
    QJsonValue run(qint64 steps, const std::vector<Run::Output>& outputs = {})
    {
        RunFolder folder(out.path(), defaultPreset(toyType()), RunFolder::EarlierRun::Refuse, {});
        folder.start(0);
        RunRecord record;
        record.plannedSteps = steps;
        Run run(counter, folder, record,
                {.isInterrupted = [this] { return interrupted; },
                 .gpuBytes = [this] { return counter.pieces == 2 ? 900 : 100; },
                 .progressed = [](qint64) {},
                 .warned = [this](const QString& warning) { warnings.append(warning); }});
        run.planCheckpoints(plan);
        run.execute(outputs);
        return savedRecord();
    }

    QJsonValue savedRecord() const { return QJsonValue::fromJson(contentOf(out.filePath("run.json"))); }
    QByteArrayList lines(const char* name) const
    {
        return contentOf(out.filePath(name)).trimmed().split('\n');
    }
};

} // namespace

class RunTest : public QObject
{
    Q_OBJECT

private slots:
    void secondsRoundUpToWholeStepsButNotForRoundingError()
    {
        QCOMPARE((RunLength{{}, 0.07}.stepCount(0.01)), 7);
        QCOMPARE((RunLength{{}, 0.0701}.stepCount(0.01)), 8);
        QCOMPARE((RunLength{{}, 0}.stepCount(0.01)), 0);
        QCOMPARE(RunLength().stepCount(1.0 / 120), 240);
        VERIFY_CONTAINS(refusalOf([] { RunLength{{}, 1e12}.stepCount(1e-7); }), "--seconds");
    }

    void metricsHaveExactNumbersAndQuotedHeaders()
    {
        Trial trial;
        const QJsonValue record = trial.run(3);
        QCOMPARE(trial.lines("metrics.csv"),
                 QByteArrayList({"step,time_s,thirds,\"a,\"\"b\"\"\"", "0,0,0,1000000",
                                 "1,0.1,0.6666666666666666,1000000", "2,0.2,1.3333333333333333,1000000",
                                 "3,0.3,2,1000000"}));
        QCOMPARE(record["status"], "finished");
        QCOMPARE(record["state_hash"], "0000000000000006");
        QCOMPARE(record["gpu_bytes"], 900);
    }

    void theProfileKeepsTheColumnsOfTheFirstStep()
    {
        Trial trial;
        trial.run(2);
        const QByteArrayList lines = trial.lines("profile.csv");
        QCOMPARE(lines.size(), 3);
        QCOMPARE(lines[0], "step,total_ms,early_ms");
        QCOMPARE(lines[1].split(',').sliced(2), QByteArrayList{"0.5"});
        QCOMPARE(lines[2].split(',').sliced(2), QByteArrayList{"0"});
    }

    void theFilesCanBeReadWhileItRuns()
    {
        Trial trial;
        QList<qsizetype> rows;
        trial.counter.afterPiece = [&] {
            rows.append(trial.lines("metrics.csv").size() - 1);
            QCOMPARE(trial.savedRecord()["status"], "running");
        };
        trial.run(2);
        QCOMPARE(rows, QList<qsizetype>({1, 1, 2, 2}));
    }

    void anInterruptionLetsTheStepEnd()
    {
        Trial trial;
        trial.counter.afterPiece = [&] { trial.interrupted = trial.counter.pieces >= 3; };
        const QJsonValue record = trial.run(10);
        QCOMPARE(record["status"], "interrupted");
        QCOMPARE(record["steps"], 2);
        QCOMPARE(record["state_hash"], "0000000000000004");
    }

    void aFailedRunKeepsItsRowsAndStillTriesEveryOutput()
    {
        Trial trial;
        trial.counter.afterPiece = [&] {
            if (trial.counter.pieces == 5)
                throw runFailed("It diverged.");
        };
        const QJsonValue record = trial.run(10, {[] { throw runFailed("No picture."); },
                                                 [&] { writeFile(trial.out.filePath("chart"), "drawn"); }});
        QCOMPARE(record["status"], "failed");
        QCOMPARE(record["error"], "It diverged.");
        QCOMPARE(record["steps"], 2);
        QVERIFY(record["state_hash"].isNull());
        QCOMPARE(record["warnings"].toArray(), QJsonArray{"No picture."});
        QCOMPARE(trial.lines("metrics.csv").size(), 4);
        QCOMPARE(trial.lines("chart"), QByteArrayList{"drawn"});
    }

    void aRunWithoutRoomFailsWithACheckpointOfItsLastStep()
    {
        Trial trial;
        trial.counter.roomForPieces = 6;
        const QJsonValue record = trial.run(10);
        QCOMPARE(record["status"], "failed");
        VERIFY_CONTAINS(record["error"].toString(), "There is no room. The run has a checkpoint");
        QCOMPARE(namesIn(trial.out.filePath("checkpoints")).value(0).mid(5, 13).toInt(), 3);
    }

    void aRunKnowsItsOwnColumnsHoweverTheyAreWritten()
    {
        const QTemporaryDir out;
        RunFolder folder(out.path(), defaultPreset(toyType()), RunFolder::EarlierRun::Refuse, {});
        folder.start(0);
        std::vector<Metric> metrics{{"-0.5_m", "", ""}, {"a, \"b\"_pa", "", ""}, {"=x_n", "", ""}};
        RunTables(folder, metrics).addMetrics(0, 0, {1, 2, 3});
        QCOMPARE(refusalOf([&] { RunTables::requireNoOtherColumns(folder, metrics); }), refusalOf([] {}));
        metrics.pop_back();
        VERIFY_CONTAINS(refusalOf([&] { RunTables::requireNoOtherColumns(folder, metrics); }), "\"=x_n\"");
    }

    void onlyALongRunCheckpointsUnasked()
    {
        const auto savedSteps = [](double first, double interval) {
            Trial trial;
            trial.plan = {.firstSeconds = first, .intervalSeconds = interval};
            trial.run(5);
            QList<int> steps;
            for (const QString& name : namesIn(trial.out.filePath("checkpoints")))
                steps.append(name.mid(5, 13).toInt());
            return steps;
        };
        QCOMPARE(savedSteps(1e6, 0), QList<int>());
        QCOMPARE(savedSteps(0, 1e6), QList({1, 5})); // once it is long, and at its end
    }

    void aCheckpointThatNobodyAskedForMayFail()
    {
        Trial trial;
        trial.plan.firstSeconds = 0;
        writeFile(trial.out.filePath("checkpoints"), "in the way");
        QCOMPARE(trial.run(3)["status"], "finished");
        VERIFY_CONTAINS(trial.warnings.value(0), "A checkpoint was left out");
    }

    void warningsAreNeitherRepeatedNorEndless()
    {
        Trial trial;
        trial.counter.afterPiece = [&] { trial.counter.warn(QString::number(trial.counter.pieces / 3)); };
        const QJsonValue record = trial.run(500);
        QCOMPARE(trial.warnings.first(3), QStringList({"0", "1", "2"}));
        QCOMPARE(trial.warnings.size(), 101);
        VERIFY_CONTAINS(trial.warnings.last(), "left out");
        QCOMPARE(record["warnings"].toArray(), QJsonArray::fromStringList(trial.warnings));
    }
};

QTEST_GUILESS_MAIN(RunTest)
#include "run_test.moc"
