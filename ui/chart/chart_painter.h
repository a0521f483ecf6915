// Paints any Chart, for the window and for files: its headings, its legend and its plots.
#pragma once

#include "ui/chart/chart_legend.h"
#include "ui/chart/plot_painter.h"

#include <deque>

namespace meniscus::ui {

class ChartPainter
{
public:
    /// Paints from the painter's origin.
    void paint(QPainter& painter, const Chart& chart, const ChartLook& look, QSizeF size);

    /// Of what was painted last.
    size_t plotCount() const { return m_plots.size(); }
    const PlotFrame& frame(size_t plot = 0) const { return m_plots[plot].frame(); }
    /// Of all the plots.
    QRectF area() const { return frame().area | m_plots.back().frame().area; }
    const ChartLegend& legend() const { return m_legend; }

private:
    void layOutPlots(const QRectF& room, double line);

    std::deque<PlotPainter> m_plots = std::deque<PlotPainter>(1);
    ChartLegend m_legend;
};

} // namespace meniscus::ui
