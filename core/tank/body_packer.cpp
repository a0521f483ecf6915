#include "core/tank/body_packer.h"

#include "core/mesh/distance_grid.h"
#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// The turn that leads from one to the other, as a vector along its axis. It must be under a half turn.
glm::dvec3 turnBetween(const glm::dmat3& from, const glm::dmat3& to)
{
    glm::dvec3 sine(0);
    for (int axis = 0; axis < 3; ++axis)
        sine += glm::cross(from[axis], to[axis]) / 2.0;
    const double size = glm::length(sine);
    return size < 1e-12 ? glm::dvec3(0) : sine * (std::asin(std::min(size, 1.0)) / size);
}

} // namespace

BodyPacker::BodyPacker(const std::vector<Solid>& solids, double cellSize) : m_cellSize(cellSize)
{
    for (const Solid& solid : solids) {
        const Shape& shape = solid.shape;
        if (shape.distances &&
            m_meshStarts.try_emplace({shape.distances.get(), shape.meshScale}, m_meshDistances.size()).second)
            for (const float distance : shape.distances->values)
                m_meshDistances.push_back(float(distance * shape.meshScale / cellSize));
    }
}

Body BodyPacker::pack(const Shape& before, const Shape& after) const
{
    const double cell = m_cellSize;
    const auto poseOf = [&](const Shape& shape) {
        return Pose{{vec4(shape.turn[0], 0), vec4(shape.turn[1], 0), vec4(shape.turn[2], 0)},
                    vec4(shape.center / cell, 0)};
    };
    Body body{};
    body.before = poseOf(before);
    body.after = poseOf(after);
    body.halfSize = vec4(after.halfSize / cell, int(after.kind));
    body.pivot = body.after.center;
    if (const DistanceGrid* grid = after.distances.get()) {
        const double toCells = after.meshScale / cell;
        body.firstSample = vec4((grid->origin - after.meshCenter) * toCells, grid->spacing * toCells);
        body.samples = ivec4(grid->size, m_meshStarts.at({grid, after.meshScale}));
    }
    return body;
}

void BodyPacker::addMotion(Body& body, const Placement& from, const Placement& to, double seconds) const
{
    body.pivot = vec4(from.center / m_cellSize, 0);
    body.velocity = vec4((to.center - from.center) / seconds, 0);
    body.spin = vec4(turnBetween(from.turn, to.turn) * m_cellSize / seconds, 0);
}

} // namespace meniscus::tank
