#include "core/tank/bodies/still_lift.h"

#include "core/tank/shape_surface.h"

namespace meniscus::tank {
namespace {

/// In cells. No cell that is further from a body feels its pressure.
constexpr double kBlur = 1.25;

/// A thin hull has water on one side. The grid can tell that side if no facet's plane passes near the middle.
std::vector<Facet> liftedFacets(const FreeBody& body, double cellSize, uint& kind)
{
    const Facets facets = facetsOf(body, sidesFor(body.shape, cellSize) / 4 * 4);
    if (!body.shape.walls || !mayBeConcave(body.shape))
        return facets.solid;
    std::vector<Facet> outer;
    for (const std::vector<Facet>* list : {&facets.solid, &facets.sheets}) {
        for (const Facet& facet : *list) {
            const auto& [a, b, c] = facet.corners;
            const double height = glm::dot(facet.area(), a);
            if (std::abs(height) < 0.5 * cellSize * glm::length(facet.area()))
                return facets.solid;
            if (height > 0 || list == &facets.sheets)
                outer.push_back(height > 0 ? facet : Facet{{a, c, b}});
        }
    }
    kind = kOuterLift;
    return outer;
}

} // namespace

StillLift::StillLift(const FreeBody& body, double cellSize)
    : m_cellSize(cellSize), m_hull(body.shape, liftedFacets(body, cellSize, m_kind))
{
}

void StillLift::tell(const FreeBody& body, BodyState& state, const glm::dvec3& gravity, double density) const
{
    const Shape shape = state.mover(body, {}).shape;
    const glm::dvec3 up = -gravity / std::max(glm::length(gravity), 1e-100);
    const double lowest = -reachAlong(shape, up) - kBlur * m_cellSize;
    const double height = state.isWet ? std::max(glm::dot(state.level - shape.center, up), lowest) : lowest;
    ToWater& told = state.told;
    told.level = shape.center + height * up;
    told.hidden = state.hidden;
    told.isWet = state.isWet;
    // The grid has a plate in its true place, unless one of its sides is hidden.
    const bool isNeeded = !shape.walls || m_kind == kOuterLift || state.isBesideSolid;
    told.liftKind = state.isWet && isNeeded ? m_kind : kNoLift;
    const Six lift = told.liftKind == kNoLift ? Six()
                                              : m_hull.lift(density * glm::length(gravity) * height,
                                                            density * gravity * state.turn);
    told.lift = actingAt(shape.center - state.center, state.turn * lift.linear);
    told.lift.angular += state.turn * lift.angular;
}

void StillLift::take(const FreeBody& body, BodyState& state, const FromWater& water, const glm::dvec3& up,
                     double furthest)
{
    // In a seam the level stands for the pressure, so it must be too slow to follow the body's own jolts. A
    // thin body has nothing else there, as the few cells round its seam tell that pressure only in still
    // water.
    const bool isUnderWay = std::isfinite(furthest), isThin = body.shape.walls != nullptr;
    const double pace = !isUnderWay || !water.isBesideSolid ? 1 : isThin ? 0.1 : 0.3;
    state.level = state.told.level + pace * std::clamp(water.rise, -furthest, furthest) * up;
    state.hidden = isUnderWay && isThin ? Six() : water.hidden;
    state.isWet = water.isWet;
    state.isBesideSolid = water.isBesideSolid;
}

} // namespace meniscus::tank
