// What stands in the tank: the starting liquid and the probes.
#pragma once

#include "core/model/simulation_type.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

struct Liquid
{
    Shape shape;
    glm::dvec3 velocity; ///< m/s
};

enum class ProbeKind { Height, Pressure, Front };

struct Probe
{
    QString name;
    ProbeKind kind;
    glm::dvec3 at; ///< m

    /// Its column in metrics.csv.
    QString column() const { return name + (kind == ProbeKind::Pressure ? "_pa" : "_m"); }
};

struct TankScene
{
    std::vector<Liquid> liquid;
    std::vector<Probe> probes;
};

std::vector<ItemList> sceneLists();

/// Throws for a box that is inside out, and for a probe without a name.
TankScene readScene(const Scene& scene);

} // namespace meniscus::tank
