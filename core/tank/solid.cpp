#include "core/tank/solid.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

constexpr double kPastWallCells = 3;
/// Of the tank's height.
constexpr double kSeenPaddleThickness = 0.03;

/// A flat side that lies on a wall goes on through it. That makes the nearest way out of the solid a way
/// into the tank. That is so for the walls across the axes from `firstAxis` on.
Shape reachingPastWalls(Shape shape, const glm::dvec3& spin, int firstAxis, const Setup& setup)
{
    const double cell = setup.settings.cellSize;
    const glm::dvec3 extent = setup.extent();
    for (int own = 0; own < 3; ++own) {
        if (shape.kind != Shape::Kind::Box && (shape.kind != Shape::Kind::Cylinder || own != 1))
            continue;
        for (int axis = firstAxis; axis < 3; ++axis) {
            if (std::abs(shape.turn[own][axis]) < 1 - 1e-9 ||
                glm::cross(spin, glm::dmat3(1)[axis]) != glm::dvec3(0))
                continue;
            double low = shape.center[axis] - shape.halfSize[own];
            double high = shape.center[axis] + shape.halfSize[own];
            if (low < 1e-3 * cell && high >= 0)
                low = std::min(low, -kPastWallCells * cell);
            if (high > extent[axis] - 1e-3 * cell && low <= extent[axis])
                high = std::max(high, extent[axis] + kPastWallCells * cell);
            shape.center[axis] = (low + high) / 2;
            shape.halfSize[own] = (high - low) / 2;
        }
    }
    return shape;
}

Shape aboutItsMiddle(Shape shape)
{
    shape.center = glm::dvec3(0);
    return shape;
}

Solid opening(Solid::Role role, const Opening& item)
{
    return {.role = role,
            .shape = aboutItsMiddle(item.shape),
            .driver = Anchored{{item.shape.center, item.shape.turn}},
            .period = item.period,
            .jet = role == Solid::Role::Nozzle ? item.velocity : glm::dvec3(0)};
}

} // namespace

Placement Solid::placementAt(double seconds) const
{
    return std::visit([&](const auto& each) { return each.at(seconds); }, driver);
}

Solid Solid::after(double dt, const Settings& settings) const
{
    Solid moved = *this;
    std::visit([&](auto& each) { each.advance(dt, settings); }, moved.driver);
    return moved;
}

double Solid::topSpeed(const Settings& settings) const
{
    return std::max(std::visit([&](const auto& each) { return each.topSpeed(settings); }, driver),
                    glm::length(jet));
}

Shape Solid::seenAt(double seconds) const
{
    const Placement placement = placementAt(seconds);
    Shape placed = shape;
    placed.center = placement.center + placement.turn * shape.center;
    placed.turn = placement.turn;
    return placed;
}

Shape Solid::feltAt(double seconds, const Setup& setup) const
{
    const double cell = setup.settings.cellSize;
    if (role == Role::Paddle) { // nothing gets behind it
        const double face = placementAt(seconds).center.x;
        const glm::dvec3 past(kPastWallCells * cell);
        const glm::dvec3 extent = setup.extent();
        return boxShape(
            {glm::dvec3(face - extent.x, 0, 0) - past, {face, extent.y + past.y, extent.z + past.z}});
    }
    Shape seen = seenAt(seconds);
    if (role == Role::Drain || seen.walls || (role == Role::Body && !isThrough))
        return seen;
    return reachingPastWalls(seen, spin, role == Role::Body ? 2 : 0, setup);
}

std::vector<Solid> solidsOf(const Setup& setup, bool hasPaddle)
{
    using enum Solid::Role;
    std::vector<Solid> solids;
    solids.reserve(setup.scene.obstacles.size());
    for (const tank::Obstacle& obstacle : setup.scene.obstacles)
        solids.push_back(
            {Obstacle, aboutItsMiddle(obstacle.shape), Prescribed{obstacle}, obstacle.motion.spin});
    for (const FreeBody& body : setup.scene.bodies) {
        Shape shape = body.shape;
        shape.center = (shape.center - body.center) * shape.turn;
        solids.push_back({.role = Body,
                          .shape = shape,
                          .driver = Carried{{body.center, shape.turn}},
                          .isThrough = body.throughWidth > 0});
    }
    if (const glm::dvec3 extent = setup.extent(); hasPaddle)
        solids.push_back({Paddle,
                          boxShape({{-kSeenPaddleThickness * extent.y, 0, 0}, {0, extent.y, extent.z}}),
                          Wavemaker()});
    for (const Opening& inflow : setup.scene.inflows)
        solids.push_back(opening(Nozzle, inflow));
    for (const Opening& drain : setup.scene.drains)
        solids.push_back(opening(Drain, drain));
    return solids;
}

} // namespace meniscus::tank
