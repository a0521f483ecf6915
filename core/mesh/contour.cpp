// There is no table of cases. The inside part of each face of a cube is one polygon, which the two cubes that
// share the face agree on. The polygons' cut sides link up into loops, and those are the surface.
#include "core/mesh/contour.h"

#include <QVarLengthArray>

#include <algorithm>
#include <unordered_map>

namespace meniscus {
namespace {

/// Vertices keep this share of an edge from its ends, so that no triangle has zero area.
constexpr float kEndGap = 0.005f;

class Contourer
{
public:
    explicit Contourer(const Lattice& lattice)
        : m_lattice(lattice),
          m_nodes(lattice.planes[0].size(), lattice.planes[1].size(), lattice.planes[2].size())
    {
    }

    Mesh march()
    {
        for (int z = 0; z + 1 < m_nodes.z; ++z)
            for (int y = 0; y + 1 < m_nodes.y; ++y)
                for (int x = 0; x + 1 < m_nodes.x; ++x)
                    addCube({x, y, z});
        return std::move(m_mesh);
    }

private:
    using Ring = QVarLengthArray<uint, 12>;
    using Link = std::pair<uint, uint>;
    using Links = QVarLengthArray<Link, 12>;

    qint64 indexOf(const glm::ivec3& node) const
    {
        return node.x + m_nodes.x * (node.y + qint64(m_nodes.y) * node.z);
    }

    bool isInside(const glm::ivec3& node) const { return m_lattice.inside[indexOf(node)]; }

    glm::vec3 placeOf(const glm::ivec3& node) const
    {
        return {m_lattice.planes[0][node.x], m_lattice.planes[1][node.y], m_lattice.planes[2][node.z]};
    }

    /// The vertex on the edge between two nodes, or at a node that is given twice.
    uint vertex(const glm::ivec3& in, const glm::ivec3& out)
    {
        const glm::ivec3 way = out - in + 1;
        const qint64 key = 27 * indexOf(in) + (way.x + 3 * way.y + 9 * way.z);
        const auto [entry, isNew] = m_vertices.try_emplace(key, uint(m_mesh.vertices.size()));
        if (isNew) {
            const float along = in == out ? 0 : std::clamp(m_lattice.crossing(in, out), kEndGap, 1 - kEndGap);
            m_mesh.vertices.push_back(placeOf(in) + along * (placeOf(out) - placeOf(in)));
        }
        return entry->second;
    }

    void addCube(const glm::ivec3& first)
    {
        int insideCorners = 0;
        for (int corner = 0; corner < 8; ++corner)
            insideCorners += isInside(first + glm::ivec3(corner & 1, (corner >> 1) & 1, corner >> 2));
        if (insideCorners == 0)
            return;
        Links links;
        for (int axis = 0; axis < 3; ++axis) {
            for (int side = 0; side < 2; ++side) {
                const bool isCap = first[axis] + side == side * (m_nodes[axis] - 1);
                if (isCap || insideCorners < 8)
                    addFace(cornersOf(first, axis, side), isCap, links);
            }
        }
        while (!links.isEmpty())
            addLoop(takeLoop(links));
    }

    /// Anticlockwise, seen from outside the cube.
    static std::array<glm::ivec3, 4> cornersOf(glm::ivec3 first, int axis, int side)
    {
        first[axis] += side;
        glm::ivec3 u(0);
        glm::ivec3 v(0);
        u[(axis + 2 - side) % 3] = 1;
        v[(axis + 1 + side) % 3] = 1;
        return {first, first + u, first + u + v, first + v};
    }

    /// Inside corners that lie diagonally apart are joined, which keeps thin sheets whole.
    void addFace(const std::array<glm::ivec3, 4>& corners, bool isCap, Links& links)
    {
        Ring cap;
        for (int i = 0; i < 4; ++i) {
            if (!isInside(corners[i]))
                continue;
            if (isCap)
                cap.append(vertex(corners[i], corners[i]));
            int next = i + 1;
            while (!isInside(corners[next % 4]))
                ++next;
            if (next == i + 1)
                continue;
            const uint leaves = vertex(corners[i], corners[(i + 1) % 4]);
            const uint enters = vertex(corners[next % 4], corners[(next - 1) % 4]);
            links.append({enters, leaves});
            if (isCap)
                cap << leaves << enters;
        }
        addFan(cap);
    }

    static Ring takeLoop(Links& links)
    {
        Ring loop;
        for (auto link = links.begin(); link != links.end();) {
            loop.append(link->second);
            links.erase(link);
            link = std::ranges::find(links, loop.back(), &Link::first);
        }
        return loop;
    }

    /// A long loop can cross a face twice. A diagonal might then lie in that face, where the next cube could
    /// draw it too, so such a loop gets a vertex in its middle.
    void addLoop(const Ring& loop)
    {
        if (loop.size() < 6) {
            addFan(loop);
            return;
        }
        const auto middle = uint(m_mesh.vertices.size());
        glm::vec3 sum(0);
        for (qsizetype i = 0; i < loop.size(); ++i) {
            sum += m_mesh.vertices[loop[i]];
            m_mesh.triangles.emplace_back(middle, loop[i], loop[(i + 1) % loop.size()]);
        }
        m_mesh.vertices.push_back(sum / float(loop.size()));
    }

    void addFan(const Ring& ring)
    {
        for (qsizetype i = 2; i < ring.size(); ++i)
            m_mesh.triangles.emplace_back(ring[0], ring[i - 1], ring[i]);
    }

    const Lattice& m_lattice;
    glm::ivec3 m_nodes;
    std::unordered_map<qint64, uint> m_vertices;
    Mesh m_mesh;
};

} // namespace

Mesh contour(const Lattice& lattice)
{
    return Contourer(lattice).march();
}

} // namespace meniscus
