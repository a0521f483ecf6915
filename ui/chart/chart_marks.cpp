#include "ui/chart/chart_marks.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kSlantDegrees = 35;

double widestCategory(const Chart& chart, const ChartLook& look)
{
    double widest = 0;
    for (const Chart::Category& category : chart.categories)
        widest = std::max(widest, QFontMetricsF(look.font).horizontalAdvance(category.name));
    return widest;
}

/// Whether each name, centred under its bars, stays clear of the next.
bool namesFitLevel(const Chart& chart, const ChartLook& look, double width)
{
    const QFontMetricsF metrics(look.font);
    const auto collide = [&](const auto& a, const auto& b) {
        return metrics.horizontalAdvance(a.name + b.name) / 2 + 4 > width / double(chart.categories.size());
    };
    return std::ranges::adjacent_find(chart.categories, collide) == chart.categories.end();
}

void paintBars(QPainter& painter, const Chart& chart, const ChartLook& look, const PlotFrame& frame)
{
    std::vector<const Chart::Series*> shown;
    for (const Chart::Series& series : chart.series)
        if (series.kind == Chart::Kind::Bars && !series.hidden)
            shown.push_back(&series);
    const double slot = frame.area.width() / double(chart.categories.size());
    const double width = 0.76 * slot / double(std::max<size_t>(shown.size(), 1));
    const bool isLevel = frame.namesAreLevel;
    painter.setPen(look.ink);
    for (qsizetype i = 0; i < std::ssize(chart.categories); ++i) {
        const double middle = frame.pixelX(double(i));
        double left = middle - 0.38 * slot;
        const auto heightOf = [&](double value) { return frame.nearestPixel({0, value}).y(); };
        double top = heightOf(0);
        for (const Chart::Series* series : shown) {
            const double y = heightOf(series->points.value(i).y());
            const QRectF bar(QPointF(left, y), QPointF(left + width, heightOf(0)));
            if (std::isfinite(y))
                painter.fillRect(bar.normalized(), look.color(series->color));
            if (i < series->spreads.size()) {
                const double x = left + width / 2;
                painter.drawLine(
                    QLineF(x, heightOf(series->spreads[i].from), x, heightOf(series->spreads[i].to)));
                top = std::min(top, heightOf(series->spreads[i].to));
            }
            left += width;
            top = std::min(top, y);
        }
        const auto& [name, note] = chart.categories[i];
        QFont small = look.font;
        const double noteWidth = QFontMetricsF(small).size(0, note).width();
        small.setPixelSize(
            int(small.pixelSize() * std::clamp((slot - 2) / std::max(noteWidth, 1.0), 0.7, 1.0)));
        painter.save();
        painter.setFont(small);
        painter.drawText(QRectF(middle - 100, top - 101, 200, 100), Qt::AlignHCenter | Qt::AlignBottom, note);
        painter.setFont(look.font);
        painter.translate(middle, frame.area.bottom() + 3);
        painter.rotate(isLevel ? 0 : -kSlantDegrees);
        painter.drawText(QRectF(-200, 0, isLevel ? 400 : 200, 50),
                         isLevel ? Qt::AlignHCenter : Qt::AlignRight, name);
        painter.restore();
    }
}

void paintDotsAndLevels(QPainter& painter, const Chart& chart, const ChartLook& look, const PlotFrame& frame)
{
    for (const Chart::Series& series : chart.series) {
        const bool isLevel = series.kind == Chart::Kind::Level;
        const bool isMarked = series.kind == Chart::Kind::Line && series.marked;
        if (series.hidden || (!isLevel && !isMarked && series.kind != Chart::Kind::Dots))
            continue;
        painter.setBrush(isMarked ? QBrush(look.color(series.color)) : QBrush());
        painter.setPen(QPen(look.color(series.color), 1.25, isLevel ? Qt::DashLine : Qt::SolidLine));
        for (const QPointF point : chart.pointsInRange(series)) {
            const QPointF at = frame.pixel(point);
            if (at.y() < frame.area.top() - 1 || at.y() > frame.area.bottom() + 1)
                continue;
            if (isLevel)
                painter.drawLine(QLineF(frame.area.left(), at.y(), frame.area.right(), at.y()));
            else if (std::isfinite(at.x() + at.y()))
                painter.drawEllipse(at, 2.5, 2.5);
        }
    }
    painter.setBrush(Qt::NoBrush);
}

/// Leaves out a label that would touch the one before.
void paintTicks(QPainter& painter, const Chart& chart, const ChartLook& look, const PlotFrame& frame)
{
    const QFontMetricsF metrics(look.font);
    const double bottom = frame.area.bottom();
    painter.setPen(look.faintInk(0.45f));
    painter.drawLine(frame.area.bottomLeft(), frame.area.bottomRight());
    double taken = 0;
    for (const double value : chart.x.ticks) {
        const double x = frame.pixelX(value);
        const QString label = QString::number(value, 'g', std::abs(value) < 1000 ? 5 : 9);
        const double left = x - metrics.horizontalAdvance(label) / 2;
        if (left < taken || x < frame.area.left() || x > frame.area.right())
            continue;
        taken = 2 * x - left + metrics.height();
        painter.setPen(look.faintInk(0.45f));
        painter.drawLine(QLineF(x, bottom, x, bottom + 4));
        painter.setPen(look.ink);
        painter.drawText(QPointF(left, bottom + 5 + metrics.ascent()), label);
    }
}

struct Flag
{
    double x = 0;
    QString text;
    QRectF box{};
};

/// The labels of bands and markers, the newest first. Each takes the first row that has room for it, and is
/// left out if none has. On paper the rows rise above the plot, so that they cover no data.
std::vector<Flag> flagsOf(const Chart& chart, const ChartLook& look, const PlotFrame& frame)
{
    constexpr size_t kMostFlags = 24;
    constexpr int kMostRowsOnPaper = 3;
    const QRectF& area = frame.area;
    std::vector<Flag> wanted;
    for (const Chart::Band& band : chart.bands)
        if (frame.pixelX(band.range.to) > area.left())
            wanted.push_back({std::max(frame.pixelX(band.range.from), area.left()), band.text});
    for (const Chart::Marker& marker : chart.markers)
        wanted.push_back({frame.pixelX(marker.at), marker.text});

    const QFontMetricsF metrics(look.font);
    const double rise = look.forPaper ? -metrics.height() - 1 : metrics.height() + 1;
    const int rows = look.forPaper ? kMostRowsOnPaper : int(area.height() / 2 / rise) + 1;
    std::vector<Flag> flags;
    for (auto flag = wanted.rbegin(); flag != wanted.rend() && flags.size() < kMostFlags; ++flag) {
        if (flag->text.isEmpty() || flag->x < area.left() - 0.5 || flag->x > area.right() + 0.5)
            continue;
        const QString text = metrics.elidedText(flag->text, Qt::ElideMiddle, area.width() - 8);
        QRectF box(flag->x + 1, area.top() + (look.forPaper ? rise : 1), metrics.horizontalAdvance(text) + 6,
                   metrics.height());
        if (box.right() > area.right())
            box.moveLeft(std::max(flag->x - 1 - box.width(), area.left()));
        for (int row = 0; row < rows; ++row, box.translate(0, rise)) {
            if (std::ranges::none_of(flags, [&](const Flag& other) { return other.box.intersects(box); })) {
                flags.push_back({flag->x, text, box});
                break;
            }
        }
    }
    return flags;
}

void paintBandsAndMarkers(QPainter& painter, const Chart& chart, const ChartLook& look,
                          const PlotFrame& frame)
{
    const QRectF& area = frame.area;
    for (const Chart::Band& band : chart.bands) {
        const double left = std::max(frame.pixelX(band.range.from), area.left());
        const double right = std::min(frame.pixelX(band.range.to), area.right());
        if (left >= right)
            continue;
        painter.fillRect(QRectF(left, area.top(), right - left, area.height()), look.faintInk(0.12f));
        painter.fillRect(QRectF(left, area.top(), right - left, 2), look.faintInk(0.7f));
    }
    painter.setPen(QPen(look.faintInk(0.8f), 1, Qt::DotLine));
    for (const Chart::Marker& marker : chart.markers) {
        const double x = frame.pixelX(marker.at);
        if (x < area.left() - 0.5 || x > area.right() + 0.5)
            continue;
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
    const std::vector<Flag> flags = flagsOf(chart, look, frame);
    for (const Flag& flag : flags)
        if (look.forPaper)
            painter.drawLine(QLineF(flag.x, flag.box.top(), flag.x, area.top()));
    QColor backing = look.background;
    backing.setAlphaF(0.88f);
    painter.setPen(look.ink);
    for (const Flag& flag : flags) {
        painter.fillRect(flag.box, backing);
        painter.drawText(flag.box, Qt::AlignCenter, flag.text);
    }
}

} // namespace

void paintMarks(QPainter& painter, const Chart& chart, const ChartLook& look, const PlotFrame& frame)
{
    if (!chart.categories.empty())
        paintBars(painter, chart, look, frame);
    if (!chart.x.ticks.empty())
        paintTicks(painter, chart, look, frame);
    paintDotsAndLevels(painter, chart, look, frame);
    paintBandsAndMarkers(painter, chart, look, frame);
}

double heightOfFlags(const Chart& chart, const ChartLook& look, const PlotFrame& frame)
{
    double top = frame.area.top();
    for (const Flag& flag : flagsOf(chart, look, frame))
        top = std::min(top, flag.box.top());
    return frame.area.top() - top;
}

void paintHatching(QPainter& painter, const QPolygonF& outline, const ChartLook& look)
{
    constexpr int kSpacing = 6;
    const QRect box = outline.boundingRect().toAlignedRect();
    QPainterPath clip;
    clip.addPolygon(outline);
    painter.save();
    painter.setClipPath(clip);
    painter.setPen(QPen(look.background, look.forPaper ? 0.6 : 1));
    QList<QLineF> lines;
    for (int x = box.left() - box.height(); x < box.right(); x += kSpacing)
        lines.append(QLineF(x, box.bottom(), x + box.height(), box.bottom() - box.height()));
    painter.drawLines(lines);
    painter.restore();
}

std::pair<double, bool> layOutCategories(const Chart& chart, const ChartLook& look, double width)
{
    const double line = QFontMetricsF(look.font).height();
    if (namesFitLevel(chart, look, width))
        return {line, true};
    return {line + widestCategory(chart, look) * std::sin(qDegreesToRadians(kSlantDegrees)), false};
}

} // namespace meniscus::ui
