// The arrows, rings and squares by which the selection is moved, turned and resized, and the dots at a line's
// ends.
#pragma once

#include "core/model/scene_editor.h"
#include "ui/viewport/scene_projection.h"

#include <QPolygonF>

class QPainter;
class QPalette;

namespace meniscus::ui {

struct Handle
{
    enum class Kind { None, Arrow, Ring, Square, End };

    Kind kind = Kind::None;
    int index = 0;          ///< of the axis, or of the outline's grip or end
    glm::dvec3 point{};     ///< the middle of a ring, or where the others start
    glm::dvec3 direction{}; ///< the axis of a ring, or the way that the others lead
    QPolygonF pixels{};

    bool isSameAs(const Handle& other) const { return kind == other.kind && index == other.index; }
};

/// These leave out a handle that points at the camera, along which a drag would have no measure.
std::vector<Handle> arrowsAt(const SceneProjection& view, const glm::dvec3& anchor);
std::vector<Handle> squaresAt(const SceneProjection& view, const std::vector<Grip>& grips);
std::vector<Handle> ringsAt(const SceneProjection& view, const glm::dvec3& anchor);
std::vector<Handle> dotsAt(const SceneProjection& view, const std::vector<glm::dvec3>& ends);

/// The nearest of those within reach.
Handle handleAt(const std::vector<Handle>& handles, QPointF pixel);
void paintHandle(QPainter& painter, const QPalette& palette, const Handle& handle, bool isLit);

/// How far along a line the line of sight through a pixel passes nearest to it, in metres.
double alongLine(const SceneProjection& view, QPointF pixel, const glm::dvec3& point,
                 const glm::dvec3& direction);
/// How far a drag has turned a ring, in degrees from -180 to 180.
double aroundRing(const SceneProjection& view, const Handle& ring, QPointF from, QPointF to);

/// In pixels, as is the reach of the mouse.
double distanceToLine(QPointF pixel, const QLineF& line);
constexpr double kMouseReach = 7;

} // namespace meniscus::ui
