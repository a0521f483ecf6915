// How the parts of the viewport reach its renderer, which lives on the Runner's thread.
#pragma once

#include "gpu/renderer.h"

class QObject;

namespace meniscus::ui {

/// Returns what is left to do on the window's thread. The renderer is null if there is none, or if it has
/// failed; else the preset is that of its last picture.
using RendererWork = std::function<std::function<void()>(gpu::Renderer*, const Preset&)>;

/// As Lab::visit().
using RendererVisit = std::function<void(QObject& context, RendererWork work)>;

} // namespace meniscus::ui
