// A rigid body that the water moves, and a line that holds one, as the scene gives them.
#pragma once

#include "core/model/simulation_type.h"
#include "core/tank/bodies/six.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// Everything is as at the start, and along the tank's axes.
struct FreeBody
{
    /// What the scene may leave to the shape.
    struct Given
    {
        std::optional<double> density; ///< kg/m³
        std::optional<double> mass;
        std::optional<glm::dvec3> center;
        std::optional<glm::dvec3> inertia;
    };

    QString name;
    Shape shape;
    Given given;
    Six motion; ///< at release, in m/s and rad/s
    Freedoms freedoms;
    double start = 0; ///< s
    double friction = 0;
    double restitution = 0;

    /// The rest is filled in by weigh(), which a Setup does.
    double mass = 0;         ///< kg
    glm::dvec3 center{0};    ///< of its mass
    glm::dmat3 inertia{0};   ///< about that
    double throughWidth = 0; ///< the tank's, if it reaches through both z sides and is the part between them
    double resolved = 1;     ///< from 0 for one that is too small for the grid to have the flow round it
    double unresolvedMass = 0; ///< of the water that it then drags along unseen
};

struct Line
{
    QString name;
    int body = 0;
    glm::dvec3 at{0}; ///< at the start
    glm::dvec3 anchor{0};
    double stiffness = 0; ///< N/m
    double length = 0;    ///< m, unstretched
    double damping = 0;   ///< N·s/m
    double weight = 0;    ///< N/m
    bool pushes = false;
};

/// With their fields, for the scene.
ItemList bodyList();
ItemList lineList();

/// Each throws if the item makes no sense.
FreeBody readBody(const Values& item, double tankWidth);
Line readLine(const Values& item, const std::vector<FreeBody>& bodies);

/// Finds its mass, centre and inertia in a tank of this size. Throws if it has no mass.
void weigh(FreeBody& body, const glm::dvec3& tankSize, bool isSlice);
/// After that: finds how well a grid has it.
void resolve(FreeBody& body, double cellSize, double waterDensity);

} // namespace meniscus::tank
