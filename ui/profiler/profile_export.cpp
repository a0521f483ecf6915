#include "ui/profiler/profile_export.h"

#include "core/files.h"
#include "ui/profiler/cost_chart.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace meniscus::ui {
namespace {

constexpr QSize kSize(960, 440);
constexpr int kExportedPoints = 600;

} // namespace

void writeProfileSvg(const Timeline& timeline, const QString& caption, const QString& path)
{
    const Timeline::Samples samples = timeline.samples();
    const double from = samples.empty() ? 0 : double(samples.front().step);
    const double to = std::max(samples.empty() ? 0 : double(samples.back().step), from + 1);

    CostChart chart(TimelineAxis::Step);
    QFont font;
    font.setPixelSize(13);
    chart.setLook(Qt::white, QColor(0x20242a), font);
    chart.setCaption(caption);
    chart.resize(kSize);
    chart.plot(timeline.passes(), samples, {from, to}, kExportedPoints);

    QBuffer svg;
    QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11); // SVG Tiny has no clipping
    generator.setOutputDevice(&svg);
    generator.setSize(kSize);
    generator.setViewBox(QRect({}, kSize));
    generator.setResolution(96);
    generator.setTitle(caption);
    generator.setDescription("The cost of each pass, step by step");
    QPainter painter(&generator);
    chart.paint(painter);
    painter.end();
    writeFile(path, svg.data());
}

} // namespace meniscus::ui
