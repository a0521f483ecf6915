#include "gpu/tank/tank_needs.h"

#include "core/error.h"
#include "core/tank/particle_count.h"
#include "core/text.h"
#include "gpu/tank/tank_simulation.h"

#include <cmath>
#include <numeric>

namespace meniscus::tank {
namespace {

constexpr qint64 kNeededSharedBytes = 2 * qint64(sizeof(float)) * kSmallLevelCells;
/// Every view draws from a texture of the grid, with four half floats a cell.
constexpr double kPictureBytesPerCell = 8;

/// A cell size that makes the tank this many times smaller, rounded up to two digits.
QString coarserCell(double cellSize, double shrink)
{
    const double needed = cellSize * std::cbrt(shrink) * 1.03;
    const double digit = std::pow(10, std::floor(std::log10(needed)) - 1);
    return QString::number(std::ceil(needed / digit) * digit);
}

/// The foam's pool comes last.
std::vector<qint64> planWithFoam(const Setup& setup, const Preset& preset, double particles)
{
    auto plan = TankSimulation::bufferSizes(setup, qint64(setup.particleCapacity(particles)));
    plan.push_back(Foam::capacityFor(foamKnobs().read(preset.knobs), setup) * qint64(sizeof(Fleck)));
    return plan;
}

/// The inspector asks again at every change of a knob, and most of those leave the start as it is.
ParticleCount rememberedParticles(const Setup& setup, const Preset& preset)
{
    const Settings& settings = setup.settings;
    auto start = std::tuple(settings.size, settings.cellSize, settings.particlesPerCell,
                            setup.waves ? setup.waves->position : -1, physicalPartOf(preset.scene));
    thread_local std::optional<std::pair<decltype(start), ParticleCount>> last;
    if (!last || last->first != start)
        last.emplace(std::move(start), startingParticles(setup));
    return last->second;
}

} // namespace

QStringList needsOf(const Preset& preset)
{
    const Setup setup(preset);
    const ParticleCount particles = rememberedParticles(setup, preset);
    const auto plan = planWithFoam(setup, preset, particles.count);
    return {QString("%1×%2×%3 cells").arg(setup.cells.x).arg(setup.cells.y).arg(setup.cells.z),
            particles.text(), dataSize(std::accumulate(plan.begin(), plan.end(), 0.0))};
}

void requireFit(const gpu::Device& device, const Preset& preset)
{
    const gpu::Limits& limits = device.limits();
    if (limits.groupSize < kGroupSize || limits.sharedBytes < kNeededSharedBytes)
        throw runFailed(
            QString("The tank needs workgroups of %1 threads with %2 of shared memory, which %3 lacks. "
                    "Choose another device with --device.")
                .arg(kGroupSize)
                .arg(dataSize(kNeededSharedBytes), device.name()));

    const Setup setup(preset);
    auto plan = planWithFoam(setup, preset, setup.estimatedParticles());
    plan.back() = std::min(plan.back(), limits.bufferBytes); // the pool shrinks to fit
    const double total = std::accumulate(plan.begin(), plan.end(), kPictureBytesPerCell * setup.cellCount());
    const auto largest = double(*std::ranges::max_element(plan));
    const auto budget = double(device.memoryBudget());
    const double excess = std::max(total / budget, largest / double(limits.bufferBytes));
    if (excess <= 1)
        return;
    const QString need =
        total > budget
            ? QString("%1 of memory, and %2 has %3").arg(dataSize(total), device.name(), dataSize(budget))
            : QString("a buffer of %1, and %2 allows %3")
                  .arg(dataSize(largest), device.name(), dataSize(double(limits.bufferBytes)));
    throw badInput(
        QString("A grid of %1×%2×%3 cells with %4 needs %5. Raise grid.cell_size to %6 "
                "or more, or make tank.size smaller.")
            .arg(setup.cells.x)
            .arg(setup.cells.y)
            .arg(setup.cells.z)
            .arg(startingParticles(setup).text(), need, coarserCell(setup.settings.cellSize, excess)));
}

} // namespace meniscus::tank
