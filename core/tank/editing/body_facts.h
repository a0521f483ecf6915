// What follows from the fields of a body or a line, for its form.
#pragma once

#include "core/model/scene_editor.h"
#include "core/tank/bodies/free_body.h"

namespace meniscus::tank {

/// Without reading its body. Throws if it makes no sense.
Line lineAlone(const Values& item);

/// As SceneEditor::summary() and automaticValue().
ItemSummary summaryOf(const Preset& preset, const ItemRef& ref);
Value automaticValueOf(const Preset& preset, const ItemRef& ref, const QString& key);

/// The body with one of its fields set. It keeps exactly one of a density and a mass.
Values bodyWith(const Preset& preset, const ItemRef& ref, const QString& key, const Value& value);

} // namespace meniscus::tank
