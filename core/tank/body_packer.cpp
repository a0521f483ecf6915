#include "core/tank/body_packer.h"

#include "core/mesh/distance_grid.h"
#include "core/mesh/walls.h"

#include <glm/glm.hpp>

namespace meniscus::tank {

static_assert(kBoxBody == int(Shape::Kind::Box) && kSphereBody == int(Shape::Kind::Sphere) &&
              kCylinderBody == int(Shape::Kind::Cylinder) && kMeshBody == int(Shape::Kind::Mesh) &&
              kPrismBody == int(Shape::Kind::Prism));

BodyPacker::BodyPacker(const std::vector<Solid>& solids, double cellSize) : m_cellSize(cellSize)
{
    for (const Solid& solid : solids) {
        const Shape& shape = solid.shape;
        if (shape.distances &&
            m_starts.try_emplace({shape.distances.get(), shape.meshScale}, m_meshes.distances.size()).second)
            for (const float distance : shape.distances->values)
                m_meshes.distances.push_back(float(distance * shape.meshScale / cellSize));
        if (shape.profile && m_starts.try_emplace({shape.profile.get(), 1}, m_meshes.distances.size()).second)
            for (const glm::dvec2& corner : shape.profile->corners())
                m_meshes.distances.insert(m_meshes.distances.end(),
                                          {float(corner.x / cellSize), float(corner.y / cellSize)});
        if (shape.walls &&
            m_starts.try_emplace({shape.walls.get(), shape.meshScale}, m_meshes.bins.size()).second)
            addWalls(shape);
    }
}

void BodyPacker::addWalls(const Shape& shape)
{
    const Walls& walls = *shape.walls;
    const size_t firstEntry = m_meshes.bins.size() + walls.starts().size();
    for (const unsigned start : walls.starts())
        m_meshes.bins.push_back(uint(firstEntry + start));
    for (const unsigned entry : walls.entries())
        m_meshes.bins.push_back(uint(m_meshes.triangles.size() + entry));
    for (const Triangle& triangle : walls.triangles()) {
        WallTriangle& packed = m_meshes.triangles.emplace_back();
        for (int i = 0; i < 3; ++i)
            packed.corners[i] =
                vec4((triangle.corners[i] - shape.meshCenter) * (shape.meshScale / m_cellSize),
                     triangle.normal[i]);
    }
}

Body BodyPacker::pack(const Shape& before, const Shape& after) const
{
    const double cell = m_cellSize;
    const auto poseOf = [&](const Shape& shape) {
        return Pose{
            {vec4(shape.turn[0], 0), vec4(shape.turn[1], 0), vec4(shape.turn[2], 0)},
            vec4(glm::dvec4(shape.center, shape.kind == Shape::Kind::Sphere ? shape.halfSize.x
                                                                            : glm::length(shape.halfSize)) /
                 cell)};
    };
    Body body{};
    body.before = poseOf(before);
    body.after = poseOf(after);
    body.halfSize = vec4(after.halfSize / cell, int(after.kind));
    body.pivot = body.after.center;
    const double toCells = after.meshScale / cell;
    if (const DistanceGrid* grid = after.distances.get()) {
        body.firstSample = vec4((grid->origin - after.meshCenter) * toCells, grid->spacing * toCells);
        body.samples = ivec4(grid->size, m_starts.at({grid, after.meshScale}));
    }
    if (const Profile* profile = after.profile.get()) {
        constexpr double kEndless = 1e30; // a device need not know infinity
        body.firstSample =
            glm::clamp(glm::dvec4(after.window.min, after.window.max) / cell, -kEndless, kEndless);
        body.samples = ivec4(profile->corners().size(), 0, 0, m_starts.at({profile, 1}));
    }
    if (const Walls* walls = after.walls.get()) {
        body.firstBin = vec4((walls->origin() - after.meshCenter) * toCells, walls->spacing() * toCells);
        body.bins = ivec4(walls->size(), m_starts.at({walls, after.meshScale}));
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
