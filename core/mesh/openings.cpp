// An open surface is a sheet if the mesh doesn't mostly surround what lies just behind it, by the generalized
// winding number (Jacobson, Kavan and Sorkine-Hornung 2013), or if it has a mouth: an opening that is large
// for the space within, and that nothing covers.
#include "core/mesh/openings.h"

#include "core/mesh/junctions.h"
#include "core/mesh/triangle.h"
#include "core/mesh/triangle_sets.h"
#include "core/text.h"

#include <map>
#include <optional>

namespace meniscus {
namespace {

/// Behind a flat sheet it is 0.5, and behind a cube that has lost a triangle 0.9.
constexpr double kSurroundedWinding = 0.7;

/// It gives up once it has gone through so many triangles that a second has passed.
class Winding
{
public:
    explicit Winding(const Mesh& mesh) : m_mesh(mesh) {}

    std::optional<double> at(const glm::dvec3& point)
    {
        constexpr int kLeastPoints = 12;
        ++m_points;
        if (m_points > kLeastPoints && m_points * m_mesh.triangles.size() > 20'000'000)
            return {};
        double winding = 0;
        for (size_t triangle = 0; triangle < m_mesh.triangles.size(); ++triangle)
            winding += windingOf(cornersFrom(point, m_mesh, triangle));
        return winding;
    }

private:
    const Mesh& m_mesh;
    size_t m_points = 0;
};

/// The open edges that hang together.
struct Rim
{
    /// As its triangle runs along it.
    struct Edge
    {
        glm::dvec3 from, to;
        std::optional<unsigned> patch; ///< unless others meet there too
    };

    void measure()
    {
        for (const Edge& edge : edges)
            centre += edge.from / double(edges.size());
        for (const Edge& edge : edges)
            area += glm::cross(edge.to - centre, edge.from - centre) / 2.0;
    }

    double width() const { return std::sqrt(4 * glm::length(area) / std::numbers::pi); }

    /// Missing triangles leave few edges or a ragged rim. `bore` is that of a pipe with the same volume and
    /// area.
    bool isMouthOf(double bore) const
    {
        const bool isFlat = std::ranges::all_of(edges, [&](const Edge& edge) {
            return std::abs(glm::dot(edge.from - centre, area)) < 0.1 * width() * glm::length(area);
        });
        const bool isRound = edges.size() > 9;
        return edges.size() > 3 && (isFlat || isRound) && width() > (isFlat && isRound ? 0.4 : 0.95) * bore;
    }

    std::vector<Edge> edges;
    glm::dvec3 centre{0};
    glm::dvec3 area{0}; ///< of a lid, outwards
};

/// Those that nothing covers, the widest first.
std::vector<Rim> findOpenRims(const Mesh& mesh, const std::vector<HalfEdge>& halves, const Patches& patches)
{
    TriangleSets vertices(mesh.vertices.size());
    std::vector<std::pair<unsigned, Rim::Edge>> edges;
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        const auto lead = 2 * std::ranges::count_if(edge, &HalfEdge::rises) - std::ssize(edge);
        if (lead == 0)
            return;
        const auto [from, to] =
            lead > 0 ? std::pair(edge[0].low, edge[0].high) : std::pair(edge[0].high, edge[0].low);
        vertices.join(from, to, false);
        edges.push_back({from,
                         {mesh.vertices[from], mesh.vertices[to],
                          edge.size() == 1 ? std::optional(patches.of[edge[0].triangle]) : std::nullopt}});
    });
    std::map<unsigned, Rim> byRoot;
    for (const auto& [vertex, edge] : edges)
        byRoot[vertices.find(vertex).first].edges.push_back(edge);
    std::vector<Rim> rims;
    for (auto& [root, rim] : byRoot)
        rims.emplace_back(std::move(rim)).measure();
    std::ranges::stable_sort(rims, std::greater(), &Rim::width);
    Winding winding(mesh);
    std::erase_if(rims, [&](const Rim& rim) {
        const auto isSurrounded = [&](double side) {
            return winding.at(rim.centre + 0.02 * side * rim.width() * glm::normalize(rim.area)).value_or(1) >
                   kSurroundedWinding;
        };
        return rim.width() == 0 || isSurrounded(1) || isSurrounded(-1);
    });
    return rims;
}

struct OpenPatch
{
    std::vector<Triangle> triangles;
    double area = 0;
    bool isSheet = false;

    /// Its mean over points just behind the patch.
    std::optional<double> windingBehind(Winding& winding) const
    {
        constexpr int kPoints = 12;
        double sum = 0, passed = 0;
        auto triangle = triangles.begin();
        for (int point = 0; point < kPoints; ++point) {
            for (; passed + triangle->area < (point + 0.5) / kPoints * area; ++triangle)
                passed += triangle->area;
            const auto found = winding.at(triangle->centre() - 1e-6 * std::sqrt(area) * triangle->normal);
            if (!found)
                return {};
            sum += *found;
        }
        return sum / kPoints;
    }
};

/// Four times the volume over the area, with lids on.
double boreOf(const std::map<unsigned, OpenPatch>& patches, const std::vector<Rim>& rims,
              const glm::dvec3& middle)
{
    double volume = 0, area = 0;
    for (const auto& [first, patch] : patches) {
        area += patch.area;
        for (const Triangle& triangle : patch.triangles)
            volume -= triangle.area * triangle.heightOf(middle) / 3;
    }
    for (const Rim& rim : rims) {
        area += glm::length(rim.area);
        volume += glm::dot(rim.area, rim.centre - middle) / 3;
    }
    return 4 * std::abs(volume) / area;
}

/// By the first triangle of each. Those that there is no time for follow the larger ones.
std::map<unsigned, OpenPatch> judgePatches(const Mesh& mesh, const Patches& patches,
                                           const std::vector<Rim>& rims)
{
    std::map<unsigned, OpenPatch> open;
    for (size_t i = 0; i < mesh.triangles.size(); ++i)
        if (const unsigned first = patches.of[i]; !patches.isClosed[first])
            open[first].area += open[first].triangles.emplace_back(cornersFrom(glm::dvec3(0), mesh, i)).area;
    const double bore = boreOf(open, rims, (mesh.min + mesh.max) / 2.0 - mesh.anchor);
    for (const Rim& rim : rims)
        if (rim.isMouthOf(bore))
            for (const Rim::Edge& edge : rim.edges)
                if (edge.patch)
                    open[*edge.patch].isSheet = true;

    std::vector<OpenPatch*> largestFirst;
    largestFirst.reserve(open.size());
    for (auto& [first, patch] : open)
        largestFirst.push_back(&patch);
    std::ranges::stable_sort(largestFirst, std::greater(), &OpenPatch::area);
    Winding winding(mesh);
    double leadOfSheets = 0;
    for (OpenPatch* patch : largestFirst) {
        if (!patch->isSheet && patch->area > 0) {
            const std::optional<double> behind = patch->windingBehind(winding);
            patch->isSheet = behind ? *behind < kSurroundedWinding : leadOfSheets > 0;
        }
        leadOfSheets += patch->isSheet ? patch->area : -patch->area;
    }
    return open;
}

QString describeOpenMesh(const Mesh& mesh, TreatAs treatAs)
{
    const QString start =
        QString("is not watertight: it has %1 open edges. ").arg(groupedNumber(mesh.openEdges));
    if (treatAs == TreatAs::Solid)
        return start + "What it mostly surrounds counts as inside.";
    if (mesh.sheetTriangles == 0)
        return start +
               R"(It is taken as a solid that lacks some faces. If it is a vessel, set "treat_as" to "sheet".)";
    return start +
           (mesh.sheetTriangles == mesh.triangles.size() ? "It is taken as a sheet"
                                                         : "A part of it is taken as a sheet") +
           R"(, which holds water on either side. To fill it, set "treat_as" to "solid".)";
}

} // namespace

QString settleOpenings(Mesh& mesh, TreatAs treatAs)
{
    if (treatAs == TreatAs::Sheet) {
        mesh.sheetTriangles = mesh.triangles.size();
        return {};
    }
    const std::vector<HalfEdge> halves = halfEdges(mesh);
    const Patches patches(mesh, halves);
    const std::vector<Rim> rims = findOpenRims(mesh, halves, patches);
    const auto open =
        treatAs == TreatAs::Auto ? judgePatches(mesh, patches, rims) : std::map<unsigned, OpenPatch>();
    const auto isSheet = [&](unsigned patch) { return open.contains(patch) && open.at(patch).isSheet; };

    for (const Rim& rim : rims)
        if (std::ranges::none_of(rim.edges,
                                 [&](const Rim::Edge& edge) { return edge.patch && isSheet(*edge.patch); }))
            for (const Rim::Edge& edge : rim.edges)
                mesh.lids.push_back({rim.centre, edge.to, edge.from});
    std::vector<glm::uvec3> solid, sheets;
    for (size_t i = 0; i < mesh.triangles.size(); ++i)
        (isSheet(patches.of[i]) ? sheets : solid).push_back(mesh.triangles[i]);
    mesh.sheetTriangles = sheets.size();
    solid.insert(solid.end(), sheets.begin(), sheets.end());
    mesh.triangles = std::move(solid);
    return describeOpenMesh(mesh, treatAs);
}

} // namespace meniscus
