// Turns the points that sample the water of a cell into particles.
#pragma once

#include <glm/vec3.hpp>

#include <functional>
#include <span>
#include <vector>

namespace meniscus::tank {

/// Halves the samples across their longest side until there are `count` equal parts, and adds the middle of
/// each.
void addCentroids(std::span<glm::vec3> samples, unsigned count, std::vector<glm::vec3>& points);

/// Arranges the samples in groups that no wall parts. Along one wall, its sides come in the same order in
/// every cell.
std::vector<std::span<glm::vec3>>
splitIntoSides(std::span<glm::vec3> samples,
               const std::function<bool(const glm::vec3&, const glm::vec3&)>& isBarred);

glm::vec3 nearestTo(const glm::vec3& point, std::span<const glm::vec3> samples);
glm::vec3 nearestToMiddle(std::span<const glm::vec3> samples);

} // namespace meniscus::tank
