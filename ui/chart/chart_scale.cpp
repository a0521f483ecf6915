#include "ui/chart/chart_scale.h"

#include <cmath>

namespace meniscus::ui {
namespace {

/// The least of 1, 2 or 5 times a power of ten that is no less than `least`.
double roundInterval(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least)
            return factor * power;
    return 10 * power;
}

} // namespace

ChartScale ChartScale::fit(const Chart::Axis& axis, Interval places, double ticks, bool endsOnTicks)
{
    if (axis.range)
        places = {placeOf(axis, axis.range->from), placeOf(axis, axis.range->to)};
    const bool fitsTicks = !axis.range && !axis.ticks.empty();
    if (fitsTicks) {
        places = {placeOf(axis, axis.ticks.front()), placeOf(axis, axis.ticks.back())};
        places = {places.from - places.length() / 16, places.to + places.length() / 16};
    }
    if (!std::isfinite(places.length()) || places.length() < 0)
        places = {};
    const double size = std::max(std::abs(places.from), std::abs(places.to));
    if (size < 1e-30)
        places = {};
    else if (places.length() <= size * 1e-7) // a constant
        places = {places.from - size / 20, places.to + size / 20};
    constexpr double kLeastLength = 1e-11; // Qt Charts takes a tenth of this for no range at all
    if (places.length() < kLeastLength)
        places = {places.from - kLeastLength / 2, places.to + kLeastLength / 2};

    double interval = roundInterval(places.length() / std::max(ticks, 2.0));
    if (axis.logarithmic || axis.wholeNumbers)
        interval = std::max(interval, 1.0);
    if (!axis.range && !fitsTicks && (endsOnTicks || axis.logarithmic))
        places = {std::floor(places.from / interval) * interval, std::ceil(places.to / interval) * interval};
    return {places, interval, axis.logarithmic};
}

double ChartScale::placeOf(const Chart::Axis& axis, double value)
{
    return axis.logarithmic ? std::log10(value) : value;
}

QString ChartScale::labelFormat() const
{
    if (logarithmic)
        return "1e%.0f";
    if (interval < 0.9e-4 || interval > 1e7)
        return "%.8g";
    return "%." + QString::number(std::max(int(std::ceil(-std::log10(interval) - 1e-6)), 0)) + 'f';
}

double ChartScale::fractionOf(double value) const
{
    return ((logarithmic ? std::log10(value) : value) - range.from) / range.length();
}

double ChartScale::valueAt(double fraction) const
{
    const double place = range.from + fraction * range.length();
    return logarithmic ? std::pow(10, place) : place;
}

std::optional<Interval> zoomedRange(Interval shown, double whole, double factor, double around, double by)
{
    const double length = std::max(shown.length() * factor, 1e-4);
    const double start =
        std::max(std::min(around + (shown.from - around) * factor + by, whole - length), 0.0);
    return length < whole ? std::optional(Interval{start, start + length}) : std::nullopt;
}

} // namespace meniscus::ui
