#include "core/glass/neighbours.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <numeric>

namespace meniscus::glass {

Neighbours findNeighbours(const std::vector<Droplet>& droplets, double reach, glm::dvec2 extent)
{
    // About one droplet to a cell, sorted by cell so that a row of cells is one run.
    const int count = int(droplets.size());
    const double side = std::sqrt(extent.x * extent.y / std::max(count, 1));
    const glm::ivec2 cells(glm::ceil(extent / side));
    const auto cellAt = [&](glm::dvec2 place) {
        return glm::ivec2(glm::clamp(place / side, glm::dvec2(0), glm::dvec2(cells - 1)));
    };
    const auto slotOf = [&](const Droplet& droplet) {
        const glm::ivec2 cell = cellAt(droplet.position);
        return cell.x + cells.x * cell.y;
    };
    std::vector<int> starts(cells.x * cells.y + 1);
    for (const Droplet& droplet : droplets)
        ++starts[slotOf(droplet)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> sorted(count);
    for (int i = 0; i < count; ++i)
        sorted[--starts[slotOf(droplets[i])]] = i;

    // The larger of a pair finds the smaller, so one big droplet doesn't widen the search of all the others.
    Neighbours found;
    for (int i = 0; i < count; ++i) {
        const Droplet& large = droplets[i];
        const glm::ivec2 first = cellAt(large.position - 2 * reach * large.radius);
        const glm::ivec2 last = cellAt(large.position + 2 * reach * large.radius);
        for (int row = first.y * cells.x; row <= last.y * cells.x; row += cells.x) {
            for (int k = starts[row + first.x]; k < starts[row + last.x + 1]; ++k) {
                const int j = sorted[k];
                const Droplet& small = droplets[j];
                ++found.comparisons;
                if (std::pair(small.radius, j) < std::pair(large.radius, i) &&
                    glm::distance(large.position, small.position) < reach * (large.radius + small.radius))
                    found.pairs.emplace_back(i, j);
            }
        }
    }
    return found;
}

} // namespace meniscus::glass
