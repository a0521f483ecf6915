#include "core/mesh/repair.h"

#include "core/error.h"
#include "core/mesh/junctions.h"
#include "core/mesh/topology.h"
#include "core/mesh/triangle.h"
#include "core/mesh/triangle_sets.h"
#include "core/text.h"

namespace meniscus {
namespace {

struct MeshPart
{
    std::vector<unsigned> triangles;
    glm::dvec3 min{INFINITY}, max{-INFINITY};
    double volume = 0; ///< negative if, in the file, it faces inwards
    bool isOpen = false;
};

void turnOver(glm::uvec3& triangle)
{
    std::swap(triangle.y, triangle.z);
}

/// Turns the triangles that face against most of their surface, and counts them.
int alignNeighbours(Mesh& mesh)
{
    TriangleSets surfaces(mesh.triangles.size());
    forEachEdge(halfEdges(mesh), [&](std::span<const HalfEdge> edge) {
        if (edge.size() == 2)
            surfaces.join(edge[0].triangle, edge[1].triangle, edge[0].rises == edge[1].rises);
    });
    std::vector<int> opposedLead(mesh.triangles.size());
    for (unsigned triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto [root, opposed] = surfaces.find(triangle);
        opposedLead[root] += opposed ? 1 : -1;
    }
    int turned = 0;
    for (unsigned triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (const auto [root, opposed] = surfaces.find(triangle); opposed != (opposedLead[root] > 0)) {
            turnOver(mesh.triangles[triangle]);
            ++turned;
        }
    }
    return turned;
}

/// The largest first. Also counts the open edges.
std::vector<MeshPart> findParts(Mesh& mesh)
{
    TriangleSets sets(mesh.triangles.size());
    std::vector<bool> isOnRim(mesh.triangles.size());
    const std::vector<HalfEdge> halves = halfEdges(mesh);
    const Patches patches(mesh, halves);
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        // A closed patch is a part by itself, whatever it touches.
        std::optional<unsigned> open;
        for (const HalfEdge& half : edge) {
            sets.join(patches.of[half.triangle], half.triangle, false);
            if (!patches.isClosed[patches.of[half.triangle]])
                sets.join(std::exchange(open, half.triangle).value_or(half.triangle), half.triangle, false);
        }
        if (2 * std::ranges::count_if(edge, &HalfEdge::rises) != std::ssize(edge)) {
            isOnRim[open.value_or(edge[0].triangle)] = true;
            ++mesh.openEdges;
        }
    });

    std::vector<MeshPart> parts;
    std::vector<unsigned> partOfRoot(mesh.triangles.size());
    for (unsigned triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const unsigned root = sets.find(triangle).first; // the first triangle of its set
        if (root == triangle) {
            partOfRoot[root] = parts.size();
            parts.emplace_back();
        }
        MeshPart& part = parts[partOfRoot[root]];
        part.triangles.push_back(triangle);
        part.isOpen = part.isOpen || isOnRim[triangle];
        for (const glm::dvec3& corner : cornersFrom(glm::dvec3(0), mesh, triangle)) {
            part.min = glm::min(part.min, corner);
            part.max = glm::max(part.max, corner);
        }
    }
    for (MeshPart& part : parts) {
        for (const unsigned triangle : part.triangles) {
            const auto [a, b, c] = cornersFrom((part.min + part.max) / 2.0, mesh, triangle);
            part.volume += glm::dot(a, glm::cross(b, c)) / 6;
        }
    }
    std::ranges::stable_sort(parts, std::greater(),
                             [](const MeshPart& part) { return std::abs(part.volume); });
    return parts;
}

bool surrounds(const Mesh& mesh, const MeshPart& part, const glm::dvec3& point)
{
    double winding = 0;
    for (const unsigned triangle : part.triangles)
        winding += windingOf(cornersFrom(point, mesh, triangle));
    return std::abs(winding) > 0.5;
}

/// The largest of `larger` that `part` lies within. Once `budget` triangles are tested, their bounds decide.
const MeshPart* enclosingPart(const Mesh& mesh, const MeshPart& part, std::span<const MeshPart> larger,
                              qint64& budget)
{
    constexpr size_t kMaxCandidates = 256, kProbes = 4;
    for (const MeshPart& outer : larger.first(std::min(larger.size(), kMaxCandidates))) {
        bool isWithin =
            glm::all(glm::lessThan(outer.min, part.min)) && glm::all(glm::lessThan(part.max, outer.max));
        for (size_t probe = 0; probe < kProbes && isWithin && budget > 0; ++probe) {
            const unsigned triangle = part.triangles[probe * part.triangles.size() / kProbes];
            // Its corners may lie on the other part, where they are neither within nor without.
            isWithin = surrounds(mesh, outer, Triangle(cornersFrom(glm::dvec3(0), mesh, triangle)).centre());
            budget -= std::ssize(outer.triangles);
        }
        if (isWithin)
            return &outer;
    }
    return nullptr;
}

/// A part within another turns with it, so that a cavity stays a cavity.
void turnOutwards(Mesh& mesh, const std::vector<MeshPart>& parts)
{
    const auto facesIn = [](const MeshPart& part) { return part.volume < 0; };
    const bool isMixed = std::ranges::any_of(parts, facesIn) && !std::ranges::all_of(parts, facesIn);
    qint64 budget = 30'000'000;
    int insideOut = 0, cavities = 0;
    for (const MeshPart& part : parts) {
        const MeshPart* outer = isMixed ? enclosingPart(mesh, part, {parts.data(), &part}, budget) : nullptr;
        const bool turns = facesIn(outer ? *outer : part);
        if (turns)
            for (const unsigned triangle : part.triangles)
                turnOver(mesh.triangles[triangle]);
        mesh.volume += turns ? -part.volume : part.volume;
        insideOut += turns && !outer && !part.isOpen;
        cavities += turns != facesIn(part) && !part.isOpen;
    }

    if (parts.size() > 1)
        mesh.assumptions.append(QString("has %1 separate parts. They are used as one shape, which holds "
                                        "whatever is inside any of them.")
                                    .arg(groupedNumber(parts.size())));
    if (cavities > 0)
        mesh.assumptions.append(
            QString("has inner surfaces that face inwards (%1). Each is taken as a cavity.")
                .arg(groupedNumber(cavities)));
    if (insideOut > 0)
        mesh.assumptions.append(parts.size() == 1
                                    ? "is inside out. It was turned the right way."
                                    : QString("is inside out in %1 of its parts. They were turned "
                                              "the right way.")
                                          .arg(groupedNumber(insideOut)));
}

} // namespace

void repair(Mesh& mesh)
{
    weld(mesh);
    if (mesh.triangles.empty())
        throw badInput("holds no triangles. Check that it is the right file, and export faces, not only "
                       "points, lines or curved surfaces.");
    if (const int turned = alignNeighbours(mesh); turned > 0)
        mesh.assumptions.append(QString("has triangles that face against their neighbours (%1). They were "
                                        "turned to match.")
                                    .arg(groupedNumber(turned)));
    if (uniteTouchingParts(mesh))
        mesh.assumptions.append(
            "has parts that touch. They are used as one solid, whichever way each faces.");
    const std::vector<MeshPart> parts = findParts(mesh);
    mesh.parts = int(parts.size());
    turnOutwards(mesh, parts);
}

} // namespace meniscus
