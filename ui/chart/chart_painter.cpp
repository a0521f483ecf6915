#include "ui/chart/chart_painter.h"

#include "core/profile/metric_history.h"
#include "ui/chart/chart_marks.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QPainter>
#include <QStyleOptionGraphicsItem>
#include <QValueAxis>

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kMargin = 6;
constexpr qsizetype kRunsOnScreen = 200;
constexpr qsizetype kRunsOnPaper = 2000;

/// Paints the title and the caption, and returns the room between them.
QRectF paintHeadings(QPainter& painter, const Chart& chart, const ChartLook& look, QRectF room)
{
    QRectF taken;
    painter.setPen(look.faintInk(0.8f));
    painter.drawText(room, Qt::AlignBottom | Qt::TextWordWrap, chart.caption, &taken);
    room.setBottom(room.bottom() - taken.height());
    QFont bold = look.font;
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(look.ink);
    painter.drawText(room, Qt::AlignTop | Qt::TextWordWrap, chart.title, &taken);
    painter.setFont(look.font);
    return room.adjusted(0, taken.height() + kMargin, 0, 0);
}

void showScale(QValueAxis& axis, const ChartScale& scale)
{
    // Each call lays the ticks out at once, and a fine interval on a long range would make millions.
    if (scale.interval > axis.tickInterval())
        axis.setTickInterval(scale.interval);
    // Rounding would else lose the ticks at the ends.
    const double slack = scale.range.length() * 1e-9;
    axis.setRange(scale.range.from - slack, scale.range.to + slack);
    if (scale.interval != axis.tickInterval())
        axis.setTickInterval(scale.interval);
    if (scale.labelFormat() != axis.labelFormat())
        axis.setLabelFormat(scale.labelFormat());
}

/// Qt Charts would cut it to the height of the plot, and lose the unit first.
void paintSideTitle(QPainter& painter, const Chart::Axis& axis, const QRectF& strip, double middle)
{
    const QFontMetricsF metrics(painter.font());
    const QString title = metrics.elidedText(axis.title(), Qt::ElideMiddle, strip.height());
    const double half = metrics.horizontalAdvance(title) / 2;
    painter.save();
    painter.translate(strip.left(), std::max(middle, strip.top() + half) + half);
    painter.rotate(-90);
    painter.drawText(QPointF(0, metrics.ascent()), title);
    painter.restore();
}

/// QGraphicsScene::render() would clip to the page, and each label within that. QSvgGenerator can't go back
/// from one clip to another, and would cut the axes to the first label.
void paintTree(QPainter& painter, QGraphicsItem& root)
{
    const QStyleOptionGraphicsItem unclipped;
    for (QList<QGraphicsItem*> waiting{&root}; !waiting.isEmpty();) {
        QGraphicsItem* item = waiting.takeFirst();
        if (!item->isVisible())
            continue;
        painter.save();
        painter.setTransform(item->sceneTransform(), true);
        item->paint(&painter, &unclipped);
        painter.restore();
        waiting = item->childItems() + waiting; // which come in their stacking order
    }
}

} // namespace

ChartPainter::ChartPainter() : m_chart(new QChart), m_x(addAxis(Qt::AlignBottom)), m_y(addAxis(Qt::AlignLeft))
{
    m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene.addItem(m_chart);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setBackgroundRoundness(0);
    m_chart->setMinimumSize(1, 1);
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_x->setGridLineVisible(false);
}

void ChartPainter::paint(QPainter& painter, const Chart& chart, const ChartLook& look, QSizeF size)
{
    const QRectF page({}, size);
    painter.fillRect(page, look.background);
    painter.setFont(look.font);
    QRectF room = page.adjusted(look.forPaper ? kMargin : 0, kMargin, -kMargin, look.forPaper ? -kMargin : 0);
    if (look.forPaper)
        room = paintHeadings(painter, chart, look, room);
    const double line = QFontMetricsF(look.font).height();
    const double legendWidth = m_legend.arrange(chart, look, room.adjusted(0, 0, 0, -line - 2));
    const QRectF side(room.left() + 2, room.top() - 4, line, room.height() + 4);
    room.adjust(line + 4, 0, -legendWidth - 2 * kMargin, 0);

    // A low dock has no line to spare, so there the title of x stands at the end of its axis.
    const QString xTitle = chart.categories.empty() ? chart.x.title() : QString();
    QRectF foot(room.right() + 2 * kMargin, room.bottom() - line - 2, legendWidth, line);
    const bool isBeside = !look.forPaper && QFontMetricsF(look.font).horizontalAdvance(xTitle) <= legendWidth;
    if (!isBeside && !xTitle.isEmpty())
        room.setBottom(foot.top());

    const std::vector<Curve> curves = curvesOf(chart, look.forPaper ? kRunsOnPaper : kRunsOnScreen);
    setLook(look);
    fitScales(chart, curves, room.size());
    setCurves(curves);
    layOut(chart, room.toRect());

    // Smooth edges double the cost of stacked areas.
    painter.setRenderHint(QPainter::Antialiasing,
                          look.forPaper || std::ranges::none_of(curves, &Curve::isArea));
    paintTree(painter, *m_chart);
    hatch(painter, curves);
    paintMarks(painter, chart, look, m_frame);
    m_legend.paint(painter, chart, look);
    const auto hasData = [&](const Chart::Series& series) {
        return series.kind != Chart::Kind::Level && !series.points.isEmpty();
    };
    painter.setPen(look.ink);
    if (!isBeside)
        foot = {m_frame.area.left(), foot.top(), m_frame.area.width(), line};
    painter.drawText(foot, isBeside ? Qt::AlignLeft : Qt::AlignHCenter, xTitle);
    paintSideTitle(painter, chart.y, side, m_frame.area.center().y());
    if (std::ranges::none_of(chart.series, hasData))
        painter.drawText(m_frame.area, Qt::AlignCenter | Qt::TextWordWrap, chart.emptyText);
}

std::vector<ChartPainter::Curve> ChartPainter::curvesOf(const Chart& chart, qsizetype runs)
{
    std::vector<Curve> curves;
    QList<QPointF> stack;
    for (const Chart::Series& series : chart.series) {
        const bool isArea = series.kind == Chart::Kind::Area;
        if (series.hidden || (!isArea && series.kind != Chart::Kind::Line))
            continue;
        QList<QPointF> points = isArea ? series.points : extremes(chart.pointsInRange(series, 1), runs);
        if (isArea) {
            if (points.size() == 1 && chart.x.range) // one point has no area, so it is drawn as a band
                points.append({chart.x.range->to, points.front().y()});
            for (qsizetype i = 0; i < points.size(); ++i)
                points[i].ry() += stack.value(i).y();
            stack = points;
        }
        for (QPointF& point : points)
            point = {ChartScale::placeOf(chart.x, point.x()), ChartScale::placeOf(chart.y, point.y())};
        points.removeIf([](QPointF point) { return !std::isfinite(point.x() + point.y()); });
        // Each area reaches down to zero and covers the taller ones, which leaves no seams between them.
        curves.insert(isArea ? curves.begin() : curves.end(), {isArea, series.hatched, series.color, points});
    }
    return curves;
}

QValueAxis* ChartPainter::addAxis(Qt::Alignment side)
{
    auto* axis = new QValueAxis;
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(1);
    axis->setTruncateLabels(false);
    m_chart->addAxis(axis, side);
    return axis;
}

void ChartPainter::setLook(const ChartLook& look)
{
    if (std::exchange(m_look, look) == look)
        return;
    m_styles.clear();
    for (QValueAxis* axis : {m_x, m_y}) {
        axis->setLabelsBrush(look.ink);
        axis->setLabelsFont(look.font);
        axis->setLinePen(QPen(look.faintInk(0.45f), 1));
        axis->setGridLinePen(QPen(look.faintInk(0.14f), 1));
    }
}

void ChartPainter::setCurves(const std::vector<Curve>& curves)
{
    std::vector<std::pair<bool, int>> styles;
    styles.reserve(curves.size());
    for (const Curve& curve : curves)
        styles.emplace_back(curve.isArea, curve.color);
    if (std::exchange(m_styles, styles) != styles || styles.size() != m_lines.size()) {
        m_chart->removeAllSeries();
        m_lines.clear();
        for (const auto& [isArea, color] : styles) {
            auto* area = isArea ? new QAreaSeries : nullptr;
            auto* line = m_lines.emplace_back(new QLineSeries(area));
            QAbstractSeries* series = line;
            if (area) {
                area->setUpperSeries(line);
                series = area;
            }
            m_chart->addSeries(series);
            series->attachAxis(m_x);
            series->attachAxis(m_y);
            if (area) {
                area->setPen(Qt::NoPen);
                area->setBrush(m_look.color(color));
            } else {
                line->setPen(QPen(m_look.color(color), color == Chart::kInk ? 1 : 1.5));
            }
        }
    }
    for (size_t i = 0; i < curves.size(); ++i)
        m_lines[i]->replace(curves[i].places);
}

void ChartPainter::fitScales(const Chart& chart, const std::vector<Curve>& curves, QSizeF room)
{
    constexpr double kFar = std::numeric_limits<double>::infinity();
    Interval x{kFar, -kFar};
    Interval y = x;
    const auto cover = [](Interval& range, double place) {
        if (std::isfinite(place))
            range = {std::min(range.from, place), std::max(range.to, place)};
    };
    for (const Curve& curve : curves) {
        for (const QPointF place : curve.places) {
            cover(x, place.x());
            cover(y, place.y());
        }
    }
    using enum Chart::Kind;
    for (const Chart::Series& series : chart.series) {
        if (series.hidden || series.kind == Line || series.kind == Column)
            continue;
        if (series.kind == Area || series.kind == Bars)
            cover(y, ChartScale::placeOf(chart.y, 0));
        for (const QPointF point : series.kind == Area ? std::span<QPointF>() : chart.pointsInRange(series)) {
            cover(y, ChartScale::placeOf(chart.y, point.y()));
            if (series.kind == Dots)
                cover(x, ChartScale::placeOf(chart.x, point.x()));
        }
    }
    const double line = QFontMetricsF(m_look.font).height();
    const bool hasBars = !chart.categories.empty();
    if (hasBars) {
        x = {-0.5, double(chart.categories.size()) - 0.5};
        y.to *= 1 + 2 * line / std::max(room.height() - 5 * line, 2 * line); // room for the notes
    }
    m_frame.x = ChartScale::fit(chart.x, x, room.width() / (4.5 * line), false);
    m_frame.y = ChartScale::fit(chart.y, y, std::min(room.height() / (2 * line), 8.0), !hasBars);
}

void ChartPainter::layOut(const Chart& chart, const QRectF& room)
{
    showScale(*m_x, m_frame.x);
    showScale(*m_y, m_frame.y);
    m_x->setVisible(chart.categories.empty() && chart.x.ticks.empty());
    const auto place = [&](double below) {
        m_chart->setMargins({0, 0, 0, int(below)});
        m_chart->setGeometry(room);
        // The chart would wait for the event loop, which a headless run doesn't have.
        m_chart->layout()->invalidate();
        m_chart->layout()->activate();
        m_frame.area = m_chart->plotArea().translated(room.topLeft());
    };
    const double ticks = chart.x.ticks.empty() ? 0 : QFontMetricsF(m_look.font).height() + 2;
    place(chart.categories.empty() ? ticks : std::max<double>(m_chart->margins().bottom(), 2 * kMargin));
    if (!chart.categories.empty()) {
        const auto [height, level] = layOutCategories(chart, m_look, m_frame.area.width());
        m_frame.namesAreLevel = level;
        place(height);
    }
}

void ChartPainter::hatch(QPainter& painter, const std::vector<Curve>& curves) const
{
    if (curves.empty() || !curves.front().hatched || curves.front().places.isEmpty())
        return;
    QPolygonF outline = curves.front().places;
    const auto plain = std::ranges::find_if(curves, [](const Curve& c) { return c.isArea && !c.hatched; });
    if (plain != curves.end())
        std::ranges::reverse_copy(plain->places, std::back_inserter(outline));
    else
        outline << QPointF(outline.back().x(), 0) << QPointF(outline.front().x(), 0);
    for (QPointF& point : outline)
        point = m_frame.pixel(point);
    paintHatching(painter, outline, m_look);
}

} // namespace meniscus::ui
