#include "ui/chart/figure_edits.h"

#include "core/error.h"
#include "core/text.h"

#include <QSettings>

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr auto kEditsKey = "figure/edits";
constexpr auto kNoMarkers = "no markers";
constexpr auto kLegendPlace = "legend";

/// Calls `visit` with each text of the chart, and with its place there.
void visitTexts(Chart& chart, const std::function<void(const FigureEdits::Text&, QString&)>& visit)
{
    using enum FigureEdits::Part;
    for (Chart::Series& series : chart.series)
        if (chart.isNamedByAxis(series))
            series.name.clear();
    const auto visitAxis = [&](const QString& name, Chart::Axis& axis) {
        axis.label = axis.title();
        axis.unit.clear();
        visit({Axis, name, axis.label}, axis.label);
    };
    visit({Title, "Title", chart.title}, chart.title);
    if (chart.categories.empty())
        visitAxis("X axis", chart.x);
    visitAxis("Y axis", chart.y);
    for (Chart::Axis& axis : chart.lower)
        visitAxis("Y axis", axis);
    visit({Caption, "Caption", chart.caption}, chart.caption);
    if (!chart.legendHeading.isEmpty())
        visit({Legend, "Legend", chart.legendHeading}, chart.legendHeading);
    for (Chart::Series& series : chart.series)
        if (!series.hidden && series.kind != Chart::Kind::Column && series.keys.isEmpty() &&
            !series.name.isEmpty())
            visit({Legend, "Legend", series.name}, series.name);
    for (Chart::Marker& marker : chart.markers)
        visit({Marker, "Marker", marker.text}, marker.text);
}

/// Of x, or of the y of one plot.
Interval extentOf(const Chart& chart, std::optional<size_t> plot)
{
    Interval extent{INFINITY, -INFINITY};
    for (const Chart::Series& series : chart.series) {
        if (series.hidden || series.kind == Chart::Kind::Column ||
            series.plot != plot.value_or(series.plot) || (!plot && series.kind == Chart::Kind::Level))
            continue;
        const bool standsOnZero =
            plot && (series.kind == Chart::Kind::Area || series.kind == Chart::Kind::Bars);
        for (const QPointF point : chart.pointsInRange(series)) {
            const double value = plot ? point.y() : point.x();
            extent = {std::fmin(extent.from, standsOnZero ? std::fmin(value, 0) : value),
                      std::fmax(extent.to, value)};
        }
    }
    return extent;
}

} // namespace

FigureEdits::FigureEdits(QString subject)
    : m_subject(std::move(subject)), m_edits(QSettings().value(kEditsKey).toMap())
{
}

void FigureEdits::keep() const
{
    QSettings().setValue(kEditsKey, m_edits);
}

void FigureEdits::reset()
{
    m_edits.removeIf([this](const auto& edit) {
        return !edit.key().contains('\n') || edit.key().startsWith(m_subject + '\n');
    });
}

std::vector<FigureEdits::Text> FigureEdits::textsOf(Chart chart)
{
    std::vector<Text> texts;
    visitTexts(chart, [&](const Text& text, QString& /*place*/) { texts.push_back(text); });
    return texts;
}

QString FigureEdits::wording(const Text& text) const
{
    return m_edits.value(ownKey(text.name, text.original), text.original).toString();
}

void FigureEdits::setWording(const Text& text, const QString& wording)
{
    set(ownKey(text.name, text.original), wording, text.original);
}

bool FigureEdits::shows(const Text& text) const
{
    return !m_edits.contains(keyOfAbsence(text));
}

void FigureEdits::setShown(const Text& text, bool isShown)
{
    set(keyOfAbsence(text), isShown, true);
}

bool FigureEdits::showsMarkers() const
{
    return !m_edits.contains(kNoMarkers);
}

void FigureEdits::setMarkersShown(bool isShown)
{
    set(kNoMarkers, isShown, true);
}

Chart::Legend FigureEdits::legend() const
{
    return Chart::Legend(std::clamp(m_edits.value(kLegendPlace).toInt(), 0, int(Chart::Legend::None)));
}

void FigureEdits::setLegend(Chart::Legend legend)
{
    set(kLegendPlace, int(legend), 0);
}

QStringList FigureEdits::ends(const Chart::Axis& axis) const
{
    return m_edits.value(ownKey("Range", axis.title())).toStringList();
}

void FigureEdits::setEnds(const Chart::Axis& axis, const QStringList& ends)
{
    set(ownKey("Range", axis.title()), ends, QStringList{"", ""});
}

Chart FigureEdits::appliedTo(Chart chart) const
{
    chart.x.range = rangeOf(chart.x, extentOf(chart, {}));
    chart.y.range = rangeOf(chart.y, extentOf(chart, 0));
    for (size_t i = 0; i < chart.lower.size(); ++i)
        chart.lower[i].range = rangeOf(chart.lower[i], extentOf(chart, i + 1));
    std::erase_if(chart.markers, [this](const Chart::Marker& marker) {
        return !showsMarkers() || !shows({Part::Marker, "Marker", marker.text});
    });
    if (!showsMarkers())
        chart.bands.clear();
    chart.legend = legend();
    visitTexts(chart,
               [this](const Text& text, QString& place) { place = shows(text) ? wording(text) : QString(); });
    return chart;
}

QString FigureEdits::ownKey(const QString& what, const QString& original) const
{
    return QStringList{m_subject, what, original}.join('\n');
}

QString FigureEdits::keyOfAbsence(const Text& text) const
{
    const bool holdsForAll = text.part == Part::Title || text.part == Part::Caption;
    return holdsForAll ? "no " + text.name : ownKey("No " + text.name, text.original);
}

void FigureEdits::set(const QString& key, const QVariant& value, const QVariant& usual)
{
    if (value == usual)
        m_edits.remove(key);
    else
        m_edits[key] = value;
}

std::optional<Interval> FigureEdits::rangeOf(const Chart::Axis& axis, Interval data) const
{
    const QStringList typed = ends(axis);
    if (typed.isEmpty())
        return axis.range;
    const auto endOf = [&](const QString& text, double otherwise) {
        const std::optional<double> number = text.isEmpty() ? otherwise : typedNumber(text);
        if (!number)
            throw badInput(isAmbiguousNumber(text) ? questionAbout(text) : '"' + text + "\" is no number.");
        return *number;
    };
    return within("The range of " + axis.title(), [&] {
        const Interval usual = axis.range.value_or(data);
        const Interval range{endOf(typed.value(0), usual.from), endOf(typed.value(1), usual.to)};
        if (!(range.length() > 0) || !std::isfinite(range.length()))
            throw badInput("it must rise. Give a larger number for its end, or empty both.");
        if (axis.logarithmic && range.from <= 0)
            throw badInput("the axis is logarithmic, so give numbers above 0.");
        return range;
    });
}

} // namespace meniscus::ui
