#include "tests/support/reference_tank.h"

#include <glm/glm.hpp>

#include <cmath>

namespace meniscus::test {
namespace {

using Cell = ReferenceTank::Cell;
using Field = ReferenceTank::Field;

constexpr double kWallGap = 1e-3;

Cell shifted(Cell cell, int axis, int by)
{
    cell[axis] += by;
    return cell;
}

std::array<Cell, 6> neighboursOf(const Cell& c)
{
    return {shifted(c, 0, -1), shifted(c, 0, 1),  shifted(c, 1, -1),
            shifted(c, 1, 1),  shifted(c, 2, -1), shifted(c, 2, 1)};
}

double valueAt(const Field& field, const Cell& cell)
{
    return field.contains(cell) ? field.at(cell) : 0;
}

/// A half-space of water at depth d gives a tent filter the density 1 - (1 - d)² / 2.
double depthOf(double density)
{
    return density > 0.5 ? 1 - std::sqrt(2 * std::max(1 - density, 0.0)) : std::sqrt(2 * density) - 1;
}

double densityAt(double depth)
{
    const double d = std::clamp(depth, -1.0, 1.0);
    return 0.5 + d - d * std::abs(d) / 2;
}

} // namespace

ReferenceTank::ReferenceTank(const tank::Setup& setup, const std::map<uint, Particle>& particles,
                             const std::function<Past(const Cell&)>& past)
    : m_settings(setup.settings), m_cells(setup.cells)
{
    Faces weights;
    for (const auto& [id, particle] : particles)
        scatter(particle, weights);
    for (int axis = 0; axis < 3; ++axis) {
        std::erase_if(scattered[axis],
                      [&](const auto& face) { return weights[axis][face.first] < 1.0 / 1024; });
        for (auto& [face, momentum] : scattered[axis])
            momentum /= weights[axis][face];
    }
    for (int i = 0; i < m_cells.x * m_cells.y * m_cells.z; ++i) {
        const Cell cell{i % m_cells.x, i / m_cells.x % m_cells.y, i / m_cells.x / m_cells.y};
        m_level[cell] = past(cell).isGap ? 1 : levelInColumn(cell);
    }

    Field crowding;
    for (const auto& [cell, share] : density) {
        if (!isLiquid(cell))
            continue;
        setUpCell(cell, past(cell));
        const int wet = isLiquid(shifted(cell, 1, 1)) ? 2 : 1;
        const bool isInSkin =
            isLiquid(shifted(cell, 1, -1)) && !isLiquid(shifted(cell, 1, wet)) && cell[1] + wet < m_cells.y;
        const double excess = share - (isInSkin ? std::clamp(share, 0.9, 1.1) : 1);
        crowding[cell] = m_settings.volumeGain * std::clamp(excess, isBesideAir(cell) ? 0 : -0.5, 0.5);
    }
    closingPressure = solve(convergence);
    spreading = solve(crowding);
    for (const auto& [cell, closing] : closingPressure) {
        const double depth = isBesideAir(cell) ? depthAt(cell) : 1;
        const double last = past(cell).pressure;
        const double most = 0.03 * depth * m_settings.cellSize / std::pow(m_settings.step, 2) +
                            glm::length(m_settings.gravity);
        pressure[cell] = std::lerp(closing, last, depth / 2);
        openingPressure[cell] =
            std::clamp(pressure[cell], std::min(last, 0.0) - most, std::max(last, 0.0) + most);
    }
}

double ReferenceTank::levelInColumn(const Cell& cell) const
{
    const auto above = [&](int rows) { return valueAt(density, shifted(cell, 1, rows)); };
    if (cell[1] < 2 || cell[1] + 2 >= m_cells.y)
        return above(0);
    const double water = above(-2) + above(-1) + above(0) + above(1) + above(2);
    return std::lerp(densityAt(water - 2.5), above(0),
                     glm::smoothstep(0.2, 0.4, above(2) + std::abs(1 - above(-2))));
}

double ReferenceTank::depthAt(const Cell& cell) const
{
    return depthOf(valueAt(m_level, cell));
}

void ReferenceTank::setUpCell(const Cell& cell, const Past& past)
{
    for (int axis = 0; axis < 3; ++axis) {
        for (const int side : {0, 1}) {
            const Cell face = shifted(cell, axis, side);
            const double inflow = (side == 0 ? 1 : -1) * forced(face, axis);
            const bool letsGo = isWall(face, axis) && !isMirror(axis) && past.mayRelease && inflow > 0 &&
                                past.pressure < (past.wasReleased ? inflow / m_settings.step : 0);
            m_released[cell] += letsGo ? 1 : 0;
            convergence[cell] += letsGo || !isWall(face, axis) ? inflow / (m_settings.step / 2) : 0;
        }
    }
}

void ReferenceTank::forNodes(const glm::dvec3& place, int axis,
                             const std::function<void(const Cell&, double)>& visit) const
{
    for (int corner = 0; corner < 8; ++corner) {
        Cell node{};
        double weight = 1;
        for (int a = 0; a < 3; ++a) {
            const double at = place[a] - (a == axis ? 0 : 0.5);
            node[a] = int(std::floor(at)) + ((corner >> a) & 1);
            weight *= 1 - std::abs(at - node[a]);
            if (a != axis && node[a] < 0)
                node[a] = -1 - node[a];
            if (a != axis && node[a] >= m_cells[a])
                node[a] = 2 * m_cells[a] - 1 - node[a];
        }
        visit(node, weight);
    }
}

void ReferenceTank::scatter(const Particle& particle, Faces& weights)
{
    forNodes(particle.place, 3,
             [&](const Cell& cell, double w) { density[cell] += w / m_settings.particlesPerCell; });
    for (int axis = 0; axis < 3; ++axis) {
        forNodes(particle.place, axis, [&](const Cell& face, double w) {
            weights[axis][face] += w;
            scattered[axis][face] += w * particle.velocity[axis];
        });
    }
}

Field ReferenceTank::solve(const Field& rhs) const
{
    struct Equation
    {
        double* unknown;
        double right;
        double diagonal;
        std::vector<const double*> neighbours;
    };
    Field solution;
    std::vector<Equation> equations;
    for (const auto& [cell, right] : rhs) {
        Equation& equation =
            equations.emplace_back(Equation{&solution[cell], right, 2 * valueAt(m_released, cell), {}});
        for (const Cell& other : neighboursOf(cell)) {
            equation.diagonal += coupling(cell, other);
            if (isLiquid(other))
                equation.neighbours.push_back(&solution[other]);
        }
    }
    for (int sweep = 0; sweep < 3000; ++sweep) {
        for (const Equation& equation : equations) {
            double sum = equation.right;
            for (const double* neighbour : equation.neighbours)
                sum += *neighbour;
            *equation.unknown += 1.8 * (sum / equation.diagonal - *equation.unknown);
        }
    }
    return solution;
}

bool ReferenceTank::isLiquid(const Cell& cell) const
{
    return depthAt(cell) > 0.05;
}

bool ReferenceTank::isWall(const Cell& face, int axis) const
{
    return face[axis] == 0 || face[axis] == m_cells[axis];
}

bool ReferenceTank::isBesideAir(const Cell& cell) const
{
    return std::ranges::any_of(
        neighboursOf(cell), [&](const Cell& other) { return coupling(cell, other) > 0 && !isLiquid(other); });
}

double ReferenceTank::coupling(const Cell& liquid, const Cell& neighbour) const
{
    for (int axis = 0; axis < 3; ++axis)
        if (neighbour[axis] < 0 || neighbour[axis] >= m_cells[axis])
            return 0;
    if (isLiquid(neighbour))
        return 1;
    const double inside = depthAt(liquid);
    return 1 / std::clamp(inside / (inside - depthAt(neighbour)), 0.05, 32.0);
}

double ReferenceTank::forced(const Cell& face, int axis) const
{
    return valueAt(scattered[axis], face) + m_settings.gravity[axis] * m_settings.step / 2;
}

std::optional<double> ReferenceTank::gradient(const Field& field, const Cell& face, int axis) const
{
    const Cell before = shifted(face, axis, -1);
    if (isWall(face, axis) || (!isLiquid(face) && !isLiquid(before)))
        return std::nullopt;
    return (valueAt(field, face) - valueAt(field, before)) *
           (isLiquid(face) ? coupling(face, before) : coupling(before, face));
}

std::optional<double> ReferenceTank::gradientAt(const Field& field, const Cell& face, int axis,
                                                bool isPressure) const
{
    if (const auto own = gradient(field, face, axis); own || isWall(face, axis))
        return own;
    double sum = 0;
    int count = 0;
    for (const Cell& other : neighboursOf(face)) {
        const auto beside = gradient(field, other, axis);
        sum += beside.value_or(0);
        count += beside.has_value();
    }
    double most = INFINITY;
    for (int across = 0; across < 3; ++across)
        if (isPressure && across != axis && !isMirror(across) &&
            (face[across] == 0 || face[across] == m_cells[across] - 1))
            most = 4 * glm::length(m_settings.gravity);
    return count > 0 ? std::optional(std::clamp(sum / count, -most, most)) : std::nullopt;
}

glm::dvec3 ReferenceTank::afterShedding(const Particle& particle, const glm::dvec3& travelled) const
{
    double apart = 0.7;
    glm::dvec3 away(0);
    for (int axis = 0; axis < 3; ++axis) {
        for (const double wall : {0, m_cells[axis]}) {
            if (isMirror(axis) || std::abs(particle.place[axis] - wall) >= apart - 1e-5)
                continue;
            apart = std::abs(particle.place[axis] - wall);
            away = glm::dmat3(wall == 0 ? 1 : -1)[axis];
        }
    }
    const auto shed = [&](double excess) {
        const double cells =
            (1 - glm::smoothstep(0.3, 0.7, apart)) * excess * m_settings.step / m_settings.cellSize;
        return excess > 0 ? excess * cells / (cells + 0.1) : 0;
    };
    const double off = glm::dot(particle.velocity, away);
    const glm::dvec3 along = particle.velocity - off * away;
    return particle.velocity - away * shed(off - std::max(glm::dot(travelled, away), 0.0)) -
           along / std::max(glm::length(along), 1e-30) *
               shed(glm::length(along) - 1.2 * glm::length(travelled));
}

Particle ReferenceTank::moved(const Particle& particle, const Flows& flows) const
{
    const double dt = m_settings.step;
    glm::dvec3 velocity(0);
    glm::dvec3 reached = particle.place;
    for (int axis = 0; axis < 3; ++axis) {
        const double own = particle.velocity[axis];
        const double g = m_settings.gravity[axis];
        forNodes(particle.place, axis, [&](const Cell& face, double w) {
            const Flow flow = flows(face, axis).value_or(Flow{own + g * dt / 2, g * dt / 2, g, 0, 0});
            const double kept = std::pow(m_settings.flipBlend, flow.smoothingRate * dt);
            const double opening = flow.acceleration * dt / 2;
            velocity[axis] += w * (std::lerp(flow.velocity, own + flow.kick, kept) + opening);
            reached[axis] += w * (flow.velocity + opening + flow.drift) * dt / m_settings.cellSize;
        });
    }
    const glm::dvec3 place = glm::clamp(reached, glm::dvec3(kWallGap), glm::dvec3(m_cells) - kWallGap);
    const Particle stopped{place, glm::mix(velocity, glm::dvec3(0), glm::notEqual(place, reached))};
    return {place, afterShedding(stopped, (reached - particle.place) * m_settings.cellSize / dt)};
}

} // namespace meniscus::test
