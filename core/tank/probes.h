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
};

/// What the device has measured for one probe in a step.
struct ProbeSample
{
    glm::dvec3 atEnd;                  ///< by Column, in cells, or by Velocity
    glm::dvec3 mean;                   ///< over the step, by Pressure, Force or Moment
    std::span<const float> alongFloor; ///< the density, by Floor
    double cellSize;
    double tankLength;
};

struct ProbeKind
{
    enum class Needs { Nothing, Place, Obstacle };

    const char* name;
    Needs needs;
    const char* ending; ///< of its columns
    const char* unit;
    int components; ///< 1, or 3 for a column for each axis
    Sampler sampler;
    glm::dvec3 (*read)(const ProbeSample&);
};

struct Probe
{
    QString name;
    const ProbeKind* kind;
    glm::dvec3 at;     ///< m
    int obstacle = -1; ///< that a force or a moment acts on, counted on into the bodies; -1 is the tank

    Sampler sampler() const { return kind->sampler; }
    bool hasPlace() const { return kind->needs == ProbeKind::Needs::Place; }
    bool isLoad() const { return sampler() == Sampler::Force || sampler() == Sampler::Moment; }
    /// In metrics.csv.
    std::vector<Metric> columns() const;
};

/// With their fields, for the scene's list.
std::vector<ItemKind> probeItemKinds();

/// Throws if it has no name, or names none of the `obstacles`.
Probe readProbe(const Values& item, const QStringList& obstacles);

} // namespace meniscus::tank
