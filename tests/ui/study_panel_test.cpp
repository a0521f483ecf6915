// The Study dock, on folders written by hand and with the real sweep command.
#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "gpu/springs/springs_module.h"
#include "tests/support/study_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/chart/chart_view.h"
#include "ui/history.h"
#include "ui/presets/preset_actions.h"
#include "ui/study/study_dialog.h"
#include "ui/study/study_panel.h"
#include "ui/study/study_plot.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTableView>
#include <QTimer>

using namespace meniscus;
using test::StudyFiles;
using Points = QList<QPointF>;

namespace {

/// Generous, since it only ends a test that has already gone wrong.
constexpr int kSweepPatienceMs = 60'000;

template <typename Widget>
Widget* widgetNamed(const QWidget& parent, const QString& name, qsizetype index = 0)
{
    QList<Widget*> found = parent.findChildren<Widget*>();
    found.removeIf([&](const Widget* widget) { return widget->accessibleName() != name; });
    return found.at(index);
}

struct StudyBench
{
    explicit StudyBench(const QString& program = MENISCUS_PROGRAM) : panel(lab, *presets, program)
    {
        QObject::connect(&lab, &Lab::reported, &lab,
                         [this](Lab::Severity, const QString& message) { messages.append(message); });
        panel.resize(900, 260);
        panel.show();
    }

    QAction* action(const QString& text) const
    {
        const QList<QAction*> actions = panel.menu()->actions();
        return *std::ranges::find(actions, text, &QAction::iconText);
    }

    void choose(const QString& list, const QString& text) const
    {
        auto* box = widgetNamed<QComboBox>(panel, list);
        box->setCurrentText(text);
        emit box->activated(box->currentIndex());
    }

    QString column(int index) const
    {
        QStringList cells;
        for (int row = 0; row < cases().model()->rowCount(); ++row)
            cells.append(cases().model()->index(row, index).data().toString());
        return cells.join(' ');
    }

    QTableView& cases() const { return *panel.findChild<QTableView*>(); }
    const Chart& chart() const { return panel.findChild<ui::ChartView*>()->chart(); }
    Points points(size_t series) const
    {
        return series < chart().series.size() ? chart().series[series].points : Points();
    }

    const gpu::Modules modules{springs::springsModule()};
    Lab lab{gpu::typesOf(modules), defaultPreset(*gpu::typesOf(modules).front())};
    QStringList messages;
    QWidget window;
    ui::PresetActions* presets = new ui::PresetActions(lab, window);
    ui::StudyPanel panel;
};

} // namespace

class StudyPanelTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersSortAsNumbersAndGapsComeLast()
    {
        const StudyFiles files;
        files.putSweep();
        StudyBench bench;
        const QAbstractItemModelTester sorted(bench.cases().model());
        const QAbstractItemModelTester plain(
            static_cast<ui::CaseSorter*>(bench.cases().model())->sourceModel());
        bench.panel.open(files.path());
        QTRY_COMPARE(bench.column(4), "0.4 0.5 0.2 0.3 -0.1 77"); // probes follow the knobs
        bench.cases().sortByColumn(5, Qt::DescendingOrder);
        QCOMPARE(bench.column(5), "1000 110 100 10 9 ");
        bench.cases().sortByColumn(5, Qt::AscendingOrder);
        QCOMPARE(bench.column(5), "9 10 100 110 1000 ");
        QCOMPARE(bench.panel.findChild<QLabel*>("status")->text(), "study: 5 of 6 finished, 1 failed");
    }

    void theChartFollowsTheListsAndTheSelection()
    {
        const StudyFiles files;
        files.putSweep();
        StudyBench bench;
        bench.panel.open(files.path());
        QTRY_COMPARE(bench.points(1), (Points{{0.02, 0.3}, {0.04, 0.5}}));
        bench.choose("Result", "Step cost (ms)");
        bench.choose("Against", "by transfer.scheme");
        QTRY_COMPARE(bench.points(1), (Points{{0, 100}, {1, 110}}));

        bench.cases().sortByColumn(0, Qt::DescendingOrder);
        bench.cases().selectRow(1);
        bench.choose("Result", "Probe wall (m)");
        bench.choose("View", "over time");
        QTRY_COMPARE(bench.points(0), (Points{{0, 1}, {0.5, 14}, {1, 2}}));
        bench.choose("View", "pass costs");
        QTRY_COMPARE(bench.points(0), (Points{{0, 10}, {1, 14}, {2, 1}}));
        QCOMPARE(bench.chart().series.size(), 1);
        QVERIFY(bench.action("Export…")->isEnabled());
    }

    void eachStudyHasItsOwnWindowOfTime()
    {
        const StudyFiles files, others;
        StudyBench bench;
        const auto end = [&](const char* name) {
            return widgetNamed<QDoubleSpinBox>(bench.panel, name)->value();
        };
        files.putSweep();
        files.put("sweep.json", R"({"from_s": 0.5})");
        bench.panel.open(files.path());
        QTRY_COMPARE(end("From"), 0.5);
        bench.choose("View", "over time");
        auto* view = bench.panel.findChild<ui::ChartView*>();
        emit view->selected({});
        QCOMPARE(end("From"), 0.5);
        emit view->selected(Interval{0.1, 0.2});
        others.putSweep();
        bench.panel.open(others.path());
        QTRY_COMPARE(end("From") + end("To"), 0);
    }

    void aFolderThatChangesKeepsItsSelection()
    {
        const StudyFiles files;
        files.put("summary.csv", "run,status,a.b,step_ms\nx,pending,1,\ny,pending,2,\n");
        StudyBench bench;
        const QAbstractItemModelTester tester(bench.cases().model());
        bench.panel.open(files.path());
        QTRY_COMPARE(bench.column(1), "pending pending");
        bench.cases().selectRow(1);
        files.putRun("x", "1");
        files.put("y/run.json", R"({"status": "running", "steps": 3, "planned_steps": 4})");
        files.put("summary.csv", "run,status,a.b,step_ms,wall_m\nx,finished,1,5,2\ny,running,2,,\n");
        QTRY_COMPARE(bench.column(1), "finished running 75%");
        QCOMPARE(bench.cases().selectionModel()->selectedRows().value(0).data().toString(), "y");
        QTRY_COMPARE(bench.points(0), (Points{{1, 2}}));

        bench.panel.open(files.path("missing"));
        QTRY_VERIFY(bench.messages.join("").contains("missing: is no folder"));
        QCOMPARE(bench.column(0), "x y");
    }

    void aLoadedCaseCanBeUndoneAndIsNoFileToSaveTo()
    {
        const StudyFiles files;
        files.putRun(".", "1", R"({"simulation": "springs", "knobs": {"grid.columns": 7}})");
        StudyBench bench;
        const ui::History history(bench.lab);
        const Preset before = bench.lab.preset();
        bench.panel.open(files.path());
        QTRY_COMPARE(bench.column(1), "finished");
        bench.cases().selectRow(0);
        bench.action("Load Case")->trigger();
        QCOMPARE(toText(bench.lab.preset().knobs["grid.columns"]), "7");
        QCOMPARE(bench.lab.document().source, "");
        history.undoAction()->trigger();
        QVERIFY(bench.lab.preset() == before);
    }

    void theDialogCountsCasesAndNamesWhatIsWrong()
    {
        const StudyFiles files;
        files.put("notes.txt", "mine");
        const StudyBench bench;
        ui::StudyDialog dialog(bench.lab.preset(), {{}, {"grid.columns=4,8", "grid.rows=4:8:3"}}, nullptr);
        const QLabel* verdict = dialog.findChild<QLabel*>("verdict");
        QVERIFY2(verdict->text().startsWith("2 × 3 = 6 cases"), qPrintable(verdict->text()));
        const auto refuses = [&](const QString& field, const QString& text, const QString& words) {
            auto* edit = widgetNamed<QLineEdit>(dialog, field);
            const QString sound = edit->text();
            edit->setText(text);
            dialog.accept();
            const bool isRefused = dialog.result() != QDialog::Accepted && verdict->text().contains(words);
            edit->setText(sound);
            return isRefused;
        };
        widgetNamed<QLineEdit>(dialog, "Folder")->setText(files.path("new"));
        QVERIFY(refuses("Values", "4, many", "grid.columns"));
        QVERIFY(refuses("Values", "4:403:400", "1,200 cases"));
        QVERIFY(refuses("Simulated time", "-1", "above 0"));
        QVERIFY(refuses("Statistics from", "3", "from 0 to the simulated time"));
        QVERIFY(refuses("Folder", files.path(), "new or empty"));
        QVERIFY(refuses("Folder", files.path("notes.txt/below"), "can't be written"));
        dialog.accept();
        QCOMPARE(ui::StudyRequest::savedIn(files.path("new")).value_or(ui::StudyRequest()).variations,
                 (QStringList{"grid.columns=4,8", "grid.rows=4:8:3"}));
    }

    void aProgramThatCannotStartIsReported()
    {
        const StudyFiles files;
        StudyBench bench(files.path("gone"));
        bench.panel.start({files.folder.path(), {"grid.rows=4"}}, false);
        QTRY_VERIFY(bench.messages.join("").contains("can't be started"));
        QVERIFY(bench.action("New…")->isEnabled());
    }

    void aRealSweepIsCancelledAndResumedInAnotherWindow()
    {
        const StudyFiles files;
        const ui::StudyRequest request{files.path("a $(b) 'c'"), {"grid.columns=4, 6,8", "grid.rows=5"}, 0.1};
        {
            StudyBench bench;
            request.save(bench.lab.preset());
            bench.panel.start(request, false);
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(request.folder + "/case-000/run.json"), kSweepPatienceMs);
            bench.action("Cancel")->trigger();
            QTRY_VERIFY_WITH_TIMEOUT(bench.action("Resume")->isVisible(), kSweepPatienceMs);
            QCOMPARE(bench.messages, QStringList());
        }
        StudyBench bench;
        bench.panel.open(request.folder);
        QTRY_VERIFY(bench.column(1).endsWith("pending"));
        bench.action("Resume")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!bench.panel.isRunning(), kSweepPatienceMs);
        QTRY_COMPARE(bench.column(1), "finished finished finished");
        bench.choose("Result", "Tiles");
        QTRY_COMPARE(bench.points(0), (Points{{4, 20}, {6, 30}, {8, 40}}));
        QVERIFY(!bench.action("Resume")->isVisible());
    }

    void closingStopsTheSweepInGoodOrder()
    {
        const StudyFiles files;
        const ui::StudyRequest request{files.path(), {"grid.columns=4,6"}, 1e6};
        {
            StudyBench bench;
            request.save(bench.lab.preset());
            bench.panel.start(request, false);
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(files.path("case-000/metrics.csv")), kSweepPatienceMs);
            QTimer::singleShot(0, [] { QApplication::activeModalWidget()->close(); });
            QVERIFY(!bench.panel.confirmClosing());
            QVERIFY(bench.panel.isRunning());
        }
        QCOMPARE(readStudy(files.path()).cases.at(0).status, "interrupted");
    }
};

MENISCUS_OFFSCREEN_TEST(StudyPanelTest)
#include "study_panel_test.moc"
