// Meshes as shapes in the tank.
#pragma once

#include "core/mesh/mesh.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

struct Setup;

/// A vertex lands at scale × vertex + offset.
Shape meshShape(const std::shared_ptr<const Mesh>& mesh, double scale, const glm::dvec3& offset);

/// What was assumed about the scene's meshes, and which of them seem to be in the wrong unit.
QStringList meshWarnings(const Setup& setup);

} // namespace meniscus::tank
