// Exported figures, as programs other than Qt draw them.
#include "tests/support/messages_and_files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/chart/chart_export.h"
#include "ui/chart/chart_painter.h"

#include <QPainter>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace meniscus;
using namespace meniscus::ui;

namespace {

constexpr int kDotsPerInch = 192;

Chart chartOf(Chart::Kind kind)
{
    Chart chart;
    chart.title = "A figure";
    chart.x = {.label = "Time", .unit = "s"};
    chart.y = {.label = "Height", .unit = "m"};
    chart.series = {{"one", kind, 0, {{0, 1}, {1, 2}, {2, 0.5}}}, {"two", kind, 1, {{0, 3}, {1, 1}, {2, 2}}}};
    chart.series.back().hatched = kind == Chart::Kind::Area;
    if (kind == Chart::Kind::Line)
        chart.x.range = {0.2, 1.8}; // so that the lines must be clipped
    return chart;
}

/// The share of the first picture's ink that has none near it in the second. Fonts and edges differ a little.
double inkMissing(const QImage& from, const QImage& in)
{
    constexpr int kNear = 4;
    const auto hasInk = [](const QImage& image, int x, int y, int least) {
        return image.valid(x, y) && 255 - qGray(image.pixel(x, y)) > least;
    };
    int ink = 0, missing = 0;
    for (int y = 0; y < from.height(); ++y) {
        for (int x = 0; x < from.width(); ++x) {
            // Only edges count, or a filled area would outweigh every label.
            if (!hasInk(from, x, y, 20) ||
                (hasInk(from, x - kNear, y - kNear, 20) && hasInk(from, x + kNear, y + kNear, 20)))
                continue;
            bool isMatched = false;
            for (int near = 0; near < 9 * 9 && !isMatched; ++near)
                isMatched = hasInk(in, x - kNear + near % 9, y - kNear + near / 9, 10);
            ++ink;
            missing += int(!isMatched);
        }
    }
    return double(missing) / ink;
}

} // namespace

class FigureTest : public QObject
{
    Q_OBJECT

private slots:
    void aChartLooksTheSameWhateverWasPaintedBefore()
    {
        const auto paint = [](ChartPainter& charts, int areas) {
            Chart chart = chartOf(Chart::Kind::Area);
            chart.series.clear();
            for (int i = 0; i < areas; ++i)
                chart.series.push_back({"a", Chart::Kind::Area, i, {{0, 1}, {1, 2}}});
            QImage image(500, 300, QImage::Format_RGB32);
            QPainter painter(&image);
            charts.paint(painter, chart, ChartLook::paper(), image.size());
            painter.end();
            return image;
        };
        ChartPainter used, fresh;
        for (const int areas : {3, 9, 5})
            paint(used, areas);
        QCOMPARE(paint(used, 12), paint(fresh, 12));
    }

    /// An axis that keeps its fine ticks while its range widens would fill the memory with them.
    void valuesOfAnySizeCanFollowEachOther()
    {
        ChartPainter charts;
        for (int round = 0;
             const double size : {1e-25, 1e-25, 1e-13, 1e-13, 1e12, 1e-9, 1e-20, 1.0, 1e60, 1e-12, 5.0}) {
            Chart chart;
            chart.series.assign(1 + round++ % 2, {"a", Chart::Kind::Line, 0, {{0, size}, {size, 2 * size}}});
            QImage image(300, 200, QImage::Format_RGB32);
            QPainter painter(&image);
            charts.paint(painter, chart, ChartLook::paper(), image.size());
            QVERIFY(charts.frame().y.range.contains(size) && charts.frame().y.range.contains(2 * size));
        }
    }

    void otherProgramsDrawWhatThePngShows_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QString>("command");
        for (const Chart::Kind kind : {Chart::Kind::Line, Chart::Kind::Area, Chart::Kind::Dots}) {
            QTest::addRow("SVG %d", int(kind))
                << int(kind) << "svg" << "rsvg-convert -d %1 -p %1 -b white -o drawn.png a.svg";
            QTest::addRow("PDF %d", int(kind))
                << int(kind) << "pdf" << "pdftoppm -r %1 -png -singlefile a.pdf drawn";
        }
    }

    void otherProgramsDrawWhatThePngShows()
    {
        QFETCH(int, kind);
        QFETCH(QString, suffix);
        QFETCH(QString, command);
        if (QStandardPaths::findExecutable(command.section(' ', 0, 0)).isEmpty()) {
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI must have librsvg2-bin and poppler-utils.");
            QSKIP("This needs librsvg2-bin and poppler-utils.");
        }
        const QTemporaryDir folder;
        const Chart chart = chartOf(Chart::Kind(kind));
        writeChart(chart, folder.filePath("a." + suffix));
        QProcess renderer;
        renderer.setWorkingDirectory(folder.path());
        renderer.startCommand(command.arg(kDotsPerInch));
        QVERIFY(renderer.waitForFinished());
        const QImage ours = chartImage(chart, {.dotsPerInch = kDotsPerInch});
        const QImage theirs(folder.filePath("drawn.png"));
        QCOMPARE_LE(std::abs(theirs.width() - ours.width()), 3);
        qInfo("%.1f%% is missing, and %.1f%% too much", 100 * inkMissing(ours, theirs),
              100 * inkMissing(theirs, ours));
        QCOMPARE_LT(inkMissing(ours, theirs), 0.02);
        QCOMPARE_LT(inkMissing(theirs, ours), 0.02);
    }
};

MENISCUS_OFFSCREEN_TEST(FigureTest)
#include "figure_test.moc"
