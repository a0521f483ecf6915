// Paints any Chart, for the window and for files. Qt Charts is deprecated, so it stays behind this class.
#pragma once

#include "ui/chart/chart_legend.h"
#include "ui/chart/chart_scale.h"

#include <QGraphicsScene>

class QChart;
class QLineSeries;
class QValueAxis;

namespace meniscus::ui {

class ChartPainter
{
public:
    ChartPainter();

    /// Paints from the painter's origin. Lines are thinned, as the time to paint grows with their points.
    void paint(QPainter& painter, const Chart& chart, const ChartLook& look, QSizeF size);

    /// Of what was painted last.
    const PlotFrame& frame() const { return m_frame; }
    const ChartLegend& legend() const { return m_legend; }

private:
    /// A line, or the top of an area.
    struct Curve
    {
        bool isArea = false;
        bool hatched = false;
        int color = 0;
        QList<QPointF> places;
    };

    static std::vector<Curve> curvesOf(const Chart& chart, qsizetype runs);
    QValueAxis* addAxis(Qt::Alignment side);
    void setLook(const ChartLook& look);
    void setCurves(const std::vector<Curve>& curves);
    void fitScales(const Chart& chart, const std::vector<Curve>& curves, QSizeF room);
    void layOut(const Chart& chart, const QRectF& room);
    void hatch(QPainter& painter, const std::vector<Curve>& curves) const;

    QGraphicsScene m_scene; ///< owns the chart and its parts
    QChart* m_chart;
    QValueAxis* m_x;
    QValueAxis* m_y;
    std::vector<QLineSeries*> m_lines;          ///< one for each curve
    std::vector<std::pair<bool, int>> m_styles; ///< whether each is an area's, and its colour
    ChartLook m_look;
    ChartLegend m_legend;
    PlotFrame m_frame;
};

} // namespace meniscus::ui
