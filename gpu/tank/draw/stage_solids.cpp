#include "gpu/tank/draw/stage_solids.h"

#include "core/tank/bodies/sphere_tree.h"
#include "core/tank/tank_editor.h"
#include "gpu/tank/draw/stage.h"

namespace meniscus::tank {
namespace {

struct Shown
{
    Body body;
    StageSolid look;
    std::array<glm::dvec3, 2> corners; ///< of the box round it
};

/// The paddle is no item, and looks like an obstacle.
ItemRef itemOf(const TankScene& scene, qsizetype solid, qsizetype count)
{
    const qsizetype body = solid - std::ssize(scene.obstacles),
                    inflow = solid - (count - std::ssize(scene.inflows));
    if (body < 0)
        return {"obstacles", solid};
    if (body < std::ssize(scene.bodies))
        return {"bodies", body};
    return inflow >= 0 ? ItemRef{"inflows", inflow} : ItemRef{"obstacles", -1};
}

vec4 colorOf(const ItemRef& item, const Body& body)
{
    const vec3 color = linearColor(tankEditor().look(item.list).color);
    if (item.list != "bodies")
        return {color, 0};
    // Bodies that touch are told apart by their shades, which run from red towards orange.
    const float shade = std::fmod(0.618f * float(item.index), 1.0f);
    const bool isRound = body.halfSize.w == kSphereBody || body.halfSize.w == kCylinderBody;
    return {color + shade * vec3(0.1, 0.2, 0.02), isRound};
}

Shown shown(const ItemRef& item, const Body& body)
{
    // As far as traceSolid() looks for it.
    const vec3 reach = vec3(body.halfSize) + (body.halfSize.w == kMeshBody ? 1.0f : 0.0f);
    const vec3 center = body.after.center;
    vec3 half(0);
    for (int axis = 0; axis < 3; ++axis)
        half += glm::abs(vec3(body.after.axes[axis])) * reach[axis];
    return {body, {vec4(center, glm::length(reach)), colorOf(item, body)}, {center - half, center + half}};
}

} // namespace

std::vector<Body> stageSolids(StageParams& params, const TankSimulation& simulation,
                              const QList<ItemRef>& hidden)
{
    const std::vector<Body> all = simulation.rig().solids().drawn(simulation.rig().seconds());
    std::vector<Shown> seen;
    for (qsizetype i = 0; i < std::ssize(all); ++i)
        if (const ItemRef item = itemOf(simulation.setup().scene, i, std::ssize(all)); !hidden.contains(item))
            seen.push_back(shown(item, all[i]));

    const SphereTree<Shown> tree(std::move(seen));
    std::vector<Body> solids;
    for (size_t i = 0; i < tree.nodes().size(); ++i) {
        const auto& node = tree.nodes()[i];
        if (node.next != i + 1) // it has others within it
            continue;
        params.clusters[params.clusterCount++] = {vec4(node.center, node.radius),
                                                  ivec4(node.first, node.first + node.count, 0, 0)};
        for (const Shown& each : tree.itemsOf(node)) {
            params.solids[solids.size()] = each.look;
            solids.push_back(each.body);
        }
    }
    return solids;
}

} // namespace meniscus::tank
