// Edits of a tank's scene that reach further than one item, as lines and probes refer to solids by name.
#pragma once

#include "core/model/scene_editor.h"

namespace meniscus::tank {

/// These four do what SceneEditor's members of those names promise.
Scene withReplaced(Scene scene, const ItemRef& ref, Values item, double tankWidth);
Scene withRemoved(Scene scene, const QList<ItemRef>& refs);
Scene withDuplicated(const Preset& preset, const QList<ItemRef>& refs);
Scene withConverted(const Preset& preset, const QList<ItemRef>& refs);

/// The line, tied to the same part of another body.
Values retiedTo(const Preset& preset, Values line, const QString& body);

} // namespace meniscus::tank
