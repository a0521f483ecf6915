// Nested spheres round a list of things, so that a search can pass over most of them.
#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace meniscus::tank {

/// `Item` has an array of points called `corners`.
template <typename Item>
class SphereTree
{
public:
    struct Node
    {
        glm::dvec3 center;
        double radius;
        size_t first; ///< of its items
        size_t count;
        size_t next; ///< the node after all those within it
    };

    SphereTree() = default;
    explicit SphereTree(std::vector<Item> items) : m_items(std::move(items))
    {
        if (!m_items.empty())
            split(0, m_items.size());
    }

    const std::vector<Node>& nodes() const { return m_nodes; }
    std::span<const Item> itemsOf(const Node& node) const
    {
        return std::span(m_items).subspan(node.first, node.count);
    }

    /// Calls `visit` with the items of the smallest spheres that it gets into. `enters` takes a node's index.
    template <typename Enters, typename Visit>
    void search(const Enters& enters, const Visit& visit) const
    {
        for (size_t i = 0; i < m_nodes.size();) {
            const bool hasEntered = enters(i);
            if (hasEntered && m_nodes[i].next == i + 1)
                std::ranges::for_each(itemsOf(m_nodes[i]), visit);
            i = hasEntered ? i + 1 : m_nodes[i].next;
        }
    }

private:
    static constexpr size_t kLeafItems = 12;

    void split(size_t first, size_t count)
    {
        const std::span items = std::span(m_items).subspan(first, count);
        glm::dvec3 low(HUGE_VAL), high(-HUGE_VAL);
        for (const Item& item : items)
            for (const glm::dvec3& corner : item.corners)
                low = glm::min(low, corner), high = glm::max(high, corner);
        const size_t own = m_nodes.size();
        const glm::dvec3 size = high - low;
        m_nodes.push_back({(low + high) / 2.0, glm::length(size) / 2, first, count, 0});
        if (count > kLeafItems) {
            const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
            std::ranges::nth_element(items, items.begin() + count / 2, {}, [&](const Item& item) {
                return item.corners.front()[axis] + item.corners.back()[axis];
            });
            split(first, count / 2);
            split(first + count / 2, count - count / 2);
        }
        m_nodes[own].next = m_nodes.size();
    }

    std::vector<Item> m_items;
    std::vector<Node> m_nodes;
};

} // namespace meniscus::tank
