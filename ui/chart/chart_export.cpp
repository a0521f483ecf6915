#include "ui/chart/chart_export.h"

#include "core/error.h"
#include "core/files.h"
#include "core/profile/profile_charts.h"
#include "ui/chart/chart_painter.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace meniscus::ui {
namespace {

constexpr int kLayoutDpi = 96;
constexpr double kMillimetresPerInch = 25.4;

QSizeF dotsOf(const FigureSize& size, int dotsPerInch)
{
    return size.millimetres * dotsPerInch / kMillimetresPerInch;
}

void paintFigure(QPaintDevice& device, const Chart& chart, const FigureSize& size)
{
    constexpr double kPointsPerInch = 72;
    const ChartLook look = ChartLook::paper();
    const double zoom = size.fontPoints / kPointsPerInch * kLayoutDpi / look.font.pixelSize();
    QPainter painter(&device);
    painter.scale(zoom, zoom);
    ChartPainter().paint(painter, chart, look, dotsOf(size, kLayoutDpi) / zoom);
}

QByteArray svgOf(const Chart& chart, const FigureSize& size)
{
    const QSize dots = dotsOf(size, kLayoutDpi).toSize();
    QBuffer svg;
    QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11); // SVG Tiny has no clipping
    generator.setOutputDevice(&svg);
    generator.setSize(dots);
    generator.setViewBox(QRect({}, dots));
    generator.setResolution(kLayoutDpi);
    generator.setTitle(chart.title);
    generator.setDescription(chart.caption);
    paintFigure(generator, chart, size);
    // Qt escapes the markup in users' text, but passes on characters that XML forbids.
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return QString::fromUtf8(svg.data()).replace(forbidden, " ").toUtf8();
}

QByteArray pdfOf(const Chart& chart, const FigureSize& size)
{
    QBuffer pdf;
    pdf.open(QIODevice::WriteOnly);
    QPdfWriter writer(&pdf);
    writer.setPageSize(QPageSize(size.millimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    writer.setResolution(kLayoutDpi);
    writer.setTitle(chart.title);
    writer.setCreator("Meniscus");
    paintFigure(writer, chart, size);
    return pdf.data();
}

} // namespace

QImage chartImage(const Chart& chart, const FigureSize& size)
{
    QImage image(dotsOf(size, size.dotsPerInch).toSize(), QImage::Format_RGB32);
    if (image.isNull())
        throw badInput("There is not enough memory for the picture. Choose a smaller size or resolution.");
    image.fill(Qt::white);
    image.setDevicePixelRatio(double(size.dotsPerInch) / kLayoutDpi);
    paintFigure(image, chart, size);
    image.setDevicePixelRatio(1);
    image.setDotsPerMeterX(qRound(size.dotsPerInch * 1000 / kMillimetresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

void writeChart(const Chart& chart, const QString& path, const FigureSize& size)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "svg") {
        writeFile(path, svgOf(chart, size));
    } else if (suffix == "pdf") {
        writeFile(path, pdfOf(chart, size));
    } else if (suffix == "csv") {
        writeFile(path, formatCsv(chart));
    } else if (suffix == "png") {
        QBuffer png;
        if (!chartImage(chart, size).save(&png, "PNG"))
            failToWrite(path, "the picture could not be encoded");
        writeFile(path, png.data());
    } else {
        throw badInput(path + ": the format is not known. End the name in .svg, .pdf, .png or .csv.");
    }
}

void copyChart(const Chart& chart, const FigureSize& size)
{
    auto data = std::make_unique<QMimeData>();
    data->setImageData(chartImage(chart, size));
    data->setData("image/svg+xml", svgOf(chart, size));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

void writeProfileSvg(const Timeline& timeline, const QString& caption, const QString& path)
{
    const Timeline::Samples samples = timeline.samples();
    const double from = samples.empty() ? 0 : double(samples.front().step);
    const double to = std::max(samples.empty() ? 0 : double(samples.back().step), from + 1);
    Chart chart = costChart(timeline, samples, TimelineAxis::Step, {from, to}, kFigurePoints);
    chart.caption = caption;
    writeChart(chart, path, {.millimetres = {220, 100}});
}

} // namespace meniscus::ui
