#include "core/mesh/junctions.h"

#include "core/mesh/triangle_sets.h"

#include <map>

namespace meniscus {
namespace {

/// The two sides of each patch have a number each. Those that bound one room form a set.
unsigned sideOf(unsigned patch, bool isFront)
{
    return 2 * patch + unsigned(isFront);
}

/// Round an edge, a room lies between each triangle and the next.
void joinRound(const Mesh& mesh, const Patches& patches, std::span<const HalfEdge> edge, TriangleSets& rooms)
{
    const glm::dvec3 low = mesh.vertices[edge[0].low];
    const glm::dvec3 axis = glm::normalize(glm::dvec3(mesh.vertices[edge[0].high]) - low);
    const glm::dvec3 first =
        glm::cross(axis, std::abs(axis.x) < 0.7 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
    const glm::dvec3 second = glm::cross(axis, first);
    std::vector<std::pair<double, HalfEdge>> fan;
    for (const HalfEdge& half : edge) {
        const glm::uvec3& corners = mesh.triangles[half.triangle];
        const glm::dvec3 tip =
            glm::dvec3(mesh.vertices[corners.x ^ corners.y ^ corners.z ^ half.low ^ half.high]) - low;
        if (!patches.isClosed[patches.of[half.triangle]])
            fan.emplace_back(std::atan2(glm::dot(tip, second), glm::dot(tip, first)), half);
    }
    std::ranges::stable_sort(fan, {}, &std::pair<double, HalfEdge>::first);
    // A triangle that runs along the axis faces the way that the angle grows.
    for (size_t i = 0; i < fan.size(); ++i) {
        const HalfEdge& one = fan[i].second;
        const HalfEdge& next = fan[(i + 1) % fan.size()].second;
        rooms.join(sideOf(patches.of[one.triangle], one.rises),
                   sideOf(patches.of[next.triangle], !next.rises), false);
    }
}

struct Room
{
    double volume = 0; ///< negative for the space all round
    std::vector<unsigned> neighbours{};
    int depth = -1;      ///< the fewest walls between it and that space
    bool isSeam = false; ///< it lies between two faces that lie on each other

    bool isSolid() const { return depth % 2 == 1 || (isSeam && depth > 0); }
};

void countWallsFromOutside(std::map<unsigned, Room>& rooms)
{
    constexpr double kRounding = 1e-6; // of a volume
    std::vector<Room*> reached;
    for (auto& [side, room] : rooms) {
        room.isSeam = std::ranges::all_of(room.neighbours, [&](unsigned other) {
            return std::abs(room.volume) <= kRounding * std::abs(rooms.at(other).volume);
        });
        if (room.volume < 0 && !room.isSeam)
            reached.emplace_back(&room)->depth = 0;
    }
    for (size_t i = 0; i < reached.size(); ++i)
        for (const unsigned neighbour : reached[i]->neighbours)
            if (Room& next = rooms.at(neighbour); next.depth < 0)
                reached.emplace_back(&next)->depth = reached[i]->depth + 1;
}

} // namespace

Patches::Patches(const Mesh& mesh, const std::vector<HalfEdge>& halves)
    : of(mesh.triangles.size()), isClosed(mesh.triangles.size(), true)
{
    TriangleSets sets(of.size());
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        if (edge.size() == 2)
            sets.join(edge[0].triangle, edge[1].triangle, false);
    });
    for (unsigned triangle = 0; triangle < of.size(); ++triangle)
        of[triangle] = sets.find(triangle).first;
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        if (edge.size() == 2)
            return;
        std::map<unsigned, int> balance;
        for (const HalfEdge& half : edge)
            balance[of[half.triangle]] += half.rises ? 1 : -1;
        for (const auto [patch, sum] : balance)
            isClosed[patch] = isClosed[patch] && sum == 0;
    });
}

bool uniteTouchingParts(Mesh& mesh)
{
    const std::vector<HalfEdge> halves = halfEdges(mesh);
    bool hasJunctions = false;
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) { hasJunctions |= edge.size() > 2; });
    if (!hasJunctions)
        return false;
    const Patches patches(mesh, halves);
    TriangleSets sides(2 * mesh.triangles.size());
    forEachEdge(halves, [&](std::span<const HalfEdge> edge) {
        if (edge.size() != 2)
            joinRound(mesh, patches, edge, sides);
    });
    const auto roomAt = [&](unsigned triangle, bool isFront) {
        return sides.find(sideOf(patches.of[triangle], isFront)).first;
    };

    std::map<unsigned, Room> rooms;
    const glm::dvec3 middle = (mesh.min + mesh.max) / 2.0 - mesh.anchor;
    for (unsigned triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const unsigned front = roomAt(triangle, true), back = roomAt(triangle, false);
        if (patches.isClosed[patches.of[triangle]])
            continue;
        const auto corner = [&](int i) {
            return glm::dvec3(mesh.vertices[mesh.triangles[triangle][i]]) - middle;
        };
        const double volume = front == back ? 0 : glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
        rooms[front].volume -= volume;
        rooms[back].volume += volume;
        if (patches.of[triangle] == triangle) {
            rooms[front].neighbours.push_back(back);
            rooms[back].neighbours.push_back(front);
        }
    }
    countWallsFromOutside(rooms);

    std::vector<glm::uvec3> kept;
    for (unsigned triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto isSolid = [&](bool isFront) {
            const auto room = rooms.find(roomAt(triangle, isFront));
            return room != rooms.end() && room->second.isSolid();
        };
        const glm::uvec3& corners = mesh.triangles[triangle];
        if (!isSolid(true))
            kept.push_back(corners);
        else if (!isSolid(false))
            kept.emplace_back(corners.x, corners.z, corners.y);
    }
    return std::exchange(mesh.triangles, kept) != kept;
}

} // namespace meniscus
