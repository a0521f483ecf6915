#include "core/error.h"
#include "core/export/trace.h"
#include "core/files.h"
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/chart/chart_view.h"
#include "ui/chart/export_dialog.h"
#include "ui/profiler/profiler_panel.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>
#include <QTableView>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace meniscus;
using namespace meniscus::ui;

namespace {

Timeline timelineOf(int steps)
{
    Timeline timeline;
    for (int step = 1; step <= steps; ++step) {
        PassCosts costs;
        costs.add({"scatter", Processor::Gpu}, 2);
        costs.add({"pressure", Processor::Gpu}, 4 + step % 3);
        costs.add({"record", Processor::Cpu}, 0.5);
        timeline.addAt(step / 60.0, step, {1, 9, costs});
    }
    return timeline;
}

QStringList textsOf(const QByteArray& svg)
{
    QStringList texts;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            texts.append(xml.readElementText());
    return xml.hasError() ? QStringList() : texts;
}

/// A profiler on a fake simulation whose pass "add" costs 1 ms in each of a step's three substeps.
struct Bench : test::FakeLab
{
    Bench()
    {
        panel.resize(880, 200);
        panel.show();
    }

    ChartView& view(int index) const { return *panel.findChildren<ChartView*>().at(index); }

    /// Frames of 10 ms each.
    void draw(int frames, double gpuMs)
    {
        PassCosts costs;
        costs.add({"draw", Processor::Gpu}, gpuMs);
        for (int i = 0; i < frames; ++i)
            lab.recordDrawing(10, costs);
    }

    ProfilerPanel panel{lab};
    ProfileModel& model = panel.model();
};

} // namespace

class ProfilerTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QByteArray exported(int steps)
    {
        const QString path = m_folder.filePath("profile.svg");
        writeProfileSvg(timelineOf(steps), "Waves <2> & more", path);
        return readFile(path, 1 << 20);
    }

private slots:
    void initTestCase()
    {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
        QLocale::setDefault(QLocale::German);
    }

    void theTableGivesPercentilesByRank()
    {
        Bench bench;
        QAbstractItemModel* table = bench.panel.findChild<QTableView*>()->model();
        const QAbstractItemModelTester sorted(table);
        PassTable plain;
        const QAbstractItemModelTester source(&plain);
        for (int i = 0; i < 200; ++i)
            bench.draw(1, (i * 37 % 200 + 1) / 25.0); // 0.04 to 8, shuffled
        plain.setRows(bench.model.summary());
        plain.setRows(bench.model.summary());
        bench.panel.showPage(ProfilerPanel::PassesPage);
        QStringList row;
        for (int column = 0; column < table->columnCount(); ++column)
            row.append(table->index(1, column).data().toString());
        QCOMPARE(row.join(' '), "draw GPU 4.02 4.00 7.60 7.92 8.00 40.2%");
    }

    void theBaselineIsComparedWithWhatFollowsTheChange()
    {
        Bench bench;
        bench.draw(5, 4);
        QVERIFY(!bench.model.pinBaseline());
        bench.step(5);
        bench.draw(20, 4); // redraws while paused
        QVERIFY(bench.model.pinBaseline());
        for (const double rate : {1.5, 2.0, 3.0}) // one drag
            bench.lab.setKnobs({{"rate", rate}});
        bench.draw(5, 3);
        VERIFY_CONTAINS(bench.model.comparison().caption, "no step since");
        bench.step(5);
        VERIFY_CONTAINS(QString(formatCsv(bench.model.comparison())), "\nadd,1,1,0,1,1,1,1\n");
        QCOMPARE(bench.model.timeline(0).markers.size(), 1u);
        QCOMPARE(bench.model.timeline(0).markers[0].text, "rate: 1 → 3");
    }

    void aBaselineStartsAtTheLastChange()
    {
        Bench bench;
        bench.step(5);
        bench.lab.setKnobs({{"rate", 2.0}});
        bench.step(10);
        QVERIFY(bench.model.pinBaseline());
        const Chart timeline = bench.model.timeline(0);
        QCOMPARE(timeline.bands.front().range.from, timeline.markers.front().at);
    }

    void aComparisonIsOfOneSubstepWithoutWarmUpOrOutliers()
    {
        Timeline timeline;
        const auto play = [&](int steps, std::initializer_list<double> costs) {
            const size_t first = timeline.samples().size();
            timeline.warmUp();
            for (const double ms : costs) {
                Timeline::Frame frame{
                    .steps = steps, .steppingMs = steps * (ms + 1), .drawings = 1, .drawingMs = 7};
                frame.stepping.add({"solve", Processor::Gpu}, steps * ms);
                frame.substeps = {steps, {{{"solve", Processor::Gpu}, steps}}};
                frame.drawing.add({"draw", Processor::Gpu}, 6);
                timeline.add(0, frame);
            }
            return summarizeEach(timeline, workingSamples(timeline.samples().subspan(first)));
        };
        const auto before = play(4, {900, 900, 3, 4, 5, 800, 2});
        const Chart chart = comparisonChart(before, play(1, {700, 50, 8, 8, 9}));
        QCOMPARE(
            formatCsv(chart),
            "pass,before_ms,after_ms,difference_ms,before_p25_ms,before_p75_ms,after_p25_ms,after_p75_ms\n"
            "substep,5,9,4,4,6,9,10\nsolve,4,8,4,3,5,8,9\npicture,7,7,0,7,7,7,7\ndraw,6,6,0,6,6,6,6\n");
        QCOMPARE(chart.categories[1].note, "+4.00\n+100%");
        QCOMPARE(comparisonChart(before, play(2, {0, 0, 4.5, 4.5})).categories[1].note, "≈");
    }

    void fewerSubstepsLeaveThePassesAsTheyWere()
    {
        Timeline timeline;
        // Each solve takes two pieces of 2 ms, and the foam comes once in a step.
        const auto play = [&](int substeps) {
            SubstepCounter counter;
            Timeline::Frame frame{.steps = 1};
            for (int piece = 0; piece < 2 * substeps; ++piece) {
                PassCosts costs;
                if (piece % 2 == 0)
                    costs.add({"move", Processor::Gpu}, 3);
                costs.add({"solve", Processor::Gpu}, 2);
                if (piece == 2 * substeps - 1)
                    costs.add({"foam", Processor::Gpu}, 5);
                frame.stepping.add(costs);
                frame.substeps.add(counter.count(costs, piece == 0));
            }
            timeline.add(0, frame);
            return summarizeEach(timeline, timeline.samples().last(1));
        };
        const auto rough = play(4);
        VERIFY_CONTAINS(QString(formatCsv(comparisonChart(rough, play(2)))),
                        "\nmove,3,3,0,3,3,3,3\nsolve,4,4,0,4,4,4,4\nfoam,5,5,0,5,5,5,5\n");
    }

    void theTimelineCutsOffAnOutlierAndListsOnlyPassesThatRan()
    {
        Timeline timeline = timelineOf(100);
        Timeline::Frame frame{.drawings = 1, .drawingMs = 2000};
        for (int pass = 0; pass < 20; ++pass)
            frame.drawing.add({"draw" + QString::number(pass), Processor::Gpu}, 100);
        timeline.addAt(2, 100, frame);
        const auto chartOver = [&](Interval range) {
            return costChart(timeline, timeline.between(range.from, range.to), TimelineAxis::Seconds, range,
                             150);
        };
        QCOMPARE(chartOver({0, 2}).y.range, Interval(0, 13.5));
        QCOMPARE(chartOver({0, 2}).markers.at(0).text, "↑ 2000 ms");
        QCOMPARE(chartOver({0, 1}).series.size(), 5U); // with the step and the total
        QVERIFY(!chartOver({0, 1}).y.range);

        ChartLook dark = ChartLook::paper();
        dark.background = Qt::black;
        QSet<QRgb> colors;
        for (size_t pass = 0; pass < timeline.passes().size(); ++pass)
            for (const ChartLook& look : {dark, ChartLook::paper()})
                colors.insert(look.color(timeline.colorOf(pass)).rgb());
        QCOMPARE(colors.size(), 23);
    }

    void theMouseSelectsPansAndHides()
    {
        Bench bench;
        bench.draw(4000, 4);
        bench.model.select({});
        ChartView& view = bench.view(0);
        view.grab();
        const PlotFrame frame = view.painted().frame();
        const auto drag = [&](Qt::MouseButton button, double from, double to) {
            const auto at = [&](double seconds) { return frame.pixel({seconds, 5}).toPoint(); };
            QTest::mousePress(&view, button, {}, at(from));
            QTest::mouseMove(&view, at(to));
            QTest::mouseRelease(&view, button, {}, at(to));
        };
        QVERIFY(view.valuesAt(frame.area.center()).contains("&nbsp; 4 ms"));
        const double start = bench.model.visibleRange().from;
        drag(Qt::LeftButton, start + 5, start + 9);
        QCOMPARE_LT(std::abs(bench.model.range().from - start - 5), 0.1);
        QCOMPARE_LT(std::abs(bench.model.range().length() - 4), 0.1);

        const double span = bench.model.visibleRange().length();
        bench.model.zoom(0.1, 0);
        bench.model.pan(-1);
        const Interval frozen = bench.model.visibleRange();
        bench.draw(100, 4);
        QCOMPARE(bench.model.visibleRange(), frozen);
        QCOMPARE(frozen.length(), span / 10);

        QPoint entry(view.width() - 20, 0);
        while (entry.y() < view.height() && view.painted().legend().seriesAt(entry) != 1u)
            ++entry.ry();
        QTest::mouseClick(&view, Qt::LeftButton, {}, entry);
        writeChart(bench.panel.chartToExport().figure, m_folder.filePath("hidden.svg"));
        const QStringList texts = textsOf(readFile(m_folder.filePath("hidden.svg"), 1 << 20));
        QVERIFY(texts.contains("budget") && !texts.contains("draw"));
    }

    void aLongHistoryPaintsNoMorePointsAndKeepsItsSpike()
    {
        Bench bench;
        bench.draw(1000, 4);
        bench.lab.recordDrawing(500, {});
        bench.draw(60'000, 4);
        bench.model.showWholeHistory();
        const QList<QPointF> total = bench.view(0).chart().series.at(2).points;
        QCOMPARE_LE(total.size(), 152);
        QCOMPARE(std::ranges::max(total, {}, &QPointF::y).y(), 500.0);
        QCOMPARE_GT(formatCsv(bench.panel.chartToExport().wholeData()).count('\n'), 36'000);

        MetricHistory history;
        for (int i = 0; i < 200'000; ++i)
            history.add(i, {i == 777 ? -9.0 : 1.0});
        QCOMPARE_LE(history.outline(0, {}).size(), MetricHistory::kMostOutlinePoints);
        QVERIFY(history.outline(0, {}).contains(QPointF(777, -9)));
    }

    void aHiddenProfilerBuildsNoChart()
    {
        Bench bench;
        bench.panel.hide();
        bench.draw(10, 4);
        QTest::qWait(300);
        QVERIFY(bench.view(0).chart().series.at(1).points.isEmpty());
        bench.panel.show();
        QVERIFY(!bench.view(0).chart().series.at(1).points.isEmpty());
    }

    void textIsLightInTheDarkThemeAndDarkOnPaper()
    {
        Bench bench;
        bench.view(0).grab();
        QPalette dark;
        dark.setColor(QPalette::Base, QColor(20, 20, 20));
        dark.setColor(QPalette::Text, QColor(235, 235, 235));
        bench.panel.setPalette(dark);
        const QImage image = bench.view(0).grab().toImage();
        const QRect plot = bench.view(0).painted().frame().area.toRect();
        const auto lightest = [&](const QRect& part) {
            int most = 0;
            for (int y = part.top(); y < part.bottom(); ++y)
                for (int x = part.left(); x < part.right(); ++x)
                    most = std::max(most, qGray(image.pixel(x, y)));
            return most;
        };
        QCOMPARE(qGray(image.pixel(0, 0)), 20);
        QCOMPARE_GT(lightest({0, 0, plot.left() - 8, image.height()}), 170);
        QCOMPARE_GT(lightest({QPoint(plot.left(), plot.bottom() + 8), QPoint(plot.right(), image.height())}),
                    170);
        QCOMPARE_GT(lightest({QPoint(plot.right() + 30, 0), image.rect().bottomRight()}), 170);

        copyChart(bench.panel.chartToExport().figure, {{127, 50.8}, 100});
        const QImage copied = QGuiApplication::clipboard()->image();
        QCOMPARE(copied.size(), QSize(500, 200));
        QCOMPARE(copied.pixelColor(0, 0), QColor(Qt::white));
    }

    void aTypedPathChoosesTheFormat()
    {
        Bench bench;
        bench.draw(3, 4.5);
        const auto typed = [&](const QString& name) {
            ExportDialog dialog(bench.panel.chartToExport(), nullptr);
            dialog.show();
            QTest::keyClicks(dialog.focusWidget(), m_folder.filePath(name));
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
            return dialog.isVisible() ? "refused" : readFile(m_folder.filePath(name), 1 << 22);
        };
        const QByteArray pdf = typed("a.pdf");
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Font") && !pdf.contains("/Subtype /Image"));
        QCOMPARE(QImage::fromData(typed("a.png")).size(), QSize(2126, 1063)); // 180 × 90 mm at 300 dpi
        QVERIFY(textsOf(typed("a.svg")).contains("Frame cost (ms)"));
        QVERIFY(typed("a.csv").startsWith("wall_s,step,draw_ms,total_ms\n0.01,0,4.5,10\n"));
        QVERIFY(QJsonDocument::fromJson(typed("a.json"))["traceEvents"].isArray());
        QCOMPARE(typed("a.doc"), "refused");
        QCOMPARE(typed("missing/a.svg"), "refused");
    }

    void theTraceLaysPassesEndToEnd()
    {
        QMap<QString, QJsonObject> events;
        const QJsonArray list =
            QJsonDocument::fromJson(formatTrace(timelineOf(3), "\"A\""))["traceEvents"].toArray();
        for (const auto& event : list)
            events[event.toObject().value("name").toString()] = event.toObject();
        QCOMPARE(events["frame"]["ts"].toDouble(), 41'000.0);
        QCOMPARE(events["pressure"]["ts"].toDouble(), 43'000.0);
        QCOMPARE(events["pressure"]["dur"].toDouble(), 4000.0);
        QVERIFY(events["record"]["tid"] != events["pressure"]["tid"]);
    }

    void curvesWithTheirOwnTimesGetRows()
    {
        Chart chart;
        chart.x.label = "t";
        chart.y = {.label = "h", .unit = "m"};
        chart.series = {{"run", Chart::Kind::Line, 0, {{0, 1}}}, {"a, b", Chart::Kind::Dots, 1, {{0.5, 2}}}};
        QCOMPARE(formatCsv(chart), "series,t,h (m)\nrun,0,1\n\"a, b\",0.5,2\n");
    }

    void theFileNamesItsAxesAndPassesInVectors()
    {
        const QByteArray svg = exported(30'000);
        const QStringList texts = textsOf(svg);
        for (const char* text : {"Waves <2> & more", "Step", "Step cost (ms)", "scatter", "record (CPU)",
                                 "pressure", "5.00", "30000"})
            QVERIFY2(texts.contains(text), text);
        QVERIFY(!svg.contains("<image"));
    }

    void aRunOfNoStepOrOneStillHasAChart()
    {
        QVERIFY(textsOf(exported(0)).contains("Step cost (ms)"));
        QVERIFY(textsOf(exported(1)).contains("scatter"));
    }

    void aFailedWriteIsAnError()
    {
        QVERIFY_THROWS_EXCEPTION(Error, writeProfileSvg({}, {}, m_folder.filePath("missing/a.svg")));
    }
};

MENISCUS_OFFSCREEN_TEST(ProfilerTest)
#include "profiler_test.moc"
