#include "gpu/tank/tank_data.h"

#include "core/export/vtk_file.h"
#include "gpu/tank/sharing.h"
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
    const auto shift = std::bit_width(highest / (positions.size() / kIdsPerRun + 1));
    const auto runOf = [shift](uint id) { return quint64(id) >> shift; };

    std::vector<uint> starts(runOf(highest) + 2);
    for (const Position& position : positions)
        ++starts[runOf(position.id)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<quint64> order(positions.size());
    for (size_t i = 0; i < positions.size(); ++i)
        order[--starts[runOf(positions[i].id)]] = quint64(positions[i].id) << 32 | i;
    for (size_t run = 0; run + 1 < starts.size(); ++run)
        std::sort(order.begin() + starts[run], order.begin() + starts[run + 1]);
    return order;
}

void writeParticles(const QString& path, std::span<const Position> positions,
                    std::span<const vec3> velocities, float cellSize)
{
    const std::vector<quint64> order = orderById(positions);
    const auto placeOf = [&](qint64 i) {
        const Position& position = positions[uint(order[i])];
        return vec3(position.x, position.y, position.z) * cellSize;
    };
    writeVtkPoints(path, std::ssize(order), vtkArray("position", placeOf),
                   {vtkArray("velocity", [&](qint64 i) { return velocities[uint(order[i])]; }),
                    vtkArray("id", [&](qint64 i) { return quint32(order[i] >> 32); })});
}

/// Reads the cells as surface.glsl and inspection.glsl do.
struct GridCopy
{
    bool isLiquid(int cell) const { return densityOf(cell) > kLiquidDensity; }
    float densityOf(int cell) const { return gpu::viewAs<float>(density)[cell]; }

    bool isOpen(int cell, int axis) const
    {
        return (gpu::viewAs<uint>(openness)[cell] >> (8 * axis) & 0xffu) != 0;
    }

    bool touchesAir(int cell) const
    {
        for (int axis = 0; axis < 3; ++axis) {
            const int stride = grid.strides[axis];
            if ((isOpen(cell, axis) && !isLiquid(cell - stride)) ||
                (isOpen(cell + stride, axis) && !isLiquid(cell + stride)))
                return true;
        }
        return false;
    }

    float openVolume(int cell) const { return cuts.isEmpty() ? 1 : gpu::viewAs<Cut>(cuts)[cell].openVolume; }
    float solidFraction(int cell) const { return std::max(1 - openVolume(cell), 0.0f); }

    /// The last cell along an axis reaches to the tank's far side.
    float spanOf(int cell) const
    {
        const int index = cell - grid.cells.w;
        const ivec3 at(index % grid.strides.y, index % grid.strides.z / grid.strides.y,
                       index / grid.strides.z);
        const vec3 spans = glm::mix(vec3(1), size - vec3(at), glm::equal(at, ivec3(grid.cells) - 1));
        return spans.x * spans.y * spans.z;
    }

    float liquidFraction(int cell) const
    {
        return spanOf(cell) * openVolume(cell) *
               (isLiquid(cell) && !touchesAir(cell) ? 1
                                                    : std::min(gpu::viewAs<float>(rawDensity)[cell], 1.0f));
    }

    float pascals(int cell) const
    {
        return isLiquid(cell) ? gpu::viewAs<float>(pressure)[cell] * pascalsPerUnit : 0;
    }

    /// The mean of those faces that a particle is near.
    vec3 velocity(int cell) const
    {
        vec3 result(0);
        if (densityOf(cell) * openVolume(cell) <= 0)
            return result;
        for (int axis = 0; axis < 3; ++axis) {
            const auto faces = gpu::viewAs<float>(faceVelocity).subspan(size_t(axis) * grid.strides.w);
            int known = 0;
            for (const float face : {faces[cell], faces[cell + grid.strides[axis]]}) {
                known += int(face != kNoVelocity);
                result[axis] += face != kNoVelocity ? face : 0;
            }
            result[axis] /= float(std::max(known, 1));
        }
        return result;
    }

    void write(const QString& path) const
    {
        const ivec3 cells(grid.cells);
        const auto array = [&](const char* name, auto valueOf) {
            return vtkArray(name, [this, cells, valueOf](qint64 i) {
                const int row = int(i) / cells.x;
                return (this->*valueOf)(cellIndex(grid, {int(i) % cells.x, row % cells.y, row / cells.y}));
            });
        };
        writeVtkCells(path, cells, cellSize,
                      {array("pressure", &GridCopy::pascals), array("velocity", &GridCopy::velocity),
                       array("liquid_fraction", &GridCopy::liquidFraction),
                       array("solid_fraction", &GridCopy::solidFraction)});
    }

    Grid grid;
    vec3 size;
    double cellSize;
    float pascalsPerUnit;
    QByteArray density, rawDensity, openness, pressure, faceVelocity;
    QByteArray cuts; ///< empty without solids
};

} // namespace

Capture captureParticles(const TankSimulation& tank)
{
    const Context& context = tank.context();
    const qint64 count = context.state().particleCount;
    const auto stream = [&](const gpu::Buffer& buffer, qint64 entryBytes) {
        return gpu::download(context.device, buffer, count * entryBytes);
    };
    return {count * qint64(sizeof(Position) + sizeof(Triple) + sizeof(quint64)),
            [positions = stream(tank.particles().positions().sorted, sizeof(Position)),
             velocities = stream(presentVelocitiesIn(tank.particles()), sizeof(Triple)),
             cellSize = context.params().cellSize](const QString& path) {
                writeParticles(path, gpu::viewAs<Position>(positions), gpu::viewAs<vec3>(velocities),
                               cellSize);
            }};
}

Capture captureGrid(const TankSimulation& tank)
{
    const Context& context = tank.context();
    const Settings& settings = tank.setup().settings;
    qint64 bytes = 0;
    const auto field = [&](const gpu::Buffer& buffer, qint64 bytesPerCell) {
        bytes += bytesPerCell * context.layout.fineLength;
        return gpu::download(context.device, buffer, bytesPerCell * context.layout.fineLength);
    };
    GridCopy copy{.grid = context.layout.fine(),
                  .size = context.params().size,
                  .cellSize = settings.cellSize,
                  .pascalsPerUnit = float(settings.density * settings.cellSize),
                  .density = field(tank.grid().water.density, sizeof(float)),
                  .rawDensity = field(tank.grid().water.rawDensity, sizeof(float)),
                  .openness = field(tank.cells().openness, sizeof(uint)),
                  .pressure = field(tank.grid().pressures.felt, sizeof(float)),
                  .faceVelocity = field(tank.grid().flow.velocity, 3 * sizeof(float)),
                  .cuts =
                      context.params().solidCount > 0 ? field(tank.cells().cuts, sizeof(Cut)) : QByteArray()};
    return {bytes, [copy = std::move(copy)](const QString& path) { copy.write(path); }};
}

} // namespace meniscus::tank
