#include "core/tank/prism.h"

#include "core/mesh/distance_grid.h"

namespace meniscus::tank {
namespace {

/// What is this near to a side of the tank lies on it.
constexpr double kOnSideCells = 1e-3;

} // namespace

glm::dvec4 wayOutOfPrism(const Shape& prism, const glm::dvec3& own)
{
    const glm::dvec3 inPlane = prism.profile->wayOut(own, prism.window);
    const double pastEnd = std::abs(own.z) - prism.halfSize.z, end = std::copysign(1.0, own.z);
    if (inPlane.z > 0 && pastEnd > 0) {
        const double apart = std::hypot(inPlane.z, pastEnd);
        return {glm::dvec3(inPlane.z * glm::dvec2(inPlane), pastEnd * end) / apart, apart};
    }
    return inPlane.z > pastEnd ? glm::dvec4(inPlane.x, inPlane.y, 0, inPlane.z)
                               : glm::dvec4(0, 0, end, pastEnd);
}

Profile::Window windowOfTank(const Shape& prism, const glm::dvec3& tankSize, double cellSize)
{
    const double touch = kOnSideCells * cellSize;
    Profile::Window window;
    for (int own = 0; own < 2; ++own) {
        for (int axis = 0; axis < 3; ++axis) {
            const double sign = prism.turn[own][axis], half = prism.halfSize[own];
            const double one = sign * (touch - prism.center[axis]);
            const double other = sign * (tankSize[axis] - touch - prism.center[axis]);
            const double low = std::min(one, other), high = std::max(one, other);
            // One that only touches the tank from outside keeps that face, as a nozzle in a wall needs it.
            if (std::abs(sign) < 1 - 1e-9 || low >= half || high <= -half)
                continue;
            window.min[own] = low > -half ? low : -HUGE_VAL;
            window.max[own] = high < half ? high : HUGE_VAL;
        }
    }
    return window;
}

bool hasThinParts(const Shape& prism, const Profile::Window& window, double tankWidth, double cellSize)
{
    // As for a box, a plate is over a cell wide. A profile's outline runs along both faces of one.
    const glm::dvec3 half = prism.halfSize;
    const double thin = kThinCells * cellSize;
    return (2 * half.z < std::min(thin, tankWidth - kOnSideCells * cellSize) &&
            std::min(half.x, half.y) > std::max(half.z, 0.5 * cellSize)) ||
           (2 * half.z > cellSize && prism.profile->thinLength(thin, window) > 2 * cellSize);
}

Mesh surfaceOfPrism(const Shape& prism)
{
    Mesh mesh;
    const std::vector<glm::dvec2>& corners = prism.profile->corners();
    for (unsigned i = 0; i < corners.size(); ++i) {
        for (const double z : {-prism.halfSize.z, prism.halfSize.z})
            mesh.vertices.emplace_back(corners[i], z);
        const unsigned own = 2 * i, next = 2 * ((i + 1) % unsigned(corners.size()));
        mesh.triangles.insert(mesh.triangles.end(), {{own, next, next + 1}, {own, next + 1, own + 1}});
    }
    for (const glm::uvec3& piece : prism.profile->triangles())
        mesh.triangles.insert(mesh.triangles.end(),
                              {2U * piece + 1U, 2U * glm::uvec3(piece.z, piece.y, piece.x)});
    return mesh;
}

std::vector<std::vector<glm::dvec3>> facesOfPrism(const Shape& prism)
{
    const std::vector<glm::dvec2>& corners = prism.profile->corners();
    const auto cornerAt = [&](size_t corner, double end) {
        return prism.center +
               prism.turn * glm::dvec3(corners[corner % corners.size()], end * prism.halfSize.z);
    };
    std::vector<std::vector<glm::dvec3>> faces(2);
    for (size_t i = 0; i <= corners.size(); ++i) {
        faces[0].push_back(cornerAt(i, -1));
        faces[1].push_back(cornerAt(i, 1));
    }
    for (size_t i = 0; i < corners.size(); ++i)
        faces.push_back(
            {cornerAt(i, -1), cornerAt(i + 1, -1), cornerAt(i + 1, 1), cornerAt(i, 1), cornerAt(i, -1)});
    return faces;
}

} // namespace meniscus::tank
