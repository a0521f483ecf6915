// The lattice has a node at each cell's centre, and a further plane of nodes on each wall. The liquid then
// meets the walls in sharp edges, and a film that is too thin to reach the centres still has nodes inside it.
#include "core/tank/liquid_mesh.h"

#include "core/mesh/contour.h"

#include <algorithm>
#include <cmath>

namespace meniscus::tank {
namespace {

/// In cells. A stray particle gives less.
constexpr float kThinnestFilm = 1.0f / 16;
/// Water lies on a wall, rather than ending beside it, where the next cell in has under this share as much.
constexpr float kFilmContrast = 0.5f;
/// In cells. It bounds how far the level of calm water can be raised for the sake of spray.
constexpr float kMostLift = 1.0f / 8;
/// A mesh that lacks less than this share of the volume is left as it is.
constexpr double kVolumeSlack = 0.002;

/// How far a centre lies under the surface, in cells, as depthAt() in surface.glsl has it.
float depthOfDensity(float density)
{
    const float share = std::clamp(density, 0.0f, 1.0f);
    const float depth = 1 - std::sqrt(2 * std::min(share, 1 - share));
    return share > kSurfaceDensity ? depth : -depth;
}

struct LiquidNodes
{
    ivec3 cellOf(const ivec3& node) const
    {
        return glm::clamp(node - 1, ivec3(0), ivec3(table.grid.cells) - 1);
    }

    float clearanceAt(const ivec3& node) const
    {
        return cuts.empty() ? kMaxClearance : cuts[table.indexOf(cellOf(node))].clearance;
    }

    float depthAt(const ivec3& node) const { return unliftedDepthAt(node) + lift; }

    float unliftedDepthAt(const ivec3& node) const
    {
        const ivec3 cell = cellOf(node);
        const int index = table.indexOf(cell);
        const float depth = depthOfDensity(density[index]);
        if (depth > 0 || density[index] < kThinnestFilm)
            return depth;
        for (int axis = 0; axis < 3; ++axis) {
            ivec3 inner = cell;
            inner[axis] += cell[axis] + 1 - node[axis];
            // The scatter mirrors at a wall, so the density of a film is its thickness. This depth on the
            // wall puts the surface that far out.
            if (inner != cell && density[table.indexOf(inner)] < kFilmContrast * density[index])
                return 2 * density[index] / (2 + depth);
        }
        return depth;
    }

    bool isInside(const ivec3& node) const { return clearanceAt(node) > 0 && depthAt(node) > 0; }

    /// The density in a solid says nothing of the water, which is taken to reach up to it.
    float crossing(const ivec3& in, const ivec3& out) const
    {
        const bool isSolid = clearanceAt(out) <= 0;
        const float from = isSolid ? clearanceAt(in) : depthAt(in);
        return from / (from - (isSolid ? clearanceAt(out) : depthAt(out)));
    }

    const PageTable& table;
    std::span<const float> density;
    std::span<const Cut> cuts;
    float lift = 0;
};

double volumeInside(const Mesh& mesh)
{
    double sum = 0;
    for (const glm::uvec3& corners : mesh.triangles)
        sum += glm::determinant(
            glm::dmat3(mesh.vertices[corners.x], mesh.vertices[corners.y], mesh.vertices[corners.z]));
    return sum / 6;
}

Mesh meshOfNodes(const LiquidNodes& liquid, double cellSize, const glm::dvec3& extent)
{
    const Grid& grid = liquid.table.grid;
    const ivec3 nodes = ivec3(grid.cells) + 2;
    Lattice lattice;
    for (int axis = 0; axis < 3; ++axis)
        for (int i = 0; i < nodes[axis]; ++i)
            lattice.planes[axis].push_back(
                float(i + 1 < nodes[axis] ? cellSize * std::max(i - 0.5, 0.0) : extent[axis]));
    for (int z = 0; z < nodes.z; ++z)
        for (int y = 0; y < nodes.y; ++y)
            for (int x = 0; x < nodes.x; ++x)
                lattice.inside.push_back(liquid.isInside({x, y, z}));
    lattice.crossing = [&](const ivec3& in, const ivec3& out) { return liquid.crossing(in, out); };
    return contour(lattice);
}

} // namespace

Mesh liquidMesh(const PageTable& table, double cellSize, const glm::dvec3& extent,
                std::span<const float> density, std::span<const Cut> cuts, double volume)
{
    const auto lifted = [&](float lift) {
        return meshOfNodes({table, density, cuts, lift}, cellSize, extent);
    };
    Mesh plain = lifted(0);
    const double held = volumeInside(plain);
    if (held >= (1 - kVolumeSlack) * volume)
        return plain;
    // The scatter's blur wears down what is convex: a ball of r cells loses 1 / r² of its volume, and sheets
    // lose their rims. Over so small a lift, the volume grows nearly linearly.
    Mesh fullest = lifted(kMostLift);
    const double most = volumeInside(fullest);
    if (most <= volume)
        return fullest;
    return lifted(kMostLift * float((volume - held) / (most - held)));
}

} // namespace meniscus::tank
