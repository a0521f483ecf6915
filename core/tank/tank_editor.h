// Makes, moves, outlines and removes the items of a tank's scene for the window.
#pragma once

#include "core/model/scene_editor.h"

namespace meniscus::tank {

const SceneEditor& tankEditor();

} // namespace meniscus::tank
