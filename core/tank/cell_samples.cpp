#include "core/tank/cell_samples.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

namespace meniscus::tank {
namespace {

glm::vec3 middleOf(std::span<const glm::vec3> samples)
{
    return std::accumulate(samples.begin(), samples.end(), glm::vec3(0)) / float(samples.size());
}

} // namespace

void addCentroids(std::span<glm::vec3> samples, unsigned count, std::vector<glm::vec3>& points)
{
    if (count == 0)
        return;
    const glm::vec3 middle = middleOf(samples);
    if (count == 1 || samples.size() == 1) {
        points.insert(points.end(), count, middle);
        return;
    }
    glm::vec3 spread(0);
    for (const glm::vec3& sample : samples)
        spread += (sample - middle) * (sample - middle);
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    std::ranges::sort(samples, {}, [axis](const glm::vec3& sample) { return sample[axis]; });
    const size_t lower = std::max<size_t>(samples.size() * (count / 2) / count, 1);
    addCentroids(samples.first(lower), count / 2, points);
    addCentroids(samples.subspan(lower), count - count / 2, points);
}

std::vector<std::span<glm::vec3>>
splitIntoSides(std::span<glm::vec3> samples,
               const std::function<bool(const glm::vec3&, const glm::vec3&)>& isBarred)
{
    std::vector<std::span<glm::vec3>> sides;
    while (!samples.empty()) {
        const glm::vec3 seed = nearestToMiddle(samples);
        const auto rest = std::ranges::stable_partition(
            samples, [&](const glm::vec3& sample) { return sample == seed || !isBarred(seed, sample); });
        sides.emplace_back(samples.begin(), rest.begin());
        samples = rest;
    }
    constexpr glm::vec3 kAskew(0.82, 0.47, 0.33);
    std::ranges::stable_sort(sides, {},
                             [&](std::span<glm::vec3> side) { return glm::dot(middleOf(side), kAskew); });
    return sides;
}

glm::vec3 nearestTo(const glm::vec3& point, std::span<const glm::vec3> samples)
{
    return std::ranges::min(
        samples, {}, [&](const glm::vec3& sample) { return glm::dot(sample - point, sample - point); });
}

glm::vec3 nearestToMiddle(std::span<const glm::vec3> samples)
{
    return nearestTo(middleOf(samples), samples);
}

} // namespace meniscus::tank
