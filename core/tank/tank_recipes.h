// Water to a depth, and a beach, from the measures that a flume's drawing would give.
#pragma once

#include "core/model/scene_editor.h"

namespace meniscus::tank {

std::vector<Recipe> tankRecipes(const Preset& preset);

} // namespace meniscus::tank
