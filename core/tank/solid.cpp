#include "core/tank/solid.h"

#include "core/tank/prism.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

constexpr double kPastWallCells = 3;
/// Of the tank's height.
constexpr double kSeenPaddleThickness = 0.03;

bool isFlatAcross(const Shape& shape, int ownAxis)
{
    return shape.kind == Shape::Kind::Box || (shape.kind == Shape::Kind::Cylinder && ownAxis == 1) ||
           (shape.kind == Shape::Kind::Prism && ownAxis == 2);
}

/// A flat side that lies on a wall goes on through it. That makes the nearest way out of the solid a way
/// into the tank. That is so for the walls across the axes from `firstAxis` on.
Shape reachingPastWalls(Shape shape, const glm::dvec3& spin, int firstAxis, const Setup& setup)
{
    const double cell = setup.settings.cellSize;
    const glm::dvec3 extent = setup.extent();
    if (shape.profile && firstAxis == 0)
        shape.window = windowOfTank(shape, extent, cell);
    for (int own = 0; own < 3; ++own) {
        if (!isFlatAcross(shape, own))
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

/// Nothing gets behind it, over it or under it.
Shape feltPaddle(const Solid& part, const Placement& placement, const Setup& setup)
{
    const double past = kPastWallCells * setup.settings.cellSize;
    const glm::dvec3 extent = setup.extent();
    const double lean = placement.turn[1].x, foot = placement.center.y;
    const double beyond = past + std::abs(lean) * (placement.center.x + extent.y - foot);
    Box box{{-extent.x - past, -beyond - std::min(foot, 0.0) * (1 - std::abs(lean)), -past},
            {0, extent.y - foot + beyond, extent.z + past}};
    if (std::holds_alternative<Anchored>(part.driver))
        box.max.y = bounds(part.shape).max.y;
    else if (foot > 0) // as it leans over, it reaches into the wall under its hinge to close the gap
        box.min.y = lean > 0 ? -past : 0;
    Shape felt = boxShape(box);
    felt.center = placement.center + placement.turn * felt.center;
    felt.turn = placement.turn;
    return felt;
}

void addPaddle(const WavePlan& plan, const glm::dvec3& extent, std::vector<Solid>& solids)
{
    const double hinge = plan.hinge.value_or(0);
    const auto plate = [&](double from, double to) {
        return boxShape({{-kSeenPaddleThickness * extent.y, from, 0}, {0, to, extent.z}});
    };
    solids.push_back({Solid::Role::Paddle, plate(std::max(-hinge, 0.0), extent.y - hinge), Wavemaker{&plan}});
    if (hinge > 0)
        solids.push_back({Solid::Role::Paddle, plate(0, hinge), Anchored{{{plan.position, 0, 0}}}});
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

double Solid::topSpeed(double seconds, const Settings& settings) const
{
    return std::max(std::visit([&](const auto& each) { return each.topSpeed(seconds, settings); }, driver),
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
    if (role == Role::Paddle)
        return feltPaddle(*this, placementAt(seconds), setup);
    Shape seen = seenAt(seconds);
    if (role == Role::Drain || seen.walls || (role == Role::Body && !isThrough))
        return seen;
    return reachingPastWalls(seen, spin, role == Role::Body ? 2 : 0, setup);
}

std::vector<Solid> solidsOf(const Setup& setup)
{
    using enum Solid::Role;
    std::vector<Solid> solids;
    solids.reserve(setup.scene.obstacles.size());
    for (const tank::Obstacle& obstacle : setup.scene.obstacles)
        solids.push_back({Obstacle, aboutItsMiddle(obstacle.shape), Prescribed{obstacle},
                          glm::abs(obstacle.motion.spin) + obstacle.path.turningAxes()});
    for (const FreeBody& body : setup.scene.bodies) {
        Shape shape = body.shape;
        shape.center = (shape.center - body.center) * shape.turn;
        solids.push_back({.role = Body,
                          .shape = shape,
                          .driver = Carried{{body.center, shape.turn}},
                          .isThrough = body.throughWidth > 0});
    }
    if (setup.waves)
        addPaddle(*setup.waves, setup.extent(), solids);
    for (const Opening& inflow : setup.scene.inflows)
        solids.push_back(opening(Nozzle, inflow));
    for (const Opening& drain : setup.scene.drains)
        solids.push_back(opening(Drain, drain));
    return solids;
}

} // namespace meniscus::tank
