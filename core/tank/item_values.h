// The values of scene items as the window's edits write them: round numbers, and names that are free.
#pragma once

#include "core/model/simulation_type.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

glm::dvec3 asPoint(const Value& value);
/// Without the dust that sums of decimal fractions leave.
Value asField(const glm::dvec3& point);

glm::dvec3 tankSizeOf(const Preset& preset);
double cellSizeOf(const Preset& preset);
/// Throws for a shape that has no inside.
Shape shapeOfItem(const Preset& preset, const Values& item);
const ItemList& declaredList(const Preset& preset, const QString& key);

/// A power of ten near a hundredth of the tank's shortest side, in whose steps places read well.
double roundStepOf(const Preset& preset);
glm::dvec3 inSteps(const glm::dvec3& vector, double step);
glm::dvec3 snapped(const Preset& preset, const glm::dvec3& metres);
double snapped(const Preset& preset, double metres);
/// For what follows from a turn, and so can't be round.
glm::dvec3 finelySnapped(const Preset& preset, const glm::dvec3& metres);

/// A side or a corner that is dragged to within this share of the tank of a wall lands on it.
constexpr double kWallPull = 0.015;
double drawnToWalls(const Preset& preset, int axis, double place);

/// In degrees. An item that the program has made may lack the field.
glm::dvec3 rotationOf(const Values& item);
QString nameOfItem(const Values& item);
QStringList namesIn(const Scene& scene, const QString& list);
/// Obstacles and bodies, which probes find by their names, and which therefore share those.
bool isSolidList(const QString& list);
QStringList solidNames(const Scene& scene);
/// Those that a new item of this list must not have.
QStringList takenNames(const Scene& scene, const QString& list);
/// The stem, with the first number that is free after it.
QString freeItemName(const Scene& scene, const QString& list, const QString& stem);

} // namespace meniscus::tank
