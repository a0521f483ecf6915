// How one axis of a chart lays values out.
#pragma once

#include "core/profile/chart.h"

#include <QRectF>

namespace meniscus::ui {

/// Its range and interval are in places, which are the values or their decimal logarithms.
struct ChartScale
{
    Interval range;
    double interval = 1; ///< between ticks
    bool logarithmic = false;

    /// Takes the axis's own range, or else covers these places. It has no more than about `ticks` ticks.
    static ChartScale fit(const Chart::Axis& axis, Interval places, double ticks, bool endsOnTicks);
    static double placeOf(const Chart::Axis& axis, double value);

    /// For printf.
    QString labelFormat() const;
    /// 0 at the start of the axis, and 1 at its end.
    double fractionOf(double value) const;
    double valueAt(double fraction) const;
};

/// `shown` scaled by `factor` about `around` and moved `by`, within 0 to `whole`. Nothing once it covers
/// that.
std::optional<Interval> zoomedRange(Interval shown, double whole, double factor, double around, double by);

/// Where a chart's values land on the page.
struct PlotFrame
{
    QRectF area;
    ChartScale x;
    ChartScale y;
    bool namesAreLevel = true; ///< those of categories, which else slant

    double pixelX(double value) const { return area.left() + x.fractionOf(value) * area.width(); }
    double pixelY(double value) const { return area.bottom() - y.fractionOf(value) * area.height(); }
    QPointF pixel(QPointF point) const { return {pixelX(point.x()), pixelY(point.y())}; }
    /// Within the area.
    QPointF nearestPixel(QPointF point) const
    {
        return {std::max(std::min(pixelX(point.x()), area.right()), area.left()),
                std::max(std::min(pixelY(point.y()), area.bottom()), area.top())};
    }
    double valueX(double pixel) const { return x.valueAt((pixel - area.left()) / area.width()); }
};

} // namespace meniscus::ui
