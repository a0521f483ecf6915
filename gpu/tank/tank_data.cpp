#include "gpu/tank/tank_data.h"

#include "core/export/vtk_file.h"
#include "core/parallel.h"
#include "gpu/tank/tank_simulation.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace meniscus::tank {
namespace {

/// The id of each particle in the high word, and its index in the low one, in order. Counting them into runs
/// of a few neighbouring ids leaves the sort next to nothing to do.
std::vector<quint64> orderById(std::span<const Position> positions)
{
    constexpr size_t kIdsPerRun = 16;
    uint highest = 0;
    for (const Position& position : positions)
        highest = std::max(highest, position.id);
    std::vector<quint64> order(positions.size());
    if (highest + size_t(1) == positions.size()) { // none has left, so each id is its own place
        forRangesInParallel(std::ssize(positions), kLeastItemsForThread, [&](qint64 first, qint64 end) {
            for (qint64 i = first; i < end; ++i)
                order[positions[i].id] = quint64(positions[i].id) << 32 | i;
        });
        return order;
    }
    const auto shift = std::bit_width(highest / (positions.size() / kIdsPerRun + 1));
    const auto runOf = [shift](uint id) { return quint64(id) >> shift; };

    std::vector<uint> starts(runOf(highest) + 2);
    for (const Position& position : positions)
        ++starts[runOf(position.id)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (size_t i = 0; i < positions.size(); ++i)
        order[--starts[runOf(positions[i].id)]] = quint64(positions[i].id) << 32 | i;
    for (size_t run = 0; run + 1 < starts.size(); ++run)
        std::sort(order.begin() + starts[run], order.begin() + starts[run + 1]);
    return order;
}

ivec3 along(ivec3 cell, int axis, int steps)
{
    cell[axis] += steps;
    return cell;
}

/// Reads the cells as surface.glsl and inspection.glsl do.
struct GridCopy
{
    bool isLiquid(int cell) const { return densityOf(cell) > kLiquidDensity; }
    float densityOf(int cell) const { return gpu::viewAs<float>(density)[cell]; }

    uint opennessOf(const ivec3& at, int axis) const
    {
        return gpu::viewAs<uint>(openness)[table.indexOf(at)] >> (8 * axis) & 0xffu;
    }

    /// Whether the face towards the next cell along an axis is, or with `step` -1 towards the one before.
    bool isOpen(const ivec3& at, int axis, int step) const
    {
        const ivec3 holder = along(at, axis, std::max(step, 0));
        return holder[axis] > 0 && holder[axis] < table.grid.cells[axis] && opennessOf(holder, axis) != 0;
    }

    bool touchesAir(const ivec3& at) const
    {
        for (int axis = 0; axis < 3; ++axis)
            for (const int step : {-1, 1})
                if (isOpen(at, axis, step) && !isLiquid(table.indexOf(along(at, axis, step))))
                    return true;
        return false;
    }

    float openVolume(int cell) const { return cuts.isEmpty() ? 1 : gpu::viewAs<Cut>(cuts)[cell].openVolume; }
    float solidFraction(const ivec3& at) const { return std::max(1 - openVolume(table.indexOf(at)), 0.0f); }

    /// The last cell along an axis reaches to the tank's far side.
    float spanOf(const ivec3& at) const
    {
        const vec3 spans = glm::mix(vec3(1), size - vec3(at), glm::equal(at, ivec3(table.grid.cells) - 1));
        return spans.x * spans.y * spans.z;
    }

    float liquidFraction(const ivec3& at) const
    {
        const int cell = table.indexOf(at);
        const bool isClear =
            opennessOf(at, upAxis) == fullyOpen && opennessOf(along(at, upAxis, 1), upAxis) == fullyOpen;
        const float fill = std::min(isClear ? densityOf(cell) : gpu::viewAs<float>(rawDensity)[cell], 1.0f);
        return spanOf(at) * openVolume(cell) * (isLiquid(cell) && !touchesAir(at) ? 1 : fill);
    }

    /// Outside the liquid, it is the gas's.
    float pascals(int cell) const { return gpu::viewAs<float>(pressure)[cell] * pascalsPerUnit; }

    float pascalsIn(const ivec3& at) const
    {
        return isLiquid(table.indexOf(at)) ? pascals(table.indexOf(at)) : 0;
    }

    /// At a place in cells, as pressure_probes.comp has it: between the centres that a wall doesn't part from
    /// it, hydrostatic beyond them, and falling to the gas's at the surface.
    float pascalsAt(const vec3& place) const
    {
        const ivec3 own = glm::clamp(ivec3(place), ivec3(0), ivec3(table.grid.cells) - 1);
        const vec3 offset = place - vec3(own) - 0.5f;
        ivec3 side(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (const int step = offset[axis] < 0 ? -1 : 1; isOpen(own, axis, step))
                side[axis] = step;
        }
        const vec3 shares = glm::min(glm::abs(offset), 1.0f);
        float weights = 0, liquidWeights = 0, sum = 0, gas = 0, depth = 0, liquidDepth = 0;
        vec3 middle(0);
        for (int corner = 0; corner < 8; ++corner) {
            const ivec3 isFar(corner & 1, corner >> 1 & 1, corner >> 2);
            const int cell = table.indexOf(own + isFar * side);
            if (!isLiquid(cell) && openVolume(cell) < 0.5f)
                continue; // a solid has no pressure to count
            const vec3 parts = glm::mix(1.0f - shares, shares, vec3(isFar));
            const float weight = parts.x * parts.y * parts.z, cellDepth = depthOf(densityOf(cell));
            weights += weight;
            middle += weight * vec3(isFar * side);
            if (isLiquid(cell)) {
                liquidWeights += weight;
                sum += weight * pascals(cell);
            } else if (std::abs(pascals(cell)) > std::abs(gas)) {
                gas = pascals(cell);
            }
            depth += weight * cellDepth;
            liquidDepth += weight * std::max(cellDepth, 0.0f);
        }
        if (depth <= 0)
            return gas;
        return gas + (sum - liquidWeights * gas) / weights * depth / liquidDepth +
               pascalsPerUnit * glm::dot(gravity, offset - middle / weights);
    }

    /// The mean of those faces that a particle is near.
    vec3 velocity(const ivec3& at) const
    {
        const int cell = table.indexOf(at);
        vec3 result(0);
        if (densityOf(cell) * openVolume(cell) <= 0)
            return result;
        for (int axis = 0; axis < 3; ++axis) {
            const auto faces = gpu::viewAs<float>(faceVelocity);
            int known = 0;
            for (const float face : {faces[planeIndex(axis, cell)],
                                     faces[planeIndex(axis, table.indexOf(along(at, axis, 1)))]}) {
                known += int(face != kNoVelocity);
                result[axis] += face != kNoVelocity ? face : 0;
            }
            result[axis] /= float(std::max(known, 1));
        }
        return result;
    }

    std::vector<VtkArray> arrays() const
    {
        const ivec3 cells(table.grid.cells);
        const auto array = [&](const char* name, auto valueOf) {
            return vtkArray(name, [this, cells, valueOf](qint64 i) {
                const int row = int(i) / cells.x;
                return (this->*valueOf)({int(i) % cells.x, row % cells.y, row / cells.y});
            });
        };
        return {array("pressure", &GridCopy::pascalsIn), array("velocity", &GridCopy::velocity),
                array("liquid_fraction", &GridCopy::liquidFraction),
                array("solid_fraction", &GridCopy::solidFraction)};
    }

    qint64 bytes() const
    {
        return density.size() + rawDensity.size() + openness.size() + pressure.size() + faceVelocity.size() +
               cuts.size();
    }

    PageTable table;
    vec3 size;
    vec3 gravity;
    int upAxis;
    uint fullyOpen;
    double cellSize;
    float pascalsPerUnit;
    QByteArray density, rawDensity, openness, pressure, faceVelocity;
    QByteArray cuts; ///< empty without solids
};

/// Without `withFlow`, it has only what the pressure needs.
GridCopy copyGrid(const TankSimulation& tank, bool withFlow)
{
    const Context& context = tank.context();
    const Settings& settings = tank.setup().settings;
    const PageTable table = pageTableOf(context);
    const auto field = [&](const gpu::Buffer& buffer, qint64 bytesPerCell) {
        return gpu::download(context.device, buffer, bytesPerCell * table.length());
    };
    return {.table = table,
            .size = context.params().size,
            .gravity = vec3(context.params().gravity),
            .upAxis = context.params().up.w,
            .fullyOpen = fullyOpenWith(context.features),
            .cellSize = settings.cellSize,
            .pascalsPerUnit = float(settings.density * settings.cellSize),
            .density = field(tank.grid().water.density, sizeof(float)),
            .rawDensity = withFlow ? field(tank.grid().water.rawDensity, sizeof(float)) : QByteArray(),
            .openness = field(tank.cells().openness, sizeof(uint)),
            .pressure = field(tank.grid().pressures.felt, sizeof(float)),
            .faceVelocity = withFlow ? field(tank.grid().flow.velocity, 3 * sizeof(float)) : QByteArray(),
            .cuts = context.params().solidCount > 0 ? field(tank.cells().cuts, sizeof(Cut)) : QByteArray()};
}

/// Their places come first.
void handOverParticles(std::span<const Position> positions, std::span<const vec3> velocities,
                       const GridCopy& cells, const ArraySink& sink)
{
    const std::vector<quint64> order = orderById(positions);
    const auto placeOf = [&](qint64 i) {
        const Position& position = positions[uint(order[i])];
        return vec3(position.x, position.y, position.z);
    };
    sink({std::ssize(order)},
         {vtkArray("position", [&](qint64 i) { return placeOf(i) * float(cells.cellSize); }),
          vtkArray("velocity", [&](qint64 i) { return velocities[uint(order[i])]; }),
          vtkArray("pressure", [&](qint64 i) { return cells.pascalsAt(placeOf(i)); }),
          vtkArray("id", [&](qint64 i) { return quint32(order[i] >> 32); })});
}

} // namespace

Capture captureParticles(const TankSimulation& tank)
{
    const Context& context = tank.context();
    const qint64 count = context.state().particleCount;
    const GridCopy cells = copyGrid(tank, false);
    const auto handOver = [positions = gpu::download(context.device, tank.particles().positions().sorted,
                                                     count * qint64(sizeof(Position))),
                           velocities = tank.transfer().downloadPresentVelocities(),
                           cells](const ArraySink& sink) {
        handOverParticles(gpu::viewAs<Position>(positions), gpu::viewAs<vec3>(velocities), cells, sink);
    };
    return {count * qint64(sizeof(Position) + sizeof(Triple) + sizeof(quint64)) + cells.bytes(),
            [handOver](const QString& path, double seconds) {
                handOver([&](const std::vector<qint64>& shape, const std::vector<VtkArray>& arrays) {
                    writeVtkPoints(path, seconds, shape[0], arrays[0], {arrays.begin() + 1, arrays.end()});
                });
            },
            handOver};
}

Capture captureGrid(const TankSimulation& tank)
{
    const GridCopy copy = copyGrid(tank, true);
    const ivec3 cells(copy.table.grid.cells);
    return {copy.bytes(),
            [copy, cells](const QString& path, double seconds) {
                writeVtkCells(path, seconds, cells, copy.cellSize, copy.arrays());
            },
            [copy, cells](const ArraySink& sink) { sink({cells.z, cells.y, cells.x}, copy.arrays()); }};
}

} // namespace meniscus::tank
