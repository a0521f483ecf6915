#include "ui/chart/chart_legend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kSwatch = 10;
constexpr double kIndent = kSwatch + 5;
constexpr double kColumnGap = 12;
constexpr double kLeastPlotLines = 12; ///< a plot's width with its labels, in heights of a line

void paintSwatch(QPainter& painter, const Chart::Series& series, const ChartLook& look, const QRectF& box)
{
    using enum Chart::Kind;
    const QColor color = look.color(series.color);
    const double middle = box.center().y();
    painter.setPen(QPen(color, 1.5, series.kind == Level ? Qt::DotLine : Qt::SolidLine));
    if (series.kind == Line || series.kind == Level)
        painter.drawLine(QLineF(box.left(), middle, box.right(), middle));
    else if (series.kind == Dots)
        painter.drawEllipse(box.center(), 2.5, 2.5);
    else
        painter.fillRect(box, color);
    if (series.hatched) {
        painter.setPen(QPen(look.background, 1));
        painter.drawLine(box.bottomLeft(), box.topRight());
    }
}

} // namespace

double ChartLegend::arrange(const Chart& chart, const ChartLook& look, const QRectF& room)
{
    m_entries.clear();
    const QFontMetricsF metrics(look.font);
    double width = metrics.horizontalAdvance(chart.legendHeading);
    bool isStacked = false;
    for (size_t i = 0; i < chart.series.size(); ++i) {
        const Chart::Series& series = chart.series[i];
        if (series.kind == Chart::Kind::Column || series.name.isEmpty() || (series.hidden && look.forPaper))
            continue;
        m_entries.push_back({i, {}});
        isStacked |= series.kind == Chart::Kind::Area;
        // Digits count alike, so that the plot keeps its width as the figures change.
        const QString figure(series.figure.size(), '0');
        width = std::max(width, kIndent + metrics.horizontalAdvance(series.name + ' ' + figure) + 2);
    }
    if (isStacked)
        std::ranges::reverse(m_entries);

    const double height = std::ceil(metrics.height()) + 1;
    const int headingRows = chart.legendHeading.isEmpty() ? 0 : 1;
    const auto count = double(m_entries.size());
    const double columns = std::ceil(count / std::max(std::floor(room.height() / height) - headingRows, 1.0));
    const double whole = columns * (width + kColumnGap) - kColumnGap;
    const bool crowdsPlot = whole > room.width() / 2 || room.width() - whole < kLeastPlotLines * height;
    if (m_entries.empty() || (crowdsPlot && !look.forPaper)) {
        m_entries.clear();
        return 0;
    }
    for (int i = 0; Entry& entry : m_entries) {
        const auto [column, row] = std::div(i++, int(std::ceil(count / columns)));
        entry.cell = {room.right() - whole + column * (width + kColumnGap),
                      room.top() + (row + headingRows) * height, width, height};
    }
    return whole;
}

void ChartLegend::paint(QPainter& painter, const Chart& chart, const ChartLook& look) const
{
    if (m_entries.empty())
        return;
    const QRectF first = m_entries.front().cell;
    painter.setPen(look.ink);
    painter.drawText(first.translated(0, -first.height()), Qt::AlignVCenter, chart.legendHeading);
    for (const auto& [index, cell] : m_entries) {
        const Chart::Series& series = chart.series[index];
        painter.setOpacity(series.hidden ? 0.35 : 1);
        paintSwatch(painter, series, look, {cell.left(), cell.center().y() - kSwatch / 2, kSwatch, kSwatch});
        painter.setPen(look.ink);
        painter.drawText(cell.adjusted(kIndent, 0, 0, 0), Qt::AlignVCenter, series.name);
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
