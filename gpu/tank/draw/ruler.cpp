#include "gpu/tank/draw/ruler.h"

#include "core/model/picture_look.h"
#include "core/tank/quantities.h"

namespace meniscus::tank {
namespace {

constexpr double kLeastProfilePoints = 8;
constexpr double kMostProfilePoints = 4096;

struct ProfileKind
{
    const char* label;
    const char* unit;
    const char* columnUnit;
    std::vector<int> quantities;
};

const ProfileKind kProfileKinds[] = {
    {"Velocity", "m/s", "m_s", {kShowsVelocity, kShowsVelocity + 1, kShowsVelocity + 2, kShowsSpeed}},
    {"Pressure", "Pa", "pa", {kShowsPressure, kShowsDynamicPressure}},
    {"Vorticity", "1/s", "1_s", {kShowsCurl, kShowsCurl + 1, kShowsCurl + 2}}};

QString placeText(const glm::dvec3& place)
{
    return QString("(%1, %2, %3)").arg(place.x, 0, 'g', 4).arg(place.y, 0, 'g', 4).arg(place.z, 0, 'g', 4);
}

/// The stretches without a value, each sample standing for `spacing` round it.
std::vector<Chart::Band> dryBands(const QList<QPointF>& points, double spacing)
{
    std::vector<Chart::Band> bands;
    bool wasDry = false;
    for (const QPointF point : points) {
        const bool isDry = std::isnan(point.y());
        if (isDry && !wasDry)
            bands.push_back({{point.x() - spacing / 2}, "no water"});
        if (isDry)
            bands.back().range.to = point.x() + spacing / 2;
        wasDry = isDry;
    }
    return bands;
}

} // namespace

std::array<glm::dvec3, 2> rulerEnds(const Setup& setup, const Values& knobs)
{
    const Measures measures = measureKnobs().read(knobs);
    if (measures.rulerFrom != measures.rulerTo)
        return {measures.rulerFrom, measures.rulerTo};
    return {setup.extent() * glm::dvec3(0.5, 0, 0.5), setup.extent() * glm::dvec3(0.5, 1, 0.5)};
}

std::vector<Chart> profilesAlong(std::array<glm::dvec3, 2> ends, double seconds, FlowSampler& sampler)
{
    auto& [from, to] = ends;
    const double length = glm::distance(from, to);
    Chart blank;
    blank.x = {.label = "Distance along the ruler", .unit = "m", .column = "distance_m"};
    double start = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(to[axis] - from[axis]) < (1 - 1e-9) * length)
            continue;
        if (to[axis] < from[axis])
            std::swap(from, to);
        start = from[axis];
        blank.x.label = QChar("xyz"[axis]);
        blank.x.column = blank.x.label + "_m";
    }
    blank.x.range = {start, start + length};
    blank.caption =
        QString("From %1 to %2 m, at t = %3 s.").arg(placeText(from), placeText(to)).arg(seconds, 0, 'f', 3);
    blank.emptyText = "There is no water along the ruler.";

    // A point in the middle of each cell's length, so that a ruler from wall to wall meets the cells'
    // centres.
    const double cell = sampler.setup().settings.cellSize;
    const double count = std::clamp(std::round(length / cell), kLeastProfilePoints, kMostProfilePoints);
    const glm::dvec3 stride = (to - from) / cell / count;
    const SampleLattice line{vec4(from / cell + stride / 2.0, 1), {vec4(stride, 0)}, {int(count), 1, 1, 0}};

    std::vector<Chart> charts;
    for (const ProfileKind& kind : kProfileKinds) {
        Chart& chart = charts.emplace_back(blank);
        chart.title = QString(kind.label) + " along the ruler";
        chart.y = {.label = kind.label, .unit = kind.unit};
        for (const int id : kind.quantities) {
            Chart::Series series{.name = quantityOf(id).name,
                                 .color = id == kShowsSpeed ? Chart::kInk : int(chart.series.size()),
                                 .column = QString("%1_%2").arg(quantityOf(id).word, kind.columnUnit),
                                 .marked = count <= 100};
            for (const double value : sampler.sample(id, line))
                series.points.append({start + (double(series.points.size()) + 0.5) * length / count, value});
            chart.series.push_back(series);
        }
        chart.bands = dryBands(chart.series.front().points, length / count);
    }
    return charts;
}

} // namespace meniscus::tank
