#include "core/tank/shape.h"

#include "core/mesh/distance_grid.h"
#include "core/tank/prism.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace meniscus::tank {
namespace {

/// From how far a point lies beyond each of three pairs of faces that are at right angles.
double distanceFromExcess(const glm::dvec3& beyond)
{
    return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
}

double volumeOfSides(const glm::dvec3& sides)
{
    return sides.x * sides.y * sides.z;
}

} // namespace

Shape boxShape(const Box& box)
{
    return {Shape::Kind::Box, (box.min + box.max) / 2.0, (box.max - box.min) / 2.0};
}

Shape sphereShape(const glm::dvec3& center, double radius)
{
    return {Shape::Kind::Sphere, center, glm::dvec3(radius)};
}

Shape cylinderShape(const glm::dvec3& from, const glm::dvec3& to, double radius)
{
    const glm::dvec3 along = glm::normalize(to - from);
    const glm::dvec3 across = glm::normalize(
        glm::cross(along, std::abs(along.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0)));
    return {Shape::Kind::Cylinder,
            (from + to) / 2.0,
            {radius, glm::distance(from, to) / 2, radius},
            {across, along, glm::cross(across, along)}};
}

Shape prismShape(std::vector<glm::dvec2> corners, double fromZ, double toZ)
{
    const auto profile = std::make_shared<const Profile>(std::move(corners));
    return {.kind = Shape::Kind::Prism,
            .center = {profile->middle(), (fromZ + toZ) / 2},
            .halfSize = {profile->halfSize(), (toZ - fromZ) / 2},
            .profile = profile};
}

glm::dmat3 turnAbout(const glm::dvec3& radians)
{
    const double angle = glm::length(radians);
    return angle == 0 ? glm::dmat3(1) : glm::dmat3(glm::rotate(glm::dmat4(1), angle, radians / angle));
}

glm::dvec3 turnBetween(const glm::dmat3& from, const glm::dmat3& to)
{
    glm::dvec3 sine(0);
    for (int axis = 0; axis < 3; ++axis)
        sine += glm::cross(from[axis], to[axis]) / 2.0;
    const double size = glm::length(sine);
    return size < 1e-12 ? glm::dvec3(0) : sine * (std::asin(std::min(size, 1.0)) / size);
}

double signedDistance(const Shape& shape, const glm::dvec3& point)
{
    const glm::dvec3 own = (point - shape.center) * shape.turn;
    const glm::dvec3 beyond = glm::abs(own) - shape.halfSize;
    if (shape.distances)
        return shape.meshScale * shape.distances->at(shape.meshCenter + own / shape.meshScale);
    if (shape.profile)
        return wayOutOfPrism(shape, own).w;
    if (shape.kind == Shape::Kind::Sphere)
        return glm::length(own) - shape.halfSize.x;
    if (shape.kind == Shape::Kind::Cylinder)
        return distanceFromExcess(
            {std::hypot(own.x, own.z) - shape.halfSize.x, beyond.y, std::min(beyond.y, 0.0)});
    return distanceFromExcess(beyond);
}

double reachAlong(const Shape& shape, const glm::dvec3& direction)
{
    const glm::dvec3 own = glm::abs(direction * shape.turn), half = shape.halfSize;
    if (shape.kind == Shape::Kind::Cylinder)
        return own.y * half.y + std::sqrt(own.x * own.x + own.z * own.z) * half.x;
    return shape.kind == Shape::Kind::Sphere ? half.x : glm::dot(own, half);
}

glm::dmat3 turnableOf(const Shape& shape)
{
    if (shape.kind == Shape::Kind::Cylinder)
        return glm::dmat3(1) - glm::outerProduct(shape.turn[1], shape.turn[1]);
    return {shape.kind == Shape::Kind::Sphere ? 0.0 : 1.0};
}

bool mayBeConcave(const Shape& shape)
{
    return shape.mesh || (shape.profile && !shape.profile->isConvex());
}

Box bounds(const Shape& shape)
{
    glm::dvec3 reach(0);
    for (int axis = 0; axis < 3; ++axis)
        reach += glm::abs(shape.turn[axis]) * shape.halfSize[axis];
    reach = shape.kind == Shape::Kind::Sphere ? shape.halfSize : reach;
    return {shape.center - reach, shape.center + reach};
}

double volumeWithin(const Shape& shape, const Box& region)
{
    const double filled = shape.kind == Shape::Kind::Sphere     ? std::numbers::pi / 6
                          : shape.kind == Shape::Kind::Cylinder ? std::numbers::pi / 4
                                                                : 1;
    const Box around = bounds(shape);
    const double whole = shape.mesh && shape.mesh->openEdges == 0
                             ? shape.mesh->volume * std::pow(shape.meshScale, 3)
                         : shape.profile ? 2 * shape.halfSize.z * shape.profile->area()
                                         : filled * volumeOfSides(2.0 * shape.halfSize);
    return std::min(
        volumeOfSides(glm::max(glm::min(around.max, region.max) - glm::max(around.min, region.min), 0.0)),
        whole);
}

} // namespace meniscus::tank
