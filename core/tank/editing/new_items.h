// Items that fit a tank and its scene, as the window adds them.
#pragma once

#include "core/model/scene_editor.h"

namespace meniscus::tank {

/// As SceneEditor::newItem(). `stem` starts its name.
Values fittedItem(const Preset& preset, const ItemWish& wish, const QString& stem);

/// Gives a body a density of half that of water, or if it is all sheets, a mass that it is likely to float
/// with.
Values withLightMass(const Preset& preset, Values body);

} // namespace meniscus::tank
