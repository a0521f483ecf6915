// Where an item's outline lies on the screen.
#pragma once

#include "core/model/scene_editor.h"
#include "ui/viewport/scene_projection.h"

namespace meniscus::ui {

QList<QLineF> linesOnScreen(const SceneProjection& view, const Polylines& polylines);
bool isWithinHull(QPointF pixel, const QList<QLineF>& lines);
/// Each of the polylines is a closed loop, which need not be convex.
bool isWithinFaces(const SceneProjection& view, QPointF pixel, const Polylines& faces);
/// The area of the rectangle round them, in square pixels.
double extentOnScreen(const QList<QLineF>& lines);
glm::dvec3 meanOf(const Polylines& polylines);

} // namespace meniscus::ui
