// Between a scene's metres and the pixels of the widget that shows it.
#pragma once

#include <QLineF>
#include <QSize>

#include <glm/mat4x4.hpp>

#include <functional>
#include <optional>

namespace meniscus::ui {

class SceneProjection
{
public:
    /// The matrix is a perspective or an orthographic one, into OpenGL's clip space.
    SceneProjection(const glm::dmat4& clipFromScene, QSize size);

    /// Where the line of sight through a pixel starts, and its direction, of length 1.
    glm::dvec3 eye(QPointF pixel) const;
    glm::dvec3 sight(QPointF pixel) const;

    /// Nothing for what lies behind the camera.
    std::optional<QPointF> pixelOf(const glm::dvec3& point) const;
    std::optional<QLineF> lineOf(const glm::dvec3& from, const glm::dvec3& to) const;

    /// What a pixel shows on the plane through `point` that faces the camera.
    glm::dvec3 onPlane(QPointF pixel, const glm::dvec3& point) const;

private:
    glm::dvec3 atDepth(QPointF pixel, double clipDepth) const;
    QPointF fromClip(const glm::dvec4& clip) const;

    glm::dmat4 m_clipFromScene;
    glm::dmat4 m_sceneFromClip;
    QSizeF m_size;
};

/// Gives nothing while the picture is not one of a scene in space.
using ProjectionSource = std::function<std::optional<SceneProjection>()>;

} // namespace meniscus::ui
