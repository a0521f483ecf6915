#include "core/mesh/distance_grid.h"

#include "core/error.h"
#include "core/mesh/sampling.h"
#include "core/mesh/walls.h"
#include "core/recent.h"

namespace meniscus {
namespace {

DistanceGrid emptyGrid(const Mesh& mesh, const glm::dvec3& min, const glm::dvec3& max, double cell)
{
    const double margin = DistanceGrid::kExactSamples + kThinCells;
    // Uneven, so that faces at round coordinates don't pass through samples, where their side is in doubt.
    const glm::dvec3 start = margin + glm::dvec3(0.0137, 0.0291, 0.0419);
    // Sampling rounds off a mesh's edges, which costs a small one a larger share of its volume.
    constexpr double kSmallCells = 20;
    const glm::dvec3 cells = (mesh.max - mesh.min) / cell;
    for (double spacing = cell / (std::max({cells.x, cells.y, cells.z}) < kSmallCells - 1e-3 ? 3 : 2);;
         spacing *= 1.02) {
        const glm::dvec3 size = glm::ceil(start + (max - min) / spacing + margin) + 1.0;
        if (size.x * size.y * size.z <= DistanceGrid::kMaxSamples)
            return {min - start * spacing, spacing, size, {}, {}};
    }
}

void sampleMesh(const Mesh& mesh, double cell, ThinParts thinParts, DistanceGrid& grid)
{
    constexpr float kSwelling = 0.87F; // no point is further from a sample
    const Crossings crossings = findCrossings(mesh, grid);
    const std::vector<uint8_t> inside = findInside(crossings, grid);
    const double perCell = std::max(cell / grid.spacing, 1.0);
    // Less than a cell's face of it makes no difference to the water.
    const bool isThin = mesh.sheetTriangles > 0 ||
                        areaOfThinParts(crossings, inside, mesh.openEdges > 0, kThinCells * perCell, grid) >
                            perCell * perCell;
    measureNearSurface(mesh, grid);
    extendDistances(inside, isThin, grid);
    for (float& value : grid.values)
        value = float((value - (isThin && thinParts == ThinParts::Swell ? kSwelling : 0)) * grid.spacing);
    if (isThin && thinParts == ThinParts::Keep)
        grid.walls = std::make_shared<const Walls>(mesh, cell, grid.origin,
                                                   grid.origin + glm::dvec3(grid.size - 1) * grid.spacing);
}

/// A point is on the side of any sample that it sees. If it sees none, it faces the walls that hide them from
/// within or from without.
bool isInsideWalls(const DistanceGrid& grid, const glm::dvec3& point, const SampleBox& around)
{
    std::optional<bool> isInside;
    int fromWithin = 0;
    around.forEach([&](const glm::ivec3& sample) {
        if (isInside)
            return;
        const Triangle* wall =
            grid.walls->firstCrossed(point, grid.origin + glm::dvec3(sample) * grid.spacing);
        if (!wall)
            isInside = grid.values[grid.index(sample)] < 0;
        else
            fromWithin += !grid.walls->isSheet(*wall) && wall->heightOf(point) < 0 ? 1 : -1;
    });
    return isInside.value_or(fromWithin > 0);
}

/// Tells meshes apart without keeping them alive, even where a new one has an old one's address.
struct MeshIdentity
{
    std::weak_ptr<const Mesh> mesh;

    bool operator==(const MeshIdentity& other) const
    {
        return !mesh.owner_before(other.mesh) && !other.mesh.owner_before(mesh);
    }
};

} // namespace

double DistanceGrid::at(const glm::dvec3& point) const
{
    const glm::dvec3 place = (point - origin) / spacing;
    const glm::dvec3 nearest = glm::clamp(place, glm::dvec3(0), glm::dvec3(size - 1));
    const glm::ivec3 low = glm::clamp(glm::ivec3(nearest), glm::ivec3(0), size - 2);
    double sum = spacing * glm::distance(place, nearest);
    SampleBox{low, low + 1}.forEach([&](const glm::ivec3& sample) {
        const glm::dvec3 weights = 1.0 - glm::abs(nearest - glm::dvec3(sample));
        sum += weights.x * weights.y * weights.z * values[index(sample)];
    });
    if (!walls || std::abs(sum) > 2 * spacing)
        return sum;
    const double exact = walls->distance(point, 3 * spacing);
    return isInsideWalls(*this, point, {low, low + 1}) ? -exact : exact;
}

bool DistanceGrid::covers(const Mesh& mesh) const
{
    return glm::all(glm::lessThan(origin, mesh.min)) &&
           glm::all(glm::lessThan(mesh.max, origin + spacing * glm::dvec3(size - 1)));
}

std::shared_ptr<const DistanceGrid> distanceGrid(const std::shared_ptr<const Mesh>& mesh, double cell,
                                                 ThinParts thinParts, const glm::dvec3& regionMin,
                                                 const glm::dvec3& regionMax)
{
    if (!std::isnormal(float(cell)) || cell < 0)
        throw badInput("The mesh is too large or too small to be sampled on this grid. Check its scale.");
    static Recent<std::tuple<MeshIdentity, double, ThinParts, glm::dvec3, glm::dvec3>, DistanceGrid> recent(
        [](const DistanceGrid& grid) {
            return grid.values.size() * sizeof(float) + (grid.walls ? grid.walls->bytes() : 0);
        });
    // Clamped first, so that a mesh that moves within the region keeps its grid.
    const glm::dvec3 min = glm::clamp(regionMin, mesh->min, mesh->max),
                     max = glm::clamp(regionMax, min, mesh->max);
    return recent.get({{mesh}, cell, thinParts, min, max}, [&] {
        DistanceGrid grid = emptyGrid(*mesh, min, max, cell);
        sampleMesh(*mesh, cell, thinParts, grid);
        return grid;
    });
}

} // namespace meniscus
