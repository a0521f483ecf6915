// Pass costs as stacked areas, for the dock and for files. Qt Charts is deprecated, so it stays behind this
// class.
#pragma once

#include "core/profile/timeline.h"

#include <QGraphicsScene>

class QAreaSeries;
class QChart;
class QLineSeries;
class QValueAxis;

namespace meniscus::ui {

class ChartLegend;

class CostChart
{
public:
    struct Range
    {
        double from = 0;
        double to = 1;
    };

    explicit CostChart(TimelineAxis axis);

    void setLook(const QColor& background, const QColor& ink, const QFont& font);
    void setCaption(const QString& caption);
    void resize(QSize size);

    /// Thins the samples to about `points`, as the time to paint grows with their number.
    void plot(const std::vector<Pass>& passes, Timeline::Samples samples, Range range, int points);

    /// Paints at the chart's size, from the painter's origin.
    void paint(QPainter& painter);

private:
    QValueAxis* addAxis(const QString& title, Qt::Alignment side);
    void stackAreas(size_t count);
    void fitAxes(Range range, double peakMs);
    void describe(const std::vector<Pass>& passes, Timeline::Samples samples);
    void layOut();

    TimelineAxis m_axis;
    QGraphicsScene m_scene; ///< owns all below
    QChart* m_chart;
    ChartLegend* m_legend;
    QValueAxis* m_along;
    QValueAxis* m_cost;
    QLineSeries* m_total = nullptr;
    std::vector<QAreaSeries*> m_areas;
    QColor m_ink;
};

} // namespace meniscus::ui
