#include "ui/chart/chart_painter.h"

#include "ui/chart/chart_marks.h"

#include <QPainter>

namespace meniscus::ui {
namespace {

constexpr double kMargin = 6;

/// Paints the title and the caption, and returns the room between them.
QRectF paintHeadings(QPainter& painter, const Chart& chart, const ChartLook& look, QRectF room)
{
    QRectF taken;
    painter.setPen(look.faintInk(0.8f));
    painter.drawText(room, Qt::AlignBottom | Qt::TextWordWrap, chart.caption, &taken);
    if (!chart.caption.isEmpty())
        room.setBottom(taken.top() - 2);
    QFont bold = look.font;
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(look.ink);
    painter.drawText(room, Qt::AlignTop | Qt::TextWordWrap, chart.title, &taken);
    painter.setFont(look.font);
    return chart.title.isEmpty() ? room : room.adjusted(0, taken.height() + kMargin / 2, 0, 0);
}

/// Qt Charts would cut it to the height of the plot, and lose the unit first.
void paintSideTitle(QPainter& painter, const Chart::Axis& axis, const QRectF& strip, double middle, int lines)
{
    const QFontMetricsF metrics(painter.font());
    QStringList rows{axis.title()};
    if (lines > 1 && metrics.horizontalAdvance(axis.title()) > strip.height()) {
        const qsizetype half = axis.title().size() / 2;
        const qsizetype after = axis.title().indexOf(' ', half);
        const qsizetype before = axis.title().lastIndexOf(' ', half);
        const qsizetype gap = after < 0 || (before >= 0 && half - before < after - half) ? before : after;
        rows = gap < 0 ? rows : QStringList{axis.title().first(gap), axis.title().sliced(gap + 1)};
    }
    for (qsizetype row = 0; row < rows.size(); ++row) {
        const QString text = metrics.elidedText(rows[row], Qt::ElideMiddle, strip.height());
        const double half = metrics.horizontalAdvance(text) / 2;
        painter.save();
        painter.translate(strip.left() + double(row + lines - rows.size()) * metrics.height(),
                          std::max(std::min(middle, strip.bottom() - half), strip.top() + half) + half);
        painter.rotate(-90);
        painter.drawText(QPointF(0, metrics.ascent()), text);
        painter.restore();
    }
}

} // namespace

void ChartPainter::paint(QPainter& painter, const Chart& chart, const ChartLook& look, QSizeF size)
{
    const QRectF page({}, size);
    const QFontMetricsF metrics(look.font);
    const double line = metrics.height();
    painter.fillRect(page, look.background);
    painter.setFont(look.font);
    QRectF whole =
        page.adjusted(look.forPaper ? kMargin : 0, kMargin, -kMargin, look.forPaper ? -kMargin : 0);
    if (look.forPaper)
        whole = paintHeadings(painter, chart, look, whole);
    QRectF room = m_legend.arrange(chart, look, whole.adjusted(2, 0, 0, 0));
    const double legendWidth = whole.right() - room.right();
    const double left = room.left();

    m_plots.resize(chart.plotCount());
    const double eachHeight = (room.height() - (chart.lower.empty() ? 0 : 2 * line)) / double(m_plots.size());
    int sideLines = 0;
    for (size_t i = 0; i < m_plots.size(); ++i) {
        m_plots[i].setChart(chart.plot(i), look);
        const double width = metrics.horizontalAdvance(chart.axisOf(i).title());
        sideLines = std::max(sideLines, width == 0 ? 0 : width > eachHeight ? 2 : 1);
    }
    room.adjust(sideLines * line + 2, 0, legendWidth > 0 ? -2 * kMargin : 0, 0);

    // A low dock has no line to spare, so there the title of x stands at the end of its axis.
    const QString xTitle = chart.categories.empty() ? chart.x.title() : QString();
    QRectF foot(room.right() + 2 * kMargin, room.bottom() - line - 2, legendWidth, line);
    const bool isBeside = !look.forPaper && metrics.horizontalAdvance(xTitle) <= legendWidth;
    if (!isBeside && !xTitle.isEmpty())
        room.setBottom(foot.top());
    layOutPlots(room, line);
    if (const double flags = heightOfFlags(m_plots.front().chart(), look, frame()); flags > 0)
        layOutPlots(room.adjusted(0, flags, 0, 0), line);

    for (const PlotPainter& plot : m_plots) {
        plot.paint(painter);
        const QRectF& area = plot.frame().area;
        const QRectF strip = chart.lower.empty()
                                 ? QRectF(left, room.top() - 4, line, foot.bottom() - room.top() + 4)
                                 : QRectF(left, area.center().y() - eachHeight / 2, line, eachHeight);
        painter.setPen(look.ink);
        paintSideTitle(painter, plot.chart().y, strip, area.center().y(), sideLines);
    }
    m_legend.paint(painter, chart, look);
    painter.setPen(look.ink);
    if (!isBeside)
        foot = {area().left(), foot.top(), area().width(), line};
    painter.drawText(foot, isBeside ? Qt::AlignLeft : Qt::AlignHCenter, xTitle);
    const auto hasData = [&](const Chart::Series& series) {
        return series.kind != Chart::Kind::Level && !series.points.isEmpty();
    };
    if (std::ranges::none_of(chart.series, hasData))
        painter.drawText(area(), Qt::AlignCenter | Qt::TextWordWrap, chart.emptyText);
}

/// Only the lowest has labels along x, and all line up, however wide their own labels are.
void ChartPainter::layOutPlots(const QRectF& room, double line)
{
    Interval x = m_plots.front().extentOfX();
    for (const PlotPainter& plot : m_plots)
        x = {std::min(x.from, plot.extentOfX().from), std::max(x.to, plot.extentOfX().to)};
    const double height = (room.height() - line) / double(m_plots.size());
    std::vector<QRectF> parts;
    Interval shared{room.left(), room.right()};
    for (PlotPainter& plot : m_plots) {
        const bool isLowest = &plot == &m_plots.back();
        const QRectF part = parts.emplace_back(QRectF(room.left(), room.top() + double(parts.size()) * height,
                                                      room.width(), height + (isLowest ? line : 0))
                                                   .toRect());
        plot.fitScales(x, part.size(), isLowest);
        plot.layOut(part);
        shared = {std::max(shared.from, plot.frame().area.left()),
                  std::min(shared.to, plot.frame().area.right())};
    }
    // A margin gives way to a label that sticks out, so one move may not be enough.
    for (int round = 0; round < 2; ++round) {
        for (size_t i = 0; i < m_plots.size(); ++i) {
            const QRectF area = frame(i).area;
            parts[i].adjust(shared.from - area.left(), 0, shared.to - area.right(), 0);
            if (std::abs(shared.length() - area.width()) > 0.1)
                m_plots[i].layOut(parts[i]);
        }
    }
}

} // namespace meniscus::ui
