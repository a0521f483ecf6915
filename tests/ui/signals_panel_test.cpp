// The Signals dock, the time bar and the export dialog, under the mouse.
#include "core/files.h"
#include "tests/support/checks.h"
#include "tests/support/fake_lab.h"
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/chart/chart_view.h"
#include "ui/chart/export_dialog.h"
#include "ui/recovery/last_work.h"
#include "ui/rewind/time_bar.h"
#include "ui/signals/signals_panel.h"
#include "ui/signals/statistics_table.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QSettings>
#include <QSlider>
#include <QTabBar>
#include <QTemporaryDir>

#include <numbers>

using namespace meniscus;
using namespace meniscus::ui;

namespace {

/// After 40 steps of 0.1 s, so that its sum is 30 times the time.
struct SignalBench : test::FakeLab
{
    SignalBench()
    {
        panel.resize(1100, 300);
        panel.show();
        lab.setKnobs({{"step", 0.1}});
        step(40);
    }

    ChartView& shown()
    {
        auto* view = panel.findChild<ChartView*>();
        emit panel.model().changed();
        view->grab();
        return *view;
    }

    void trigger(const QString& text) const
    {
        const QList<QAction*> actions = panel.menu()->actions();
        (*std::ranges::find(actions, text, &QAction::iconText))->trigger();
    }

    qint64 arrive()
    {
        while (lab.current().run.isSeeking)
            lab.advance(0);
        return lab.current().run.steps;
    }

    SignalsPanel panel{lab};
};

template <typename Widget>
Widget& partCalled(const QWidget& parent, const QString& name)
{
    const auto all = parent.findChildren<Widget*>();
    return **std::ranges::find(all, name, &QWidget::accessibleName);
}

} // namespace

class SignalsPanelTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_folder.path());
    }

    void aClickGoesToItsMomentAndADragSelects()
    {
        SignalBench bench;
        bench.panel.findChild<QListWidget*>()->item(1)->setCheckState(Qt::Checked);
        ChartView& view = bench.shown();
        const PlotFrame upper = view.painted().frame(0), lower = view.painted().frame(1);
        QCOMPARE_LT(std::abs(upper.pixelX(0) - lower.pixelX(0)) + std::abs(upper.pixelX(4) - lower.pixelX(4)),
                    1.0);
        QCOMPARE_LE(upper.area.bottom(), lower.area.top());
        const auto at = [&](double seconds) { return lower.pixel({seconds, 10}).toPoint(); };
        QTest::mouseClick(&view, Qt::LeftButton, {}, at(1.5));
        QTRY_COMPARE(bench.arrive(), 15);
        QTest::mouseClick(&view, Qt::LeftButton, {}, at(2));
        QTest::mouseDClick(&view, Qt::LeftButton, {}, at(2));
        QTest::qWait(QApplication::doubleClickInterval() * 5 / 4);
        QCOMPARE(bench.arrive(), 15);

        QTest::mousePress(&view, Qt::LeftButton, {}, at(0.95));
        QTest::mouseMove(&view, at(3.05));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, at(3.05));
        QCOMPARE(bench.arrive(), 15);
        bench.trigger("Statistics");
        const auto* table = static_cast<StatisticsTable*>(bench.panel.findChild<QTableWidget*>());
        QCOMPARE(table->item(0, 1)->text() + ' ' + table->item(0, 4)->text(), "60 90");
        VERIFY_CONTAINS(table->asText(), "\nBeads\t10\t0\t10\t10\t\n");
        bench.trigger("Tare");
        QCOMPARE(bench.shown().chart().series.at(0).points.back(), QPointF(4, 60));
    }

    void whatWasSetForOneChartDoesNotSpoilTheNext()
    {
        SignalBench bench;
        bench.panel.model().select(Interval{2, 3});
        bench.trigger("Tare");
        QVERIFY(bench.lab.load(defaultPreset(bench.first)));
        bench.panel.findChild<QTabBar*>()->setCurrentIndex(SignalModel::SpectrumView);
        emit bench.shown().zoomed(0.5, 0);
        bench.step(20);
        QCOMPARE_GT(bench.shown().chart().x.range.value_or(Interval{0, 1}).length(), 0);
        QCOMPARE(bench.panel.model().chart(SignalModel::TimeView).caption, "less the value at 0 s");

        QSettings().setValue("figure/path", m_folder.filePath("trace.json"));
        const ExportDialog dialog(bench.panel.chartToExport(), nullptr);
        QVERIFY(partCalled<QLineEdit>(dialog, "File").text().endsWith(".svg"));
    }

    void theOldPartOfALongRunIsAnalysedWholeAndPaintedThin()
    {
        // 5 + 2 sin at 11 Hz, and a pulse of 10 in every tenth row, which is 12 Hz.
        QByteArray csv = "step,time_s,sum,size\n";
        for (int step = 0; step <= 240'000; ++step) {
            const double sum =
                5 + 2 * std::sin(22 * std::numbers::pi * step / 120) + (step % 10 == 0 ? 10 : 0);
            csv += QByteArray::number(step) + ',' + QByteArray::number(step / 120.0, 'g', 17) + ',' +
                   QByteArray::number(sum, 'g', 17) + ",10\n";
        }
        const QTemporaryDir run;
        SignalBench bench;
        writeFile(run.filePath("metrics.csv"), csv);
        QVERIFY(bench.lab.save(run.filePath("preset.json"), "Long"));
        QVERIFY(bench.lab.open(readPastRun(run.path(), bench.lab.types())));
        QCOMPARE_LE(bench.shown().chart().series.at(0).points.size(), 3000);
        QCOMPARE(bench.panel.chartToExport().figure.series.at(0).points.size(), 240'001);

        SignalModel& model = bench.panel.model();
        model.select(Interval{100.001, 200.001});
        bench.trigger("Statistics");
        const auto* table = bench.panel.findChild<QTableWidget*>();
        QCOMPARE(table->item(0, 1)->text(), "6");
        COMPARE_WITHIN(table->item(0, 2)->text().toDouble(), std::sqrt(2 + 9), 1e-3);
        const Chart spectra = model.chart(SignalModel::SpectrumView);
        const QPointF peak =
            std::ranges::max(pointsWithin(spectra.series.at(0).points, Interval{1, 11.5}), {}, &QPointF::y);
        COMPARE_WITHIN(peak.x(), 11, 0.002);
        COMPARE_WITHIN(peak.y(), 2, 0.02);
        bench.trigger("Tare");
        COMPARE_WITHIN(bench.shown().chart().series.at(0).points.front().y(), 15 - 6, 1e-6);
    }

    void theWavesViewMeasuresTheSelectionAndReflectionAsksForGauges()
    {
        // Waves of 2 s, which grow from a height of 2 to one of 6 after 20 s.
        QByteArray csv = "step,time_s,sum,size\n";
        for (int step = 0; step <= 400; ++step)
            csv += QByteArray::number(step) + ',' + QByteArray::number(step / 10.0) + ',' +
                   QByteArray::number((step < 200 ? 1 : 3) * std::sin(std::numbers::pi * step / 10)) +
                   ",10\n";
        const QTemporaryDir run;
        SignalBench bench;
        writeFile(run.filePath("metrics.csv"), csv);
        QVERIFY(bench.lab.save(run.filePath("preset.json"), "Waves"));
        QVERIFY(bench.lab.open(readPastRun(run.path(), bench.lab.types())));
        bench.panel.model().select(Interval{21, 39});
        bench.trigger("Waves");
        const QList<QPointF> heights = bench.shown().chart().series.at(0).points;
        QCOMPARE(heights.size(), 8);
        COMPARE_WITHIN(heights[0].x(), 23, 1e-6);
        const auto* table = bench.panel.findChild<QTableWidget*>();
        QVERIFY(table->isVisible());
        QCOMPARE(table->item(0, 3)->text() + ' ' + table->item(0, 6)->text(), "6 2");
        bench.trigger("Reflection");
        VERIFY_CONTAINS(bench.shown().chart().emptyText, "Tick three elevation probes");
        bench.trigger("Time");
        QVERIFY(!table->isVisible());
    }

    void aResetLeavesACurveThatIsNamedByWhatDiffered()
    {
        SignalBench bench;
        bench.lab.setKnobs({{"rate", 2.0}});
        bench.lab.reset();
        bench.step(2);
        const Chart chart = bench.shown().chart();
        QCOMPARE(chart.series.at(0).name + "; " + chart.series.at(1).name, "Now: Rate 2; Run 1: Rate 1");
        QCOMPARE(chart.series[0].points.back(), QPointF(0.2, 12));
        QCOMPARE(chart.series[1].points.back(), QPointF(4, 120));
        auto* list = bench.panel.findChild<QListWidget*>();
        list->item(list->count() - 1)->setCheckState(Qt::Unchecked);
        QCOMPARE(formatCsv(bench.panel.chartToExport().figure), "time_s,sum\n0,0\n0.1,6\n0.2,12\n");
    }

    void theTimeBarScrubsAndStepsBack()
    {
        SignalBench bench;
        bench.lab.setKnobs({{"rate", 2.0}});
        TimeBar bar(bench.lab);
        bar.resize(900, 30);
        bar.show();
        bench.lab.setPlaying(true);
        auto* slider = bar.findChild<QSlider*>();
        QTest::mouseClick(slider, Qt::LeftButton, {}, slider->rect().center());
        QCOMPARE(bench.arrive(), 20);
        QVERIFY(!bench.lab.isPlaying());
        for (int times = 0; times < 3; ++times)
            bar.actions().front()->trigger();
        QCOMPARE(bench.arrive(), 17);
        QCOMPARE(bar.findChild<QLabel*>("then")->text(), "Then: Rate 1");
        bar.actions().back()->trigger();
        QCOMPARE(bench.arrive(), 40);
    }

    void aNarrowFigureGivesItsWidthToThePlotAndKeepsLabelsOffIt()
    {
        Chart chart;
        chart.y = {.label = "Depth", .unit = "m"};
        for (const char* name : {"Now: Sway 0.04 m", "Run 1: Sway 0.02 m", "Measured"})
            chart.series.push_back({name, Chart::Kind::Line, 0, {{0, 0}, {10, 1}}});
        const auto plotOf = [&](const QString& text) {
            chart.markers = {{2, text}, {3, text}};
            QImage image(321, 245, QImage::Format_RGB32); // 85 × 65 mm
            QPainter painter(&image);
            ChartPainter charts;
            charts.paint(painter, chart, ChartLook::paper(), image.size());
            return image.copy(charts.area().toRect().adjusted(0, 2, 0, 0));
        };
        const QImage plot = plotOf("motion.sway: 0.02 → 0.04");
        QCOMPARE_GT(plot.width(), 0.78 * 321);
        QCOMPARE_GT(plot.height(), 0.55 * 245);
        QCOMPARE(plot, plotOf("motion.sway: 0.04 → 0.02"));
    }

    void editsOfAFigureAreKeptButNotPutOnOtherData()
    {
        SignalBench bench;
        const auto exported = [&](const std::function<void(ExportDialog&)>& edit) {
            ExportDialog dialog(bench.panel.chartToExport(), nullptr);
            dialog.show();
            edit(dialog);
            const QString path = m_folder.filePath("figure.svg");
            QFile::remove(path);
            partCalled<QLineEdit>(dialog, "File").setText(path);
            dialog.accept();
            return dialog.isVisible() ? "refused" : QString(test::contentOf(path)).section("</desc>", 1);
        };
        const auto type = [](const QWidget& dialog, const char* name, const char* text) {
            partCalled<QLineEdit>(dialog, name).selectAll();
            QTest::keyClicks(&partCalled<QLineEdit>(dialog, name), text);
        };
        QCOMPARE(exported([&](auto& dialog) { type(dialog, "X range from", "9"); }), "refused");
        const QString svg = exported([&](auto& dialog) {
            type(dialog, "Title", "A <b> & c");
            type(dialog, "Y axis", "Total (kg)");
            type(dialog, "Y range to", "4000");
            partCalled<QCheckBox>(dialog, "Show X axis Time (s)").click();
        });
        for (const char* text : {"A &lt;b&gt; &amp; c", "Total (kg)", ">4000<"})
            VERIFY_CONTAINS(svg, text);
        QVERIFY(!svg.contains("Time (s)") && !svg.contains(">Sum<"));
        QCOMPARE(exported([](auto&) {}), svg);

        bench.panel.model().setChosen("sum", false);
        bench.panel.model().setChosen("size", true);
        const QString other = exported([](auto&) {});
        QVERIFY(other.contains("Time (s)") && !other.contains("Total") && !other.contains("&amp;"));
    }

    void theLastWorkOpensAgainUnlessItIsGone()
    {
        test::FakeLab before;
        const QString path = m_folder.filePath("mine.json");
        QVERIFY(before.lab.setKnobs({{"rate", 4.0}}) && before.lab.save(path, "Mine"));
        keepAsLastWork(before.lab);
        test::FakeLab after;
        QCOMPARE(reopenLastWork(after.lab), "");
        QCOMPARE(after.knob("rate") + after.lab.document().source, "4" + path);
        QFile::remove(path);
        VERIFY_CONTAINS(reopenLastWork(after.lab), "mine.json");
    }
};

MENISCUS_OFFSCREEN_TEST(SignalsPanelTest)
#include "signals_panel_test.moc"
