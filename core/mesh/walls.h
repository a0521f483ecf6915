// A mesh's own triangles, listed in a grid of bins. They keep the place and the volume of a wall that is
// thinner than any sampling.
#pragma once

#include "core/mesh/triangle.h"

namespace meniscus {

class Walls
{
public:
    /// Of the part between two corners, in the mesh's units. Triangles that are far finer than `cell` are
    /// merged.
    Walls(const Mesh& mesh, double cell, const glm::dvec3& min, const glm::dvec3& max);

    /// Null if the way is free.
    const Triangle* firstCrossed(const glm::dvec3& from, const glm::dvec3& to) const;
    /// To the nearest triangle, or `reach` if that is less.
    double distance(const glm::dvec3& point, double reach) const;
    /// Whether one of its triangles has no inside behind it.
    bool isSheet(const Triangle& triangle) const
    {
        return size_t(&triangle - m_triangles.data()) >= m_firstSheet;
    }

    const std::vector<Triangle>& triangles() const { return m_triangles; }
    const glm::dvec3& origin() const { return m_origin; }
    double spacing() const { return m_spacing; }
    const glm::ivec3& size() const { return m_size; }
    /// Where each bin's entries start, with x fastest, and where the last one's end.
    const std::vector<unsigned>& starts() const { return m_starts; }
    const std::vector<unsigned>& entries() const { return m_entries; }
    size_t bytes() const;

private:
    void fillBins(double cell, const glm::dvec3& max);
    /// It may visit one several times.
    template <typename Visit>
    void forEachBetween(const glm::dvec3& min, const glm::dvec3& max, const Visit& visit) const;

    std::vector<Triangle> m_triangles;
    size_t m_firstSheet = 0;
    double m_margin; ///< each triangle reaches this far past its edges
    glm::dvec3 m_origin;
    double m_spacing = 1;
    glm::ivec3 m_size{0};
    std::vector<unsigned> m_starts;
    std::vector<unsigned> m_entries;
};

} // namespace meniscus
