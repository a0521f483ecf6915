#include "tests/support/reference_tank.h"

#include <glm/common.hpp>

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

} // namespace

ReferenceTank::ReferenceTank(const tank::Setup& setup, const std::map<uint, Particle>& particles,
                             const std::function<double(const Cell&)>& lastPressure)
    : m_settings(setup.settings), m_cells(setup.cells)
{
    std::array<Field, 3> weights;
    for (const auto& [id, particle] : particles)
        scatter(particle, weights);
    for (int axis = 0; axis < 3; ++axis) {
        std::erase_if(velocity[axis],
                      [&](const auto& face) { return weights[axis][face.first] < 1.0 / 1024; });
        for (auto& [face, momentum] : velocity[axis])
            momentum /= weights[axis][face];
    }

    Field crowding;
    for (const auto& [cell, share] : density) {
        if (!isLiquid(cell))
            continue;
        for (int axis = 0; axis < 3; ++axis)
            for (const int side : {0, 1})
                if (const Cell face = shifted(cell, axis, side); !isWall(face, axis))
                    convergence[cell] += (side == 0 ? 1 : -1) * forced(face, axis) / m_settings.step;
        const double rising = forced(shifted(cell, 1, 1), 1);
        if (cell[1] == m_cells.y - 1 && rising < 0 && lastPressure(cell) != 0 &&
            lastPressure(cell) <= -0.05 * m_settings.gravity.y) {
            m_released[cell] = 1;
            convergence[cell] -= rising / m_settings.step;
        }
        const bool besideAir = std::ranges::any_of(neighboursOf(cell), [&](const Cell& other) {
            return coupling(cell, other) > 0 && !isLiquid(other);
        });
        crowding[cell] = m_settings.volumeGain * std::clamp(share - 1, besideAir ? 0 : -0.5, 0.5);
    }
    pressure = solve(convergence);
    spreading = solve(crowding);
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

void ReferenceTank::scatter(const Particle& particle, std::array<Field, 3>& weights)
{
    forNodes(particle.place, 3,
             [&](const Cell& cell, double w) { density[cell] += w / m_settings.particlesPerCell; });
    for (int axis = 0; axis < 3; ++axis) {
        forNodes(particle.place, axis, [&](const Cell& face, double w) {
            weights[axis][face] += w;
            velocity[axis][face] += w * particle.velocity[axis];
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
    return depthOf(valueAt(density, cell)) > 0.05;
}

bool ReferenceTank::isWall(const Cell& face, int axis) const
{
    return face[axis] == 0 || face[axis] == m_cells[axis];
}

double ReferenceTank::coupling(const Cell& liquid, const Cell& neighbour) const
{
    for (int axis = 0; axis < 3; ++axis)
        if (neighbour[axis] < 0 || neighbour[axis] >= m_cells[axis])
            return 0;
    if (isLiquid(neighbour))
        return 1;
    const double inside = depthOf(density.at(liquid));
    return 1 / std::clamp(inside / (inside - depthOf(valueAt(density, neighbour))), 0.05, 1.05);
}

double ReferenceTank::forced(const Cell& face, int axis) const
{
    return valueAt(velocity[axis], face) + m_settings.gravity[axis] * m_settings.step;
}

std::optional<double> ReferenceTank::gradient(const Field& field, const Cell& face, int axis) const
{
    const Cell before = shifted(face, axis, -1);
    if (isWall(face, axis) || (!isLiquid(face) && !isLiquid(before)))
        return std::nullopt;
    return (valueAt(field, face) - valueAt(field, before)) *
           (isLiquid(face) ? coupling(face, before) : coupling(before, face));
}

double ReferenceTank::spreadGradient(const Field& field, const Cell& face, int axis) const
{
    return isWall(face, axis) ? 0 : gradient(field, face, axis).value_or(gradientAround(field, face, axis));
}

double ReferenceTank::gradientAround(const Field& field, const Cell& face, int axis) const
{
    double sum = 0;
    int count = 0;
    for (const Cell& other : neighboursOf(face)) {
        const auto beside = gradient(field, other, axis);
        sum += beside.value_or(0);
        count += beside.has_value();
    }
    return count > 0 ? sum / count : 0;
}

std::optional<double> ReferenceTank::projected(const Cell& face, int axis) const
{
    const bool reached = velocity[axis].contains(face);
    if (isWall(face, axis)) {
        const Cell cell = shifted(face, axis, face[axis] == 0 ? 0 : -1);
        if (axis == 1 && face[1] > 0 && reached && forced(face, 1) < 0)
            return isLiquid(cell)
                       ? valueAt(m_released, cell) * forced(face, 1)
                       : std::min(forced(face, 1) - m_settings.step * gradientAround(pressure, face, 1), 0.0);
        const bool spray = !isLiquid(cell) && std::ranges::none_of(neighboursOf(cell), [&](const Cell& c) {
            return isLiquid(c);
        });
        const bool leaving = (face[axis] == 0) == (forced(face, axis) > 0);
        return reached && spray && leaving ? forced(face, axis) : 0;
    }
    if (!reached && !gradient(pressure, face, axis))
        return std::nullopt;
    return forced(face, axis) - m_settings.step * spreadGradient(pressure, face, axis);
}

glm::dvec3 ReferenceTank::travel(const glm::dvec3& place, const glm::dvec3& fallback,
                                 const Field& shift) const
{
    glm::dvec3 cells(0);
    for (int axis = 0; axis < 3; ++axis) {
        forNodes(place, axis, [&](const Cell& face, double w) {
            const auto u = projected(face, axis);
            cells[axis] +=
                w * (u ? *u * m_settings.step / m_settings.cellSize - spreadGradient(shift, face, axis)
                       : fallback[axis]);
        });
    }
    return cells;
}

Particle ReferenceTank::moved(const Particle& particle, const Field& shift) const
{
    const glm::dvec3 kick = m_settings.gravity * m_settings.step;
    glm::dvec3 pic(0);
    glm::dvec3 flip = particle.velocity;
    for (int axis = 0; axis < 3; ++axis) {
        forNodes(particle.place, axis, [&](const Cell& face, double w) {
            const auto u = projected(face, axis);
            pic[axis] += w * u.value_or(particle.velocity[axis] + kick[axis]);
            flip[axis] += w * (u ? *u - valueAt(velocity[axis], face) : kick[axis]);
        });
    }

    const auto inTank = [&](const glm::dvec3& at) {
        return glm::clamp(at, glm::dvec3(kWallGap), glm::dvec3(m_cells) - kWallGap);
    };
    const glm::dvec3 first =
        travel(particle.place, (particle.velocity + kick) * m_settings.step / m_settings.cellSize, shift);
    const glm::dvec3 reached = particle.place + travel(inTank(particle.place + first / 2.0), first, shift);
    Particle after{inTank(reached), glm::mix(pic, flip, m_settings.flipBlend)};
    for (int axis = 0; axis < 3; ++axis)
        if ((reached[axis] - after.place[axis]) * after.velocity[axis] > 0)
            after.velocity[axis] = 0;
    return after;
}

} // namespace meniscus::test
