// The values of scene items as the window's edits write them: round numbers, and names that are free.
#pragma once

#include "core/model/simulation_type.h"

#include <glm/vec3.hpp>

namespace meniscus::tank {

glm::dvec3 asPoint(const Value& value);
/// Without the dust that sums of decimal fractions leave.
Value asField(const glm::dvec3& point);

glm::dvec3 tankSizeOf(const Preset& preset);
double cellSizeOf(const Preset& preset);
const ItemList& declaredList(const Preset& preset, const QString& key);

/// A power of ten near a hundredth of the tank's shortest side, in whose steps places read well.
double roundStepOf(const Preset& preset);
glm::dvec3 inSteps(const glm::dvec3& vector, double step);
glm::dvec3 snapped(const Preset& preset, const glm::dvec3& metres);
double snapped(const Preset& preset, double metres);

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
