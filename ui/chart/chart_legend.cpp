#include "ui/chart/chart_legend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kSwatch = 10;
constexpr double kLongSwatch = 20; ///< for dashes to be told apart
constexpr double kColumnGap = 12;
constexpr double kLeastPlotLines = 12; ///< a plot's width with its labels, in heights of a line
constexpr double kMostShareOnScreen = 0.4;
constexpr double kMostShareOnPaper = 0.2;

double swatchWidth(const Chart& chart)
{
    return std::ranges::all_of(chart.series, [](auto& series) { return series.dash == 0; }) ? kSwatch
                                                                                            : kLongSwatch;
}

double rowHeight(const QFontMetricsF& metrics)
{
    return std::ceil(metrics.height()) + 1;
}

double entryWidth(const Chart& chart, size_t index, const QFontMetricsF& metrics)
{
    // Digits count alike, so that the plot keeps its width as the figures change.
    const Chart::Series& series = chart.series[index];
    QString figure = series.figure;
    std::ranges::replace_if(figure, [](QChar letter) { return letter.isDigit() || letter == u'.'; }, u'0');
    return swatchWidth(chart) + 7 +
           metrics.horizontalAdvance(figure.isEmpty() ? series.name : series.name + "  " + figure);
}

void paintSwatch(QPainter& painter, const Chart::Series& series, const ChartLook& look, const QRectF& box)
{
    using enum Chart::Kind;
    const QColor color = look.color(series.color);
    const double middle = box.center().y();
    painter.setPen(series.kind == Level ? QPen(color, 1.5, Qt::DotLine)
                                        : look.pen(series.color, series.kind == Dots ? 0 : series.dash));
    if (series.kind == Area || series.kind == Bars)
        painter.fillRect(box, color);
    else if (series.kind == Dots)
        painter.drawEllipse(box.center(), 2.5, 2.5);
    else
        painter.drawLine(QLineF(box.left(), middle, box.right(), middle));
    if (series.hatched) {
        painter.setPen(QPen(look.background, 1));
        painter.drawLine(box.bottomLeft(), box.topRight());
    }
}

} // namespace

QRectF ChartLegend::arrange(const Chart& chart, const ChartLook& look, const QRectF& room)
{
    m_entries.clear();
    for (size_t i = 0; i < chart.series.size() && chart.legend != Chart::Legend::None; ++i) {
        const Chart::Series& series = chart.series[i];
        if (series.kind != Chart::Kind::Column && !series.name.isEmpty() && series.keys.isEmpty() &&
            !chart.isNamedByAxis(series) && !(series.hidden && look.forPaper))
            m_entries.push_back({i, {}});
    }
    if (m_entries.empty())
        return room;
    if (std::ranges::count(chart.series, Chart::Kind::Area, &Chart::Series::kind) > 0)
        std::ranges::reverse(m_entries);

    const QFontMetricsF metrics(look.font);
    const double line = rowHeight(metrics);
    const double width = stackAtRight(chart, metrics, room.adjusted(0, 0, 0, -line - 1));
    const bool crowdsPlot = width > room.width() * (look.forPaper ? kMostShareOnPaper : kMostShareOnScreen) ||
                            room.width() - width < kLeastPlotLines * line;
    if (chart.legend == Chart::Legend::Right || (chart.legend == Chart::Legend::Automatic && !crowdsPlot))
        return room.adjusted(0, 0, -width, 0);
    const double height = flowAbove(chart, metrics, room);
    if (look.forPaper || height <= room.height() / 4)
        return room.adjusted(0, height + 2, 0, 0);
    m_entries.clear();
    return room;
}

/// Returns the width that it takes.
double ChartLegend::stackAtRight(const Chart& chart, const QFontMetricsF& metrics, const QRectF& room)
{
    double width = metrics.horizontalAdvance(chart.legendHeading);
    for (const Entry& entry : m_entries)
        width = std::max(width, entryWidth(chart, entry.series, metrics));
    const double height = rowHeight(metrics);
    const int headingRows = chart.legendHeading.isEmpty() ? 0 : 1;
    const auto count = double(m_entries.size());
    const double columns = std::ceil(count / std::max(std::floor(room.height() / height) - headingRows, 1.0));
    const double whole = columns * (width + kColumnGap) - kColumnGap;
    m_heading = {room.right() - whole, room.top(), width, height};
    for (int i = 0; Entry& entry : m_entries) {
        const auto [column, row] = std::div(i++, int(std::ceil(count / columns)));
        entry.cell = m_heading.translated(column * (width + kColumnGap), (row + headingRows) * height);
    }
    return whole;
}

/// Returns the height that it takes.
double ChartLegend::flowAbove(const Chart& chart, const QFontMetricsF& metrics, const QRectF& room)
{
    const double height = rowHeight(metrics);
    QPointF next = room.topLeft();
    const auto place = [&](double width) {
        if (next.x() > room.left() && next.x() + width > room.right())
            next = {room.left(), next.y() + height};
        const QRectF cell(next, QSizeF(std::min(width, room.width()), height));
        next.rx() += width + kColumnGap;
        return cell;
    };
    if (!chart.legendHeading.isEmpty())
        m_heading = place(metrics.horizontalAdvance(chart.legendHeading) + 1);
    for (Entry& entry : m_entries)
        entry.cell = place(entryWidth(chart, entry.series, metrics));
    return next.y() + height - room.top();
}

void ChartLegend::paint(QPainter& painter, const Chart& chart, const ChartLook& look) const
{
    if (m_entries.empty())
        return;
    const QFontMetricsF metrics(look.font);
    const double swatch = swatchWidth(chart);
    painter.setPen(look.ink);
    painter.drawText(m_heading, Qt::AlignVCenter | Qt::TextDontClip, chart.legendHeading);
    for (const auto& [index, cell] : m_entries) {
        const Chart::Series& series = chart.series[index];
        const QRectF text = cell.adjusted(swatch + 5, 0, 0, 0);
        painter.setOpacity(series.hidden ? 0.35 : 1);
        paintSwatch(painter, series, look, {cell.left(), cell.center().y() - kSwatch / 2, swatch, kSwatch});
        painter.setPen(look.ink);
        painter.drawText(text, Qt::AlignVCenter | Qt::TextDontClip,
                         metrics.elidedText(series.name, Qt::ElideRight,
                                            text.width() - metrics.horizontalAdvance(series.figure) + 1));
        painter.drawText(cell, Qt::AlignVCenter | Qt::AlignRight, series.figure);
    }
    painter.setOpacity(1);
}

std::optional<size_t> ChartLegend::seriesAt(QPointF position) const
{
    for (const Entry& entry : m_entries)
        if (entry.cell.contains(position))
            return entry.series;
    return {};
}

} // namespace meniscus::ui
