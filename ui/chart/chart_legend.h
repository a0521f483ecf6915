// A legend with a figure for each series. It wraps into columns, where Qt's own would cut a dozen names
// short.
#pragma once

#include "core/profile/chart.h"
#include "ui/chart/chart_look.h"

#include <QRectF>

class QFontMetricsF;
class QPainter;

namespace meniscus::ui {

class ChartLegend
{
public:
    /// Takes the right of `room`, or its top where that would crowd the plot, and returns what it leaves.
    QRectF arrange(const Chart& chart, const ChartLook& look, const QRectF& room);
    void paint(QPainter& painter, const Chart& chart, const ChartLook& look) const;

    /// The index of the series whose entry is there.
    std::optional<size_t> seriesAt(QPointF position) const;

private:
    struct Entry
    {
        size_t series = 0;
        QRectF cell;
    };

    double stackAtRight(const Chart& chart, const QFontMetricsF& metrics, const QRectF& room);
    double flowAbove(const Chart& chart, const QFontMetricsF& metrics, const QRectF& room);

    std::vector<Entry> m_entries;
    QRectF m_heading;
};

} // namespace meniscus::ui
