// What stands in the tank: the starting liquid, obstacles, bodies and their lines, inflows, drains and
// probes.
#pragma once

#include "core/model/simulation.h"
#include "core/model/simulation_type.h"
#include "core/tank/bodies/free_body.h"
#include "core/tank/motion_table.h"
#include "core/tank/probes.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// When something is at work, in simulated seconds.
struct Period
{
    double start = 0;
    double stop = 0; ///< zero for never

    /// How long it has been at work by this time.
    double elapsed(double seconds) const
    {
        return std::max((stop > 0 ? std::min(seconds, stop) : seconds) - start, 0.0);
    }
    bool operator==(const Period&) const = default;
};

struct Liquid
{
    Shape shape;
    glm::dvec3 velocity; ///< m/s
};

struct Motion
{
    glm::dvec3 velocity{}; ///< m/s
    glm::dvec3 swing{};    ///< m
    double frequency = 0;  ///< Hz
    glm::dvec3 spin{};     ///< °/s
    QString path{};
    std::optional<glm::dvec3> pivot{};

    bool operator==(const Motion&) const = default;
};

struct Obstacle
{
    QString name;
    Shape shape; ///< at the start
    Motion motion;
    Period period;
    MotionTable path{};

    bool moves() const;
    glm::dvec3 pivot() const { return motion.pivot.value_or(shape.center); }
    Shape at(double seconds) const;
};

/// An inflow, or a drain, which has no velocity.
struct Opening
{
    QString name;
    Shape shape;
    glm::dvec3 velocity; ///< m/s
    Period period;
};

struct TankScene
{
    std::vector<Liquid> liquid;
    std::vector<Obstacle> obstacles;
    std::vector<FreeBody> bodies;
    std::vector<Line> lines;
    std::vector<Opening> inflows;
    std::vector<Opening> drains;
    std::vector<Probe> probes;
};

std::vector<ItemList> sceneLists();

/// Throws, naming the item, if one makes no sense.
TankScene readScene(const Scene& scene, double tankWidth);

/// Without its probes and its names, which the water doesn't feel.
Scene physicalPartOf(Scene scene);

/// "scene.inflows[2]", with the item's name if it has one.
QString itemLabel(const QString& list, size_t index, const QString& name);

} // namespace meniscus::tank
