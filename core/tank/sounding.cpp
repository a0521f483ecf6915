#include "core/tank/sounding.h"

#include "core/mesh/mesh.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// From a low y to a high one.
using Stretch = std::pair<double, double>;

/// A sheet has stretches of no length.
void addMeshStretches(const Shape& shape, const glm::dvec3& foot, std::vector<Stretch>& stretches)
{
    const Mesh& mesh = *shape.mesh;
    const glm::dvec3 start =
        (foot - shape.center) * shape.turn / shape.meshScale + shape.meshCenter - mesh.anchor;
    const glm::dvec3 up = glm::dvec3(0, 1, 0) * shape.turn;
    std::vector<double> crossings;
    const auto cross = [&](const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, bool isSheet) {
        const glm::dvec3 normal = glm::cross(b - a, c - a), way = glm::cross(up, start - a);
        const double size = glm::dot(normal, up), u = glm::dot(way, c - a) / size,
                     v = -glm::dot(way, b - a) / size;
        if (size == 0 || u < 0 || v < 0 || u + v > 1)
            return;
        const double y = glm::dot(normal, a - start) / size * shape.meshScale;
        if (isSheet)
            stretches.emplace_back(y, y);
        else
            crossings.push_back(y);
    };
    for (size_t i = 0; const glm::uvec3& corners : mesh.triangles)
        cross(mesh.vertices[corners.x], mesh.vertices[corners.y], mesh.vertices[corners.z],
              i++ + mesh.sheetTriangles >= mesh.triangles.size());
    for (const auto& lid : mesh.lids)
        cross(lid[0], lid[1], lid[2], false);
    std::ranges::sort(crossings);
    for (size_t i = 1; i < crossings.size(); i += 2)
        stretches.emplace_back(crossings[i - 1], crossings[i]);
}

void addStretches(const Shape& shape, const glm::dvec3& foot, const Setup& setup,
                  std::vector<Stretch>& stretches)
{
    const Box box = bounds(shape);
    if (foot.x < box.min.x || foot.x > box.max.x || foot.z < box.min.z || foot.z > box.max.z)
        return;
    if (shape.mesh)
        return addMeshStretches(shape, foot, stretches);
    const auto apart = [&](double y) { return signedDistance(shape, {foot.x, y, foot.z}); };
    const double stride = setup.settings.cellSize / 4, top = std::min(box.max.y, setup.extent().y) + stride;
    std::optional<double> entry = apart(0) < 0 ? std::optional(0.0) : std::nullopt;
    for (double y = 0; y < top;) {
        double next = y + std::max(std::abs(apart(y)), stride);
        if ((apart(next) < 0) != entry.has_value()) {
            for (int halving = 0; halving < 40; ++halving)
                ((apart((y + next) / 2) < 0) == entry.has_value() ? y : next) = (y + next) / 2;
            if (entry)
                stretches.emplace_back(*entry, next);
            entry = entry ? std::nullopt : std::optional(next);
        }
        y = next;
    }
    if (entry)
        stretches.emplace_back(*entry, top);
}

/// The top of those that follow each other without a gap, from a height upwards.
double topOfRun(const std::vector<Stretch>& sorted, double from, double gap)
{
    for (const auto& [low, high] : sorted)
        from = low <= from + gap ? std::max(from, high) : from;
    return from;
}

/// The line keeps clear of the sides, and of the edges of meshes, which lie at round numbers.
glm::dvec3 footOfLine(const Setup& setup, double x, double z)
{
    const glm::dvec3 margin = setup.settings.cellSize * glm::dvec3(1.0173e-4, 0, 1.3719e-4);
    return glm::clamp(glm::dvec3(x, 0, z), margin, setup.extent() - 2.0 * margin) + margin;
}

} // namespace

Sounding soundingAt(const Setup& setup, double x, double z)
{
    const double cell = setup.settings.cellSize, height = setup.extent().y;
    const glm::dvec3 foot = footOfLine(setup, x, z);
    std::vector<Stretch> solid, wet;
    for (const Obstacle& obstacle : setup.scene.obstacles)
        addStretches(obstacle.at(0), foot, setup, solid);
    for (const Liquid& liquid : setup.scene.liquid)
        addStretches(liquid.shape, foot, setup, wet);
    std::ranges::sort(solid);
    std::ranges::sort(wet);

    const double gap = cell / 4;
    double bed = std::min(topOfRun(solid, 0, gap), height);
    const auto over =
        std::ranges::find_if(wet, [&](const Stretch& water) { return water.second > bed + 1e-6 * cell; });
    if (over == wet.end())
        return {bed, bed};
    const auto isUnderIt = [&](const Stretch& ground) {
        return ground.first <= over->first + gap && ground.second >= over->first - gap;
    };
    if (over->first > bed + gap && std::ranges::none_of(solid, isUnderIt))
        return {bed, bed}; // that water is falling
    bed = std::min(topOfRun(solid, std::max(bed, over->first > bed + gap ? over->first : 0), gap), height);
    return {bed, std::min(topOfRun(wet, bed, gap), height)};
}

double surfaceAt(const Setup& setup, double x, double z, const Sounding& still)
{
    const glm::dvec3 foot = footOfLine(setup, x, z);
    std::vector<Stretch> solid;
    for (const Obstacle& obstacle : setup.scene.obstacles)
        addStretches(obstacle.at(0), foot, setup, solid);
    for (const FreeBody& body : setup.scene.bodies)
        addStretches(body.shape, foot, setup, solid);
    double surface = still.level;
    for (const auto& [low, high] : solid)
        if (low > still.bed && high >= still.level)
            surface = std::min(surface, low);
    return surface;
}

Sounding soundingAtOutlet(const Setup& setup)
{
    constexpr int kMostPlaces = 31;
    std::vector<Sounding> across(std::min(setup.cells.z | 1, kMostPlaces));
    for (double place = 0.5; Sounding& sounding : across)
        sounding = soundingAt(setup, setup.extent().x - setup.settings.cellSize / 2,
                              setup.extent().z * place++ / double(across.size()));
    return std::ranges::max(across, {},
                            [](const Sounding& each) { return std::pair(each.depth(), -each.bed); });
}

ThinGround thinGroundAt(const Setup& setup, double x, double z)
{
    std::vector<Stretch> thin;
    for (const Obstacle& obstacle : setup.scene.obstacles)
        if (obstacle.shape.walls && !obstacle.moves())
            addStretches(obstacle.shape, footOfLine(setup, x, z), setup, thin);
    if (thin.empty())
        return {};
    std::ranges::sort(thin);
    const Sounding still = soundingAt(setup, x, z);
    ThinGround ground;
    for (const auto& [low, high] : thin) {
        if (high <= still.bed)
            ground.bed = std::max(ground.bed, high);
        else if (still.depth() == 0 && ground.sheet == 0)
            ground.sheet = high;
    }
    return ground;
}

} // namespace meniscus::tank
