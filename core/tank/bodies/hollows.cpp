#include "core/tank/bodies/hollows.h"

#include "core/tank/shape_surface.h"
#include "core/tank/tank_setup.h"

namespace meniscus::tank {
namespace {

constexpr double kBinsAlong = 64;

} // namespace

Hollows::Hollows(const FreeBody& body)
    : m_body(body),
      m_walls(surfaceOf(body.shape), m_size / kBinsAlong, -body.shape.halfSize - m_size / kBinsAlong,
              body.shape.halfSize + m_size / kBinsAlong)
{
    // Along its own axes, so that a pipe is open however it is turned.
    const glm::dmat3& turn = body.shape.turn;
    const glm::dvec3 own = std::abs(turn[0].y) < 0.7   ? turn[0]
                           : std::abs(turn[2].y) < 0.7 ? turn[2]
                                                       : turn[1];
    const glm::dvec3 along =
        body.throughWidth > 0 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(own.x, 0, own.z));
    m_ways.insert(m_ways.end(), {along, -along});
    if (body.throughWidth == 0)
        m_ways.insert(m_ways.end(), {{along.z, 0, -along.x}, {-along.z, 0, along.x}});
}

bool Hollows::isBarred(const glm::dvec3& place, const glm::dvec3& way) const
{
    const glm::dvec3 from = place - m_body.shape.center;
    return m_walls.firstCrossed(from * m_body.shape.turn, (from + m_size * way) * m_body.shape.turn) !=
           nullptr;
}

bool Hollows::surround(const glm::dvec3& place) const
{
    return std::ranges::all_of(m_ways, [&](const glm::dvec3& way) { return isBarred(place, way); });
}

bool Hollows::keepDry(const glm::dvec3& place, double level) const
{
    const Mesh* mesh = m_body.shape.mesh.get();
    const bool mayBeSealed = mesh && mesh->openEdges == 0 && (mesh->parts > 1 || mesh->sheetTriangles > 0);
    return surround(place) &&
           (surround({place.x, level, place.z}) || (mayBeSealed && isBarred(place, {0, 1, 0})));
}

DryPlaces::DryPlaces(const Setup& setup, const Shape& liquid) : m_level(bounds(liquid).max.y)
{
    const Box water{glm::max(bounds(liquid).min, 0.0), glm::min(bounds(liquid).max, setup.extent())};
    for (const FreeBody& body : setup.scene.bodies) {
        const Box box = bounds(body.shape);
        const glm::dvec3 beyond = glm::max(box.min - water.min, water.max - box.max);
        if (mayBeConcave(body.shape) && std::max(beyond.x, beyond.z) > setup.settings.cellSize / 2 &&
            volumeWithin(body.shape, water) > 0)
            m_bodies.emplace_back(box, body);
    }
}

bool DryPlaces::holds(const glm::dvec3& place) const
{
    return std::ranges::any_of(m_bodies, [&](const auto& body) {
        return place == glm::clamp(place, body.first.min, body.first.max) &&
               body.second.keepDry(place, m_level);
    });
}

} // namespace meniscus::tank
