#include "core/tank/bodies/contacts.h"

#include "core/tank/tank_setup.h"

namespace meniscus::tank {
namespace {

/// Keeps a few that span the rest, and prefers those that are closed.
void thinOut(std::vector<Touch>& touches, double size, double cellSize)
{
    constexpr size_t kMostTouches = 8;
    if (touches.size() < 2)
        return;
    // Near ties go to the first, so that a body at rest keeps the same ones.
    const double closed = std::ranges::min(touches, {}, &Touch::gap).gap + 5e-3 * cellSize;
    std::vector<Touch> kept{
        *std::ranges::find_if(touches, [&](const Touch& touch) { return !(touch.gap > closed); })};
    std::vector<double> apart(touches.size(), HUGE_VAL);
    while (kept.size() < kMostTouches) {
        const Touch* best = nullptr;
        double bestWorth = 0;
        for (size_t i = 0; i < touches.size(); ++i) {
            apart[i] = std::min(apart[i], glm::distance(touches[i].point, kept.back().point) / size +
                                              glm::distance(touches[i].normal, kept.back().normal));
            const double worth = apart[i] / (std::max(touches[i].gap - closed, 0.0) + 0.05 * cellSize);
            if (apart[i] > 0.2 && worth > 1.03 * bestWorth) {
                best = &touches[i];
                bestWorth = worth;
            }
        }
        if (!best)
            break;
        kept.push_back(*best);
    }
    touches = std::move(kept);
}

double leastHalfOf(const Shape& shape, double cellSize)
{
    return std::max(std::min({shape.halfSize.x, shape.halfSize.y, shape.halfSize.z}), 0.1 * cellSize);
}

} // namespace

double Mover::topSpeed() const
{
    const glm::dvec3 spin = turnableOf(shape) * motion.angular;
    double squares = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 moved = glm::cross(spin, shape.turn[axis]) * shape.halfSize[axis];
        squares += glm::dot(moved, moved);
    }
    return glm::length(motion.linear + glm::cross(motion.angular, shape.center - pivot)) + std::sqrt(squares);
}

ContactFinder::ContactFinder(const Setup& setup, const std::vector<Mover>& movers) : m_setup(setup)
{
    for (const Mover& mover : movers)
        m_skins.emplace_back(mover.shape, setup.settings.cellSize);
}

std::vector<Contact> ContactFinder::find(const std::vector<Mover>& movers, double reach, double seconds) const
{
    std::vector<Box> boxes;
    std::vector<double> travels;
    for (const Mover& mover : movers) {
        boxes.push_back(bounds(mover.shape));
        travels.push_back(mover.topSpeed() * seconds);
    }
    std::vector<Contact> contacts;
    for (int body = 0; body < std::ssize(m_setup.scene.bodies); ++body) {
        for (const Touch& touch :
             touchesOfSides(body, movers[body].shape, boxes[body], reach + travels[body]))
            contacts.push_back({body, kTankSides, touch});
        for (int other = body + 1; other < std::ssize(movers); ++other) {
            const double both = reach + travels[body] + travels[other];
            const glm::dvec3 apart =
                glm::max(boxes[body].min - boxes[other].max, boxes[other].min - boxes[body].max);
            if (std::max({apart.x, apart.y, apart.z}) < both &&
                leastGap(movers[body].shape, movers[other].shape) < both)
                for (const Touch& touch : touchesOfPair(movers, body, other, both))
                    contacts.push_back({body, other, touch});
        }
    }
    return contacts;
}

std::vector<Touch> ContactFinder::touchesOfSides(int body, const Shape& shape, const Box& box,
                                                 double reach) const
{
    const double width = m_setup.scene.bodies[body].throughWidth, cell = m_setup.settings.cellSize;
    std::vector<Touch> all;
    for (int side = 0; side < (width > 0 ? 4 : 6); ++side) {
        const int axis = side / 2;
        const double sign = side % 2 == 0 ? 1 : -1, place = side % 2 * m_setup.extent()[axis];
        const auto wayOut = [=](const glm::dvec3& point) {
            return glm::dvec4(glm::dmat3(sign)[axis], sign * (point[axis] - place));
        };
        if (std::min(wayOut(box.min).w, wayOut(box.max).w) >= reach ||
            (side == 3 && m_setup.settings.top == Top::Open))
            continue;
        std::vector<Touch> touches;
        m_skins[body].findTouches(shape, {wayOut, Ground::Form::Flat, reach, width}, touches);
        thinOut(touches, leastHalfOf(shape, cell), cell);
        all.insert(all.end(), touches.begin(), touches.end());
    }
    return all;
}

std::vector<Touch> ContactFinder::touchesOfPair(const std::vector<Mover>& movers, int body, int other,
                                                double reach) const
{
    const std::vector<FreeBody>& bodies = m_setup.scene.bodies;
    const Shape &own = movers[body].shape, &its = movers[other].shape;
    const auto ground = [&](const Shape& shape) {
        Ground touched = groundOf(shape, reach);
        touched.throughWidth = other < std::ssize(bodies)
                                   ? std::min(bodies[body].throughWidth, bodies[other].throughWidth)
                                   : bodies[body].throughWidth;
        return touched;
    };
    // A sphere finds all its touches by itself.
    const bool isSphere = own.kind == Shape::Kind::Sphere;
    std::vector<Touch> touches;
    if (!isSphere)
        m_skins[other].findTouches(its, ground(own), touches);
    for (Touch& touch : touches)
        touch.normal = -touch.normal;
    if (isSphere || its.kind != Shape::Kind::Sphere)
        m_skins[body].findTouches(own, ground(its), touches);
    const double cell = m_setup.settings.cellSize;
    thinOut(touches, std::min(leastHalfOf(own, cell), leastHalfOf(its, cell)), cell);
    return touches;
}

void inheritForces(const std::vector<Contact>& old, std::vector<Contact>& contacts, double reach)
{
    const auto pairOf = [](const Contact& contact) { return std::pair(contact.body, contact.other); };
    for (const Contact& was : old) {
        const auto same = std::ranges::equal_range(contacts, pairOf(was), {}, pairOf);
        const auto apart = [&](const Contact& now) {
            return glm::distance(now.touch.point, was.touch.point) / reach +
                   glm::distance(now.touch.normal, was.touch.normal);
        };
        if (const auto nearest = std::ranges::min_element(same, {}, apart);
            nearest != same.end() && apart(*nearest) < 1)
            nearest->force += was.force;
    }
}

} // namespace meniscus::tank
