#include "ui/viewport/polylines.h"

#include <QPolygonF>

#include <numeric>

namespace meniscus::ui {

QList<QLineF> linesOnScreen(const SceneProjection& view, const Polylines& polylines)
{
    QList<QLineF> lines;
    for (const auto& points : polylines)
        for (size_t i = 1; i < points.size(); ++i)
            if (const auto line = view.lineOf(points[i - 1], points[i]))
                lines.append(*line);
    return lines;
}

/// A point lies in the convex hull of others if no half turn round it is free of them.
bool isWithinHull(QPointF pixel, const QList<QLineF>& lines)
{
    std::vector<double> angles;
    for (const QLineF& line : lines)
        for (const QPointF end : {line.p1(), line.p2()})
            angles.push_back(QLineF(pixel, end).angle());
    if (angles.empty())
        return false;
    std::ranges::sort(angles);
    angles.push_back(angles.front() + 360);
    return std::ranges::adjacent_find(angles, [](double a, double b) { return b - a > 180; }) == angles.end();
}

bool isWithinFaces(const SceneProjection& view, QPointF pixel, const Polylines& faces)
{
    return std::ranges::any_of(faces, [&](const std::vector<glm::dvec3>& face) {
        QPolygonF loop;
        for (const QLineF& line : linesOnScreen(view, {face}))
            loop << line.p1() << line.p2();
        return loop.containsPoint(pixel, Qt::OddEvenFill);
    });
}

double extentOnScreen(const QList<QLineF>& lines)
{
    QPolygonF ends;
    for (const QLineF& line : lines)
        ends << line.p1() << line.p2();
    return ends.boundingRect().width() * ends.boundingRect().height();
}

glm::dvec3 meanOf(const Polylines& polylines)
{
    glm::dvec3 sum(0);
    double count = 0;
    for (const auto& points : polylines) {
        sum = std::accumulate(points.begin(), points.end(), sum);
        count += double(points.size());
    }
    return sum / std::max(count, 1.0);
}

} // namespace meniscus::ui
