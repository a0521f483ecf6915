#include "core/tank/shape.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace meniscus::tank {
namespace {

double distanceTo(const Box& box, const glm::dvec3& point)
{
    const glm::dvec3 beyond = glm::max(box.min - point, point - box.max);
    return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
}

double distanceTo(const Sphere& sphere, const glm::dvec3& point)
{
    return glm::distance(point, sphere.center) - sphere.radius;
}

Box boundsOf(const Box& box)
{
    return box;
}

Box boundsOf(const Sphere& sphere)
{
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

double volumeOf(const Box& box)
{
    const glm::dvec3 sides = glm::max(box.max - box.min, 0.0);
    return sides.x * sides.y * sides.z;
}

double volumeOf(const Sphere& sphere)
{
    return 4.0 / 3 * std::numbers::pi * sphere.radius * sphere.radius * sphere.radius;
}

} // namespace

double signedDistance(const Shape& shape, const glm::dvec3& point)
{
    return std::visit([&](const auto& form) { return distanceTo(form, point); }, shape);
}

Box bounds(const Shape& shape)
{
    return std::visit([](const auto& form) { return boundsOf(form); }, shape);
}

double volumeWithin(const Shape& shape, const Box& region)
{
    const Box around = bounds(shape);
    return std::min(volumeOf(Box{glm::max(around.min, region.min), glm::min(around.max, region.max)}),
                    std::visit([](const auto& form) { return volumeOf(form); }, shape));
}

} // namespace meniscus::tank
