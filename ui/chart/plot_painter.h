// Paints one plot of a chart, with its axes. Qt Charts is deprecated, so it stays behind this class.
#pragma once

#include "ui/chart/chart_look.h"
#include "ui/chart/chart_scale.h"

#include <QGraphicsScene>

class QChart;
class QLineSeries;
class QValueAxis;

namespace meniscus::ui {

class PlotPainter
{
public:
    PlotPainter();

    /// The chart has one plot. Lines are thinned, as the time to paint grows with their points.
    void setChart(Chart chart, const ChartLook& look);
    /// Of its data, in places.
    Interval extentOfX() const { return m_extent[0]; }
    void fitScales(Interval extentOfX, QSizeF room, bool labelsX);
    /// The room is for the labels too.
    void layOut(const QRectF& room);
    void paint(QPainter& painter) const;

    const Chart& chart() const { return m_data; }
    const PlotFrame& frame() const { return m_frame; }

private:
    struct Style
    {
        bool isArea = false;
        int color = 0;
        int dash = 0;

        bool operator==(const Style&) const = default;
    };

    /// A line, or the top of an area.
    struct Curve : Style
    {
        bool hatched = false;
        QList<QPointF> places;
    };

    void findCurves(qsizetype runs);
    void addCurve(const Chart::Series& series, QList<QPointF> points);
    void findExtent();
    QValueAxis* addAxis(Qt::Alignment side);
    void setLook(const ChartLook& look);
    void showCurves();
    void hatch(QPainter& painter) const;

    QGraphicsScene m_scene; ///< owns the chart and its parts
    QChart* m_chart;
    QValueAxis* m_x;
    QValueAxis* m_y;
    std::vector<QLineSeries*> m_lines; ///< one for each curve
    std::vector<Style> m_styles;
    Chart m_data;
    std::vector<Curve> m_curves;
    std::array<Interval, 2> m_extent;
    ChartLook m_look;
    PlotFrame m_frame;
};

} // namespace meniscus::ui
