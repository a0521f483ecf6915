// The kinds of probe. Each declares its fields, its columns and its reading here, and nowhere else.
#pragma once

#include "core/model/simulation_type.h"
#include "core/profile/metric.h"
#include "shaders/tank/layout.h"
#include <span>

namespace meniscus::tank {

/// What the device has to measure for a probe.
enum class Sampler {
    Column = kHeightProbe, ///< along the vertical through its place
    Pressure = kPressureProbe,
    Floor,
    Velocity = kVelocityProbe,
    Force,
    Moment,
    Surface = kElevationProbe, ///< of the main body of water, over its place
    Section = kDischargeProbe,
    Region = kVolumeProbe,
    Shore = kRunupProbe,
};

/// What the device has measured for one probe in a step.
struct ProbeSample
{
    glm::dvec3 atEnd;                  ///< by Velocity, or in cells by Column, Surface, Region and Shore
    glm::dvec3 mean;                   ///< over the step, by Pressure, Force, Moment or Section
    std::span<const float> alongFloor; ///< the density, by Floor
    double cellSize;
    double tankLength;
    double datum; ///< the probe's
};

struct ProbeKind
{
    enum class Needs { Nothing, Place, Box, Obstacle, Bearer, BearerAndPoint };

    const char* name;
    Needs needs;
    const char* ending; ///< of its columns
    const char* unit;
    int components; ///< 1, or 3 for a column for each axis
    Sampler sampler;
    glm::dvec3 (*read)(const ProbeSample&);

    bool isVertical() const { return sampler == Sampler::Column || sampler == Sampler::Surface; }
};

struct Probe
{
    QString name;
    const ProbeKind* kind;
    glm::dvec3 at{0};  ///< m: its place, or its box's lowest corner
    glm::dvec3 end{0}; ///< the highest corner
    int obstacle = -1; ///< that it watches, counted on into the bodies; -1 is the tank
    int side = -1;     ///< of the tank: the low and the high one of each axis in turn; -1 is all of them
    std::optional<glm::dvec3> about{}; ///< m
    double datum = 0;                  ///< m, the y that an elevation is counted from
    std::optional<WaveGauge> gauge{};

    Sampler sampler() const { return kind->sampler; }
    bool hasPlace() const { return kind->needs == ProbeKind::Needs::Place; }
    bool hasBox() const { return kind->needs == ProbeKind::Needs::Box; }
    bool isVertical() const { return kind->isVertical(); }
    /// The first along which its box is flat, or 3.
    int flatAxis() const;
    bool isLoad() const { return sampler() == Sampler::Force || sampler() == Sampler::Moment; }
    /// In metrics.csv.
    std::vector<Metric> columns() const;
};

/// Whether any of them needs that.
bool samples(const std::vector<Probe>& probes, Sampler sampler);

/// Whether a probe of this kind reads along the vertical through its place.
bool isVerticalProbe(const QString& kind);

/// With their fields, for the scene's list.
std::vector<ItemKind> probeItemKinds();

/// Throws if it has no name, names none of the `obstacles`, or has a box that doesn't suit it.
Probe readProbe(const Values& item, const QStringList& obstacles);

} // namespace meniscus::tank
