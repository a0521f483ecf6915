// What a chart shows, apart from how it is painted. The window and every export start from this.
#pragma once

#include <QList>
#include <QPointF>
#include <QStringList>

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
        Path, ///< a line whose x goes to and fro
        Dots,
        Area,   ///< stacked on the areas before it, whose x it shares
        Bars,   ///< a point for each category, with its index as x
        Level,  ///< a dashed line across the chart at its one point's y, which is no data
        Column, ///< is only in the CSV file
        Key,    ///< is only in the legend, for the series that are shown with it
    };
    /// The colour of text.
    static constexpr int kInk = -1;
    static constexpr int kColors = 30;
    /// The palette is ordered for stacked areas. Thin lines take its strong colours first.
    static int lineColor(size_t series);

    enum class Legend { Automatic, Right, Above, None };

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
        int dash = 0;           ///< 0 is solid, and others have a pattern each
        size_t plot = 0;
        QStringList keys{};        ///< that stand for it in the legend, in place of an entry of its own
        QList<Interval> spreads{}; ///< a whisker for each bar
        QList<double> times{};     ///< of a path's points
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
    std::vector<Axis> lower; ///< of further plots below the first, which share its x
    Legend legend = Legend::Automatic;
    std::vector<Series> series;
    std::vector<Marker> markers;
    std::vector<Band> bands;
    std::vector<Category> categories;

    size_t plotCount() const { return 1 + lower.size(); }
    const Axis& axisOf(size_t plot) const { return plot == 0 ? y : lower[plot - 1]; }
    /// Whether it is alone on its plot, and the legend would only repeat that plot's label.
    bool isNamedByAxis(const Series& one) const;
    /// That one alone. Only the first has the texts of markers and bands.
    Chart plot(size_t index) const;

    /// The points of a series within the range of x, and `margin` more on each side.
    std::span<const QPointF> pointsInRange(const Series& of, qsizetype margin = 0) const;
};

/// The points of a curve, by rising x, that lie in the range.
std::span<const QPointF> pointsWithin(const QList<QPointF>& points, const std::optional<Interval>& range);

/// Every point in the range of x. Series that share their x get a column each; others get rows, by name.
QByteArray formatCsv(const Chart& chart);

/// Three figures, for a cost in a legend or a table.
QString costText(double ms);

} // namespace meniscus
