#include "core/mesh/distance_grid.h"

#include "core/error.h"
#include "core/mesh/recent.h"
#include "core/mesh/sampling.h"

namespace meniscus {
namespace {

DistanceGrid emptyGrid(const glm::dvec3& min, const glm::dvec3& max, double cell, bool thicken)
{
    const double margin = DistanceGrid::kExactSamples + (thicken ? kWatertightCells : 0);
    // Uneven, so that faces at round coordinates don't pass through samples, where their side is in doubt.
    const glm::dvec3 start = margin + glm::dvec3(0.0137, 0.0291, 0.0419);
    for (double spacing = cell / 2;; spacing *= 1.02) {
        const glm::dvec3 size = glm::ceil(start + (max - min) / spacing + margin) + 1.0;
        if (size.x * size.y * size.z <= DistanceGrid::kMaxSamples)
            return {min - start * spacing, spacing, size, {}};
    }
}

void sampleMesh(const Mesh& mesh, double cell, bool thicken, DistanceGrid& grid)
{
    const Crossings crossings = findCrossings(mesh, grid);
    measureNearSurface(mesh, grid);
    extendDistances(findInside(crossings, grid), grid);
    if (thicken)
        thickenThinParts(crossings, mesh.openEdges > 0, kWatertightCells * std::max(cell / grid.spacing, 1.0),
                         grid);
    for (float& value : grid.values)
        value = float(value * grid.spacing);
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
    return sum;
}

std::shared_ptr<const DistanceGrid> distanceGrid(const std::shared_ptr<const Mesh>& mesh, double cell,
                                                 bool thicken, const glm::dvec3& regionMin,
                                                 const glm::dvec3& regionMax)
{
    if (!std::isnormal(float(cell)) || cell < 0)
        throw badInput("The mesh is too large or too small to be sampled on this grid. Check its scale.");
    static Recent<std::tuple<MeshIdentity, double, bool, glm::dvec3, glm::dvec3>, DistanceGrid> recent(
        [](const DistanceGrid& grid) { return grid.values.size() * sizeof(float); });
    // Clamped first, so that a mesh that moves within the region keeps its grid.
    const glm::dvec3 min = glm::clamp(regionMin, mesh->min, mesh->max),
                     max = glm::clamp(regionMax, min, mesh->max);
    return recent.get({{mesh}, cell, thicken, min, max}, [&] {
        DistanceGrid grid = emptyGrid(min, max, cell, thicken);
        sampleMesh(*mesh, cell, thicken, grid);
        return grid;
    });
}

} // namespace meniscus
