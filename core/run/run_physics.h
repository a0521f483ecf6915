// All of a preset that a run's numbers depend on, in a form that stays the same from release to release.
#pragma once

#include "core/model/preset.h"

namespace meniscus {

/// The text of each setting that is not at its default, by its key. A file goes by its content, since a run
/// folder has copies. The look and the camera are left out.
using RunPhysics = QMap<QString, QString>;

RunPhysics physicsOf(const Preset& preset);

/// A SHA-1, in hexadecimal.
QString digestOfPhysics(const RunPhysics& physics);

/// Such as "physics.density was 900, and is now 1100". Empty if they are the same.
QString changeOfPhysics(const RunPhysics& before, const RunPhysics& after);

} // namespace meniscus
