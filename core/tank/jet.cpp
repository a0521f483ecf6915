#include "core/tank/jet.h"

#include <glm/glm.hpp>

#include <map>
#include <numbers>
#include <optional>

namespace meniscus::tank {
namespace {

/// The area is measured with at least this many lines along each side.
constexpr int kLeastLines = 96;
/// A solid that ends this near the mouth is flush with it, and doesn't cover it.
constexpr double kFlushCells = 0.25;

/// The shape's bounds within the tank, seen from downstream.
class CrossSection
{
public:
    CrossSection(const Shape& shape, const glm::dvec3& direction, const Setup& setup)
        : m_shape(shape),
          m_extent(setup.extent()),
          m_touch(1e-3 * setup.settings.cellSize),
          m_axes(cylinderShape({0, 0, 0}, direction, 1).turn)
    {
        const Box box = bounds(shape);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
            const glm::dvec3 seen =
                glm::clamp(glm::mix(box.min, box.max, side), glm::dvec3(0), m_extent) * m_axes;
            m_view = {glm::min(m_view.min, seen), glm::max(m_view.max, seen)};
        }
    }

    glm::dvec2 size() const { return {m_view.max.x - m_view.min.x, m_view.max.z - m_view.min.z}; }

    /// Where each of a lattice of lines along the flow last leaves the shape, if that is into the tank. They
    /// are numbered by the line of a coarser lattice that is nearest.
    std::multimap<int, glm::dvec3> outlets(const glm::ivec2& lines, const glm::ivec2& coarse) const
    {
        std::multimap<int, glm::dvec3> found;
        for (int v = 0; v < lines.y; ++v) {
            for (int u = 0; u < lines.x; ++u) {
                const glm::dvec3 share((u + 0.5) / lines.x, 1, (v + 0.5) / lines.y);
                if (const auto outlet = traceBack(m_axes * glm::mix(m_view.min, m_view.max, share)))
                    found.emplace(int(share.x * coarse.x) + coarse.x * int(share.z * coarse.y), *outlet);
            }
        }
        return found;
    }

private:
    std::optional<glm::dvec3> traceBack(glm::dvec3 place) const
    {
        const glm::dvec3 direction = m_axes[1];
        const double length = m_view.max.y - m_view.min.y;
        // Along a side of the shape the distance stays small, so the steps have a least length.
        const double leastStep = std::max(length / 200, m_touch);
        double step = 0;
        double apart = signedDistance(m_shape, place);
        for (double gone = 0; apart > m_touch / 100; gone += step) {
            if (gone > length + m_touch)
                return {};
            step = std::max(apart, leastStep);
            place -= step * direction;
            apart = signedDistance(m_shape, place);
        }
        place += (m_touch + (step == leastStep ? leastStep : 0)) * direction;
        if (place != glm::clamp(place, glm::dvec3(0), m_extent))
            return {};
        return place;
    }

    const Shape& m_shape;
    glm::dvec3 m_extent;
    double m_touch;
    glm::dmat3 m_axes; ///< the flow runs along y
    Box m_view{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
};

} // namespace

Jet::Jet(const Shape& shape, const glm::dvec3& velocity, const Setup& setup) : m_velocity(velocity)
{
    const double speed = glm::length(velocity);
    if (speed == 0)
        return;
    const CrossSection section(shape, velocity / speed, setup);
    const double spacing = setup.settings.cellSize / std::cbrt(setup.settings.particlesPerCell);
    const glm::ivec2 strings = glm::max(glm::round(section.size() / spacing), 1.0);
    const glm::ivec2 lines = glm::max(strings, kLeastLines);
    const std::multimap<int, glm::dvec3> fine = section.outlets(lines, strings);
    const double area = section.size().x * section.size().y * double(fine.size()) / lines.x / lines.y;
    if (area == 0)
        return;
    std::multimap<int, glm::dvec3> coarse = section.outlets(strings, strings);
    if (coarse.empty())
        coarse = {*std::next(fine.begin(), std::ssize(fine) / 2)};
    m_ahead = kFlushCells * setup.settings.cellSize * velocity / speed;
    for (const auto& [line, place] : coarse) {
        std::vector<glm::dvec3> share;
        for (auto [point, end] = fine.equal_range(line); point != end; ++point)
            share.push_back(point->second + m_ahead);
        m_outlets.push_back({place, share.empty() ? std::vector{place + m_ahead} : share});
    }
    m_beadSeconds = std::pow(spacing, 3) * double(m_outlets.size()) / (area * speed);
}

void Jet::emitBetween(double fromSeconds, double toSeconds,
                      const std::function<bool(const glm::dvec3&, const glm::dvec3&)>& isBarred,
                      std::vector<NewParticle>& particles) const
{
    for (size_t i = 0; i < m_outlets.size(); ++i) {
        // The golden ratio staggers the strings evenly, however many there are.
        const double stagger = std::fmod(0.5 + double(i) * std::numbers::phi, 1.0);
        const auto end = qint64(toSeconds / m_beadSeconds + stagger);
        const auto& [outlet, share] = m_outlets[i];
        for (auto bead = qint64(fromSeconds / m_beadSeconds + stagger) + 1; bead <= end; ++bead) {
            // Each bead stands for another point, so a string that is half covered gives half of them.
            const double along = std::fmod(stagger + double(bead) * std::numbers::sqrt2, 1.0);
            const glm::dvec3& point = share[size_t(along * double(share.size()))];
            if (isBarred(point - 0.9 * m_ahead, point))
                continue;
            const glm::dvec3 place =
                outlet + m_velocity * (toSeconds - (double(bead) - stagger) * m_beadSeconds);
            particles.push_back({isBarred(point, place) ? point : place, m_velocity});
        }
    }
}

} // namespace meniscus::tank
