// The shapes that a tank's scene is made of, in metres.
#pragma once

#include <glm/vec3.hpp>

#include <variant>

namespace meniscus::tank {

struct Box
{
    glm::dvec3 min;
    glm::dvec3 max;
};

struct Sphere
{
    glm::dvec3 center;
    double radius;
};

using Shape = std::variant<Box, Sphere>;

/// Negative inside the shape.
double signedDistance(const Shape& shape, const glm::dvec3& point);

Box bounds(const Shape& shape);

/// No less than the volume of the part of the shape that lies in `region`, and near to it.
double volumeWithin(const Shape& shape, const Box& region);

} // namespace meniscus::tank
