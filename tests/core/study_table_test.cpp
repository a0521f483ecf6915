#include "core/error.h"
#include "core/study/study_charts.h"
#include "tests/support/study_files.h"

#include <QTest>

using namespace meniscus;
using test::StudyFiles;
using Points = QList<QPointF>;

class StudyTableTest : public QObject
{
    Q_OBJECT

private slots:
    void aSweepIsATableOfItsCases()
    {
        const StudyFiles files;
        files.putSweep();
        const StudyTable table = readStudy(files.path());
        QCOMPARE(table.presetName, "Slosh");
        QCOMPARE(table.doubts, QStringList());
        QCOMPARE(table.columnsOf(StudyColumn::Role::Knob), (std::vector<size_t>{0, 1}));
        QCOMPARE(table.cases.size(), 6);
        QCOMPARE(table.cases[4].number(6), -0.1);
        QCOMPARE(table.cases[5].number(2), std::nullopt);
        QCOMPARE(table.cases[5].problem, "Diverged");
        QCOMPARE(table.cases[5].progress, 0.25);
        QCOMPARE(leadingResult(table), table.find("wall_m"));
    }

    void aSweepUnderWayShowsItsProgressAndItsNotes()
    {
        const StudyFiles files;
        files.put("summary.csv", "run,status,a.b,step_ms,device,shared_gpu,note\n"
                                 "a,running,1,,,true,\nb,failed,2,,,false,TIMEOUT\n");
        files.put("a/run.json", R"({"status": "running", "steps": 10, "planned_steps": 20})");
        const StudyTable table = readStudy(files.path());
        QCOMPARE(table.cases[0].progress, 0.5);
        QCOMPARE(table.cases[1].problem, "TIMEOUT");
        QCOMPARE(table.columnsOf(StudyColumn::Role::Result), std::vector<size_t>{1});
        QVERIFY(studyChart(table).caption.contains("shared a GPU"));
    }

    void aColumnBelongsToTheItemThatHasItsWholeName()
    {
        const StudyFiles files;
        files.put(
            "summary.csv",
            "run,status,step_ms,pressure_iterations,pressure_pa,hull_y_n,hull_y_m\na,finished,1,2,3,4,5\n");
        files.putRun(
            "a", "1",
            R"({"scene": {"probes": [{"name": "pressure"}, {"name": "hull"}], "bodies": [{"name": "hull"}]}})");
        const StudyTable table = readStudy(files.path());
        QStringList ofProbes, heaves;
        for (const StudyColumn& column : table.columns) {
            if (column.isProbe)
                ofProbes.append(column.key);
            if (column.isHeave)
                heaves.append(column.key);
        }
        QCOMPARE(ofProbes, QStringList({"pressure_pa", "hull_y_n"}));
        QCOMPARE(heaves, QStringList{"hull_y_m"});
    }

    void aTableOfThousandsOfColumnsIsReadWhole()
    {
        QByteArray head = "step,time_s", row = "1,0.5";
        for (int i = 0; i < 6000; ++i) {
            head += ",h" + QByteArray::number(i) + "_m";
            row += ',' + QByteArray::number(i);
        }
        const StudyFiles files;
        files.put("metrics.csv", head + '\n' + row + '\n');
        QCOMPARE(readRunColumns(files.path("metrics.csv")).of("h5999_m"), std::vector{5999.0});
    }

    void aKeySpellsItsUnit()
    {
        const QMap<QString, QString> units{{"max_speed_m_s", "m/s"}, {"a_x_n_m", "N·m"}, {"a_n_m", "m"},
                                           {"volume_m3", "m³"},      {"p_pa", "Pa"},     {"tiles", ""}};
        for (const auto& [key, unit] : units.asKeyValueRange())
            QCOMPARE(resultColumn(key).unit, unit);
        QCOMPARE(resultColumn("kinetic_energy_j").label, "Kinetic energy");
    }

    void textComesBackAsItWasTyped()
    {
        const StudyFiles files;
        files.put("summary.csv", "run,status,headline.text,step_ms,'=a_m\r\n"
                                 "a,finished,\"'=1+1, \"\"x\"\"\n<b>\",1,'-2\r\n"
                                 "b,finished,'tis,1,3\r\n");
        const StudyTable table = readStudy(files.path());
        QCOMPARE(table.cases[0].cells[0], "=1+1, \"x\"\n<b>");
        QCOMPARE(table.cases[1].cells[0], "'tis");
        QCOMPARE(table.columns[2].key, "=a_m");
        QCOMPARE(table.cases[0].number(2), -2);
    }

    void noCaseLeadsOutOfTheFolder()
    {
        const StudyFiles files;
        files.putRun("../study-2", "5");
        files.put("summary.csv", "run,status,step_ms\n../study-2,finished,1\nlink,finished,1\n" +
                                     files.path("../study-2").toUtf8() + ",finished,1\n.,finished,1\n");
        QVERIFY(QFile::link(files.path("../study-2"), files.path("link")));
        const StudyTable table = readStudy(files.path());
        QCOMPARE(table.cases.size(), 4);
        for (const StudyCase& row : table.cases)
            QVERIFY(row.folder.isEmpty() && row.problem.contains("not within"));
    }

    void aSummaryCutAnywhereKeepsItsWholeRows()
    {
        const StudyFiles files;
        files.putSweep();
        const QByteArray whole = readFile(files.path("summary.csv"), 1000);
        for (qsizetype size = whole.indexOf("case-001"); size < whole.size(); size += 5) {
            files.put("summary.csv", whole.left(size));
            const StudyTable table = readStudy(files.path());
            QCOMPARE_GE(qsizetype(table.cases.size()), whole.left(size).count('\n') - 1);
            QCOMPARE(table.doubts.isEmpty(), whole[size - 1] == '\n');
            QCOMPARE(studyChart(table).series[0].points.back(), QPointF(0.04, 0.4));
        }
    }

    void runsWithoutASummaryAreComparedByTheirPresets()
    {
        const StudyFiles files;
        files.putRun("a", "5", R"({"knobs": {"x.same": 1, "x.size": [1, 2]}})");
        files.putRun("b", "6", R"({"knobs": {"x.same": 1, "x.size": [1, 3]}})");
        files.put("b/metrics.csv", "step,time_s,wall_m\n0,0,7\n1,0.5,1");
        files.put("b/run.json", "{\"stat");
        files.put("summary.csv", QByteArray(10, '\0'));
        const StudyTable table = readStudy(files.path());
        QCOMPARE(table.doubts.size(), 1);
        QCOMPARE(table.cases[0].cells, (QStringList{"[1,2]", "10", "2", "1", "2"}));
        QCOMPARE(table.cases[1].cells, (QStringList{"[1,3]", "10", "0", "0", "7"}));
        QCOMPARE(table.cases[1].status, "unknown");
        QCOMPARE(readStudy(files.path("a")).cases.at(0).cells, (QStringList{"10", "2", "1", "2"}));
        QVERIFY_THROWS_EXCEPTION(Error, readStudy(files.folder.path()));
        QVERIFY_THROWS_EXCEPTION(Error, readStudy(files.path("missing")));
    }

    void aResultHasASeriesForEachValueOfTheOtherKnobs()
    {
        const StudyFiles files;
        files.putSweep();
        const StudyTable table = readStudy(files.path());
        const Chart chart = studyChart(table);
        QVERIFY(chart.x.logarithmic && chart.caption.contains("5 of 6"));
        QCOMPARE(chart.series.size(), 2);
        QCOMPARE(chart.series[0].points, (Points{{0.01, -0.1}, {0.02, 0.2}, {0.04, 0.4}}));
        QCOMPARE(chart.series[1].name, "apic");
        QCOMPARE(chart.series[1].points, (Points{{0.02, 0.3}, {0.04, 0.5}}));
        QCOMPARE(resultChart(table, 6, 0, Statistic::Highest).series[1].points,
                 (Points{{0.02, 13}, {0.04, 11}}));
        QCOMPARE(resultChart(table, 6, 0, Statistic::Mean).series[0].points[1], QPointF(0.02, 5));
        QCOMPARE(formatCsv(resultChart(table, 6, 1)),
                 "transfer.scheme,0.04,0.02,0.01\nflip,0.4,0.2,-0.1\napic,0.5,0.3,\n");
    }

    void evenlySpacedValuesKeepALinearAxis()
    {
        const StudyFiles files;
        files.put("summary.csv", "run,status,a.b,step_ms\na,finished,1,1\nb,finished,2,1\nc,finished,3,1\n");
        QVERIFY(!studyChart(readStudy(files.path())).x.logarithmic);
    }

    void chosenRunsAreLaidOverEachOther()
    {
        const StudyFiles files;
        files.putSweep();
        QVERIFY(QDir(files.path("case-001")).removeRecursively());
        const StudyTable table = readStudy(files.path());
        const Chart curves = curvesChart(table, {0, 1, 3}, resultColumn("wall_m"));
        QVERIFY(curves.caption.contains("2 of 3"));
        QCOMPARE(curves.series[1].name, "0.02, apic");
        QCOMPARE(curves.series[1].points, (Points{{0, 1}, {0.5, 13}, {1, 2}}));
        QCOMPARE(formatCsv(passCostsChart(table, {0, 2})),
                 "pass,0.04,0.02\ntotal,10,10\nsolve,10,12\nmove,1,1\n");
    }
};

QTEST_GUILESS_MAIN(StudyTableTest)
#include "study_table_test.moc"
