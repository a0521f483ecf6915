// What a chart shows, apart from how it is painted. The window and every export start from this.
#pragma once

#include <QList>
#include <QPointF>
#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace meniscus {

struct Interval
{
    double from = 0;
    double to = 1;

    double length() const { return to - from; }
    bool contains(double value) const { return value >= from && value <= to; }
    bool operator==(const Interval&) const = default;
};

struct Chart
{
    struct Axis
    {
        QString label{};
        QString unit{};
        QString column{};                ///< of the CSV file; the title if empty
        std::optional<Interval> range{}; ///< else it fits the data
        bool logarithmic = false;
        bool wholeNumbers = false;
        std::vector<double> ticks{}; ///< rising values of x to label, in place of round ones

        QString title() const { return unit.isEmpty() ? label : label + " (" + unit + ")"; }
    };

    enum class Kind {
        Line,
        Dots,
        Area,   ///< stacked on the areas before it, whose x it shares
        Bars,   ///< a point for each category, with its index as x
        Level,  ///< a dashed line across the chart at its one point's y, which is no data
        Column, ///< is only in the CSV file
    };
    /// The colour of text.
    static constexpr int kInk = -1;

    struct Series
    {
        QString name{};
        Kind kind = Kind::Line;
        int color = 0;           ///< an index of the palette, or kInk
        QList<QPointF> points{}; ///< by rising x
        QString column{};        ///< of the CSV file; the name if empty
        QString figure{};        ///< beside the name in the legend
        bool hatched = false;    ///< for the topmost areas
        bool hidden = false;
        bool namesItsX = false; ///< under the pointer, as it is not the x of the other series
        bool marked = false;    ///< a line with a dot at each point
    };

    struct Marker
    {
        double at = 0;
        QString text;
    };

    struct Band
    {
        Interval range;
        QString text;
    };

    struct Category
    {
        QString name;
        QString note; ///< over its bars
    };

    QString title;
    QString caption;
    QString legendHeading;
    QString emptyText; ///< stands in the plot while there is no data
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<Marker> markers;
    std::vector<Band> bands;
    std::vector<Category> categories;

    /// The points of a series within the range of x, and `margin` more on each side.
    std::span<const QPointF> pointsInRange(const Series& of, qsizetype margin = 0) const;
};

/// Every point in the range of x. Series that share their x get a column each; others get rows, by name.
QByteArray formatCsv(const Chart& chart);

/// Three figures, for a cost in a legend or a table.
QString costText(double ms);

} // namespace meniscus
