// The shapes that a tank's scene is made of, in metres.
#pragma once

#include "core/tank/profile.h"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <memory>

namespace meniscus {
struct DistanceGrid;
struct Mesh;
class Walls;
} // namespace meniscus

namespace meniscus::tank {

/// Along the tank's axes.
struct Box
{
    glm::dvec3 min;
    glm::dvec3 max;
};

/// A form about its own origin, turned and then put at `center`. A cylinder's own axis is y, and a
/// prism's is z.
struct Shape
{
    enum class Kind { Box, Sphere, Cylinder, Mesh, Prism };

    Kind kind = Kind::Box;
    glm::dvec3 center{};
    glm::dvec3 halfSize{}; ///< of the box around it, along its own axes
    glm::dmat3 turn{1};    ///< from its own axes to the tank's

    /// A mesh's point p lies at meshScale · (p - meshCenter) in the shape's own frame.
    std::shared_ptr<const Mesh> mesh{};
    std::shared_ptr<const DistanceGrid> distances{}; ///< in the mesh's units; Setup::sampleMeshes() makes it
    glm::dvec3 meshCenter{};
    double meshScale = 1;
    /// Of an obstacle that is too thin for the grid to have it by its distances. They are in a mesh's units.
    std::shared_ptr<const Walls> walls{};

    std::shared_ptr<const Profile> profile{}; ///< of a prism
    Profile::Window window{};                 ///< of that profile, where the grid has it on the tank's sides
};

Shape boxShape(const Box& box);
Shape sphereShape(const glm::dvec3& center, double radius);
Shape cylinderShape(const glm::dvec3& from, const glm::dvec3& to, double radius);
/// Throws unless the corners make a simple polygon.
Shape prismShape(std::vector<glm::dvec2> corners, double fromZ, double toZ);

/// A turn about the direction of `radians`, by its length.
glm::dmat3 turnAbout(const glm::dvec3& radians);
/// The turn that leads from one to the other, as a vector along its axis. It must be under a quarter turn.
glm::dvec3 turnBetween(const glm::dmat3& from, const glm::dmat3& to);

/// Negative inside the shape.
double signedDistance(const Shape& shape, const glm::dvec3& point);

/// From its middle to its furthest point along a direction. For a mesh or a prism, that of the box round it.
double reachAlong(const Shape& shape, const glm::dvec3& direction);

/// Takes from a moment or a spin about the shape's middle the part that it is round about.
glm::dmat3 turnableOf(const Shape& shape);

/// Whether it may have grooves and hollows. Any mesh may.
bool mayBeConcave(const Shape& shape);

Box bounds(const Shape& shape);

/// No less than the volume of the part of the shape that lies in `region`, and near to it.
double volumeWithin(const Shape& shape, const Box& region);

} // namespace meniscus::tank
