// Disjoint sets of triangles, in which each knows whether it faces against its set's root.
#pragma once

#include <numeric>
#include <vector>

namespace meniscus {

class TriangleSets
{
public:
    explicit TriangleSets(size_t count) : m_parent(count), m_opposed(count)
    {
        std::iota(m_parent.begin(), m_parent.end(), 0);
    }

    std::pair<unsigned, bool> find(unsigned triangle)
    {
        bool opposed = false;
        for (; m_parent[triangle] != triangle; triangle = m_parent[triangle]) {
            m_opposed[triangle] = m_opposed[triangle] != m_opposed[m_parent[triangle]];
            m_parent[triangle] = m_parent[m_parent[triangle]];
            opposed = opposed != m_opposed[triangle];
        }
        return {triangle, opposed};
    }

    void join(unsigned a, unsigned b, bool opposed)
    {
        const auto [rootA, opposedA] = find(a);
        const auto [rootB, opposedB] = find(b);
        if (rootA == rootB)
            return;
        m_parent[std::max(rootA, rootB)] = std::min(rootA, rootB);
        m_opposed[std::max(rootA, rootB)] = opposed != (opposedA != opposedB);
    }

private:
    std::vector<unsigned> m_parent;
    std::vector<bool> m_opposed;
};

} // namespace meniscus
