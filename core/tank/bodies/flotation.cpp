#include "core/tank/bodies/flotation.h"

#include "core/tank/bodies/hollows.h"
#include "core/tank/bodies/hull.h"
#include "core/tank/bodies/roots.h"

namespace meniscus::tank {
namespace {

/// The facets that water reaches from outside, and the height at which it would pour into the rest.
struct Outside
{
    std::vector<Facet> facets;
    double brim = -HUGE_VAL;
};

Outside outsideOf(const FreeBody& body, const Facets& facets)
{
    const Hollows hollows(body);
    const double size = 2 * glm::length(body.shape.halfSize);
    Outside outside;
    const auto add = [&](const Facet& facet) {
        const auto& [a, b, c] = facet.corners;
        const double area = glm::length(facet.area());
        const glm::dvec3 place = (a + b + c) / 3.0 + facet.area() * (2e-3 * size / std::max(area, 1e-300));
        if (hollows.surround(body.shape.center + place))
            outside.brim = std::max({outside.brim, a.y, b.y, c.y});
        else
            outside.facets.push_back(facet);
    };
    std::ranges::for_each(facets.solid, add);
    for (const Facet& sheet : facets.sheets) {
        add(sheet);
        add({{sheet.corners[0], sheet.corners[2], sheet.corners[1]}});
    }
    return outside;
}

/// With the water no higher than `brim` over the shape's middle.
std::optional<Flotation> afloat(const FreeBody& body, const std::vector<Facet>& facets, double brim,
                                double volume)
{
    const Hull hull(body.shape, facets);
    const double reach = 2 * glm::length(body.shape.halfSize);
    const auto levelFor = [&](const glm::dvec3& up) {
        return findRoot([&](double level) { return glm::dot(hull.lift(level, -up).linear, up) - volume; },
                        -reach, reach);
    };
    if (hull.lift(std::min(brim, reach), {0, -1, 0}).linear.y <= volume)
        return {};

    // The moment that rights it, as the water is tilted a little to each side.
    constexpr double kHeel = 0.01;
    glm::dmat3 righting(0);
    for (const int axis : {0, 2}) {
        for (const double heel : {-kHeel, kHeel}) {
            const glm::dvec3 up = turnAbout(heel * glm::dmat3(1)[axis])[1];
            const Six lift = hull.lift(levelFor(up), -up);
            const glm::dvec3 moment = lift.angular + glm::cross(body.shape.center - body.center, volume * up);
            righting[axis] += moment / (2 * heel * volume);
        }
    }
    const double least = (righting[0][0] + righting[2][2]) / 2 -
                         std::hypot(righting[0][0] - righting[2][2], righting[0][2] + righting[2][0]) / 2;
    double keel = HUGE_VAL;
    for (const Facet& facet : facets)
        keel = std::min({keel, facet.corners[0].y, facet.corners[1].y, facet.corners[2].y});
    keel = body.shape.kind == Shape::Kind::Sphere ? -body.shape.halfSize.x : keel;
    return Flotation{levelFor({0, 1, 0}) - keel, body.throughWidth > 0 ? righting[2][2] : least};
}

} // namespace

std::optional<Flotation> flotationOf(const FreeBody& body, double waterDensity)
{
    const Facets facets = facetsOf(body);
    const double volume = body.mass / waterDensity;
    if (const Outside outside = mayBeConcave(body.shape) ? outsideOf(body, facets) : Outside();
        outside.brim > -HUGE_VAL)
        if (const auto dry = afloat(body, outside.facets, outside.brim, volume))
            return dry;
    return afloat(body, facets.solid, HUGE_VAL, volume);
}

} // namespace meniscus::tank
