#include "ui/viewport/scene_projection.h"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace meniscus::ui {
namespace {

glm::dvec3 divided(const glm::dvec4& point)
{
    return glm::dvec3(point) / point.w;
}

double pastNearPlane(const glm::dvec4& clip)
{
    return clip.z + clip.w;
}

} // namespace

SceneProjection::SceneProjection(const glm::dmat4& clipFromScene, QSize size)
    : m_clipFromScene(clipFromScene), m_sceneFromClip(glm::inverse(clipFromScene)), m_size(size)
{
}

glm::dvec3 SceneProjection::eye(QPointF pixel) const
{
    // The one point whose x, y and w are all zero in clip space. Parallel lines of sight meet at none.
    const glm::dvec4 meeting = m_sceneFromClip[2];
    const bool isParallel = std::abs(meeting.w) < 1e-9 * glm::length(glm::dvec3(meeting));
    return isParallel ? atDepth(pixel, -1) : divided(meeting);
}

glm::dvec3 SceneProjection::sight(QPointF pixel) const
{
    return glm::normalize(atDepth(pixel, 0) - eye(pixel));
}

std::optional<QPointF> SceneProjection::pixelOf(const glm::dvec3& point) const
{
    const glm::dvec4 clip = m_clipFromScene * glm::dvec4(point, 1);
    return pastNearPlane(clip) > 0 ? std::optional(fromClip(clip)) : std::nullopt;
}

std::optional<QLineF> SceneProjection::lineOf(const glm::dvec3& from, const glm::dvec3& to) const
{
    const glm::dvec4 a = m_clipFromScene * glm::dvec4(from, 1);
    const glm::dvec4 b = m_clipFromScene * glm::dvec4(to, 1);
    const double depthA = pastNearPlane(a);
    const double depthB = pastNearPlane(b);
    if (depthA <= 0 && depthB <= 0)
        return {};
    const auto cut = [&] { return glm::mix(a, b, depthA / (depthA - depthB)); };
    return QLineF(fromClip(depthA > 0 ? a : cut()), fromClip(depthB > 0 ? b : cut()));
}

glm::dvec3 SceneProjection::onPlane(QPointF pixel, const glm::dvec3& point) const
{
    const glm::dvec3 forward = sight({m_size.width() / 2, m_size.height() / 2});
    const glm::dvec3 along = sight(pixel);
    return eye(pixel) + along * glm::dot(point - eye(pixel), forward) / glm::dot(along, forward);
}

glm::dvec3 SceneProjection::atDepth(QPointF pixel, double clipDepth) const
{
    const glm::dvec4 clip(2 * pixel.x() / m_size.width() - 1, 1 - 2 * pixel.y() / m_size.height(), clipDepth,
                          1);
    return divided(m_sceneFromClip * clip);
}

QPointF SceneProjection::fromClip(const glm::dvec4& clip) const
{
    return {(1 + clip.x / clip.w) * m_size.width() / 2, (1 - clip.y / clip.w) * m_size.height() / 2};
}

} // namespace meniscus::ui
