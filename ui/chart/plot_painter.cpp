#include "ui/chart/plot_painter.h"

#include "core/profile/thinning.h"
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

constexpr double kBelowBars = 12;
constexpr qsizetype kRunsOnScreen = 300;
constexpr qsizetype kRunsOnPaper = 2000;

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

PlotPainter::PlotPainter() : m_chart(new QChart), m_x(addAxis(Qt::AlignBottom)), m_y(addAxis(Qt::AlignLeft))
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

void PlotPainter::setChart(Chart chart, const ChartLook& look)
{
    m_data = std::move(chart);
    setLook(look);
    findCurves(look.forPaper ? kRunsOnPaper : kRunsOnScreen);
    findExtent();
}

void PlotPainter::fitScales(Interval extentOfX, QSizeF room, bool labelsX)
{
    const double line = QFontMetricsF(m_look.font).height();
    const bool hasBars = !m_data.categories.empty();
    Interval y = m_extent[1];
    if (hasBars) {
        extentOfX = {-0.5, double(m_data.categories.size()) - 0.5};
        y.to *= 1 + 2 * line / std::max(room.height() - 5 * line, 2 * line); // room for the notes
    }
    m_frame.x = ChartScale::fit(m_data.x, extentOfX, room.width() / (3.5 * line), false);
    m_frame.y = ChartScale::fit(m_data.y, y, std::min(room.height() / (1.8 * line), 8.0), !hasBars);
    showCurves();
    showScale(*m_x, m_frame.x);
    showScale(*m_y, m_frame.y);
    m_x->setVisible(!hasBars && m_data.x.ticks.empty());
    m_x->setLabelsVisible(labelsX);
}

void PlotPainter::layOut(const QRectF& room)
{
    const auto place = [&](double below) {
        m_chart->setMargins({0, 0, 0, int(below)});
        m_chart->setGeometry(room);
        // The chart would wait for the event loop, which a headless run doesn't have.
        m_chart->layout()->invalidate();
        m_chart->layout()->activate();
        m_frame.area = m_chart->plotArea().translated(room.topLeft());
    };
    const double ticks = m_data.x.ticks.empty() ? 0 : QFontMetricsF(m_look.font).height() + 2;
    place(m_data.categories.empty() ? ticks : std::max<double>(m_chart->margins().bottom(), kBelowBars));
    if (!m_data.categories.empty()) {
        const auto [height, level] = layOutCategories(m_data, m_look, m_frame.area.width());
        m_frame.namesAreLevel = level;
        place(height);
    }
}

void PlotPainter::paint(QPainter& painter) const
{
    // Smooth edges double the cost of stacked areas.
    painter.setRenderHint(QPainter::Antialiasing,
                          m_look.forPaper || std::ranges::none_of(m_curves, &Curve::isArea));
    paintTree(painter, *m_chart);
    hatch(painter);
    paintMarks(painter, m_data, m_look, m_frame);
}

void PlotPainter::findCurves(qsizetype runs)
{
    using enum Chart::Kind;
    m_curves.clear();
    QList<QPointF> stack;
    for (const Chart::Series& series : m_data.series) {
        if (series.hidden)
            continue;
        if (series.kind == Line) {
            // A value that is missing breaks the line.
            const auto isGap = [](QPointF point) { return std::isnan(point.y()); };
            const std::span<const QPointF> shown = m_data.pointsInRange(series, 1);
            for (auto from = std::ranges::find_if_not(shown, isGap); from != shown.end();) {
                const auto to = std::find_if(from, shown.end(), isGap);
                addCurve(series, extremes({from, to}, runs));
                from = std::find_if_not(to, shown.end(), isGap);
            }
        } else if (series.kind == Path) {
            for (const QList<QPointF>& stretch : thinnedPath(series.points, runs))
                addCurve(series, stretch);
        } else if (series.kind == Area) {
            QList<QPointF> points = series.points;
            if (points.size() == 1 && m_data.x.range) // one point has no area, so it is drawn as a band
                points.append({m_data.x.range->to, points.front().y()});
            for (qsizetype i = 0; i < points.size(); ++i)
                points[i].ry() += stack.value(i).y();
            addCurve(series, stack = points);
        }
    }
}

void PlotPainter::addCurve(const Chart::Series& series, QList<QPointF> points)
{
    for (QPointF& point : points)
        point = {ChartScale::placeOf(m_data.x, point.x()), ChartScale::placeOf(m_data.y, point.y())};
    points.removeIf([](QPointF point) { return !std::isfinite(point.x() + point.y()); });
    // Each area reaches down to zero and covers the taller ones, which leaves no seams between them. Dashed
    // lines lie under solid ones.
    const bool isArea = series.kind == Chart::Kind::Area;
    m_curves.insert(isArea || series.dash > 0 ? m_curves.begin() : m_curves.end(),
                    {{isArea, series.color, series.dash}, series.hatched, points});
}

void PlotPainter::findExtent()
{
    constexpr double kFar = std::numeric_limits<double>::infinity();
    m_extent.fill({kFar, -kFar});
    auto& [x, y] = m_extent;
    const auto cover = [](Interval& range, double place) {
        if (std::isfinite(place))
            range = {std::min(range.from, place), std::max(range.to, place)};
    };
    for (const Curve& curve : m_curves) {
        for (const QPointF place : curve.places) {
            cover(x, place.x());
            cover(y, place.y());
        }
    }
    using enum Chart::Kind;
    for (const Chart::Series& series : m_data.series) {
        if (series.hidden || series.kind == Line || series.kind == Path || series.kind == Column)
            continue;
        if (series.kind == Area || series.kind == Bars)
            cover(y, ChartScale::placeOf(m_data.y, 0));
        for (const Interval spread : series.spreads)
            cover(y, ChartScale::placeOf(m_data.y, spread.to));
        for (const QPointF point :
             series.kind == Area ? std::span<QPointF>() : m_data.pointsInRange(series)) {
            cover(y, ChartScale::placeOf(m_data.y, point.y()));
            if (series.kind == Dots)
                cover(x, ChartScale::placeOf(m_data.x, point.x()));
        }
    }
}

QValueAxis* PlotPainter::addAxis(Qt::Alignment side)
{
    auto* axis = new QValueAxis;
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(1);
    axis->setTruncateLabels(false);
    m_chart->addAxis(axis, side);
    return axis;
}

void PlotPainter::setLook(const ChartLook& look)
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

void PlotPainter::showCurves()
{
    const std::vector<Style> styles(m_curves.begin(), m_curves.end());
    if (std::exchange(m_styles, styles) != styles || styles.size() != m_lines.size()) {
        // A new series may give the axes another range, for which their ticks would be far too fine.
        for (QValueAxis* axis : {m_x, m_y})
            axis->setTickInterval(1e300);
        m_chart->removeAllSeries();
        m_lines.clear();
        for (const auto& [isArea, color, dash] : styles) {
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
                line->setPen(m_look.pen(color, dash));
            }
        }
    }
    for (size_t i = 0; i < m_curves.size(); ++i)
        m_lines[i]->replace(m_curves[i].places);
}

void PlotPainter::hatch(QPainter& painter) const
{
    if (m_curves.empty() || !m_curves.front().hatched || m_curves.front().places.isEmpty())
        return;
    QPolygonF outline = m_curves.front().places;
    const auto plain = std::ranges::find_if(m_curves, [](const Curve& c) { return c.isArea && !c.hatched; });
    if (plain != m_curves.end())
        std::ranges::reverse_copy(plain->places, std::back_inserter(outline));
    else
        outline << QPointF(outline.back().x(), 0) << QPointF(outline.front().x(), 0);
    for (QPointF& point : outline)
        point = m_frame.nearestPixel(point);
    paintHatching(painter, outline, m_look);
}

} // namespace meniscus::ui
