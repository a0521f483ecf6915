// The commands that put the camera somewhere.
#pragma once

class QAction;
class QMenu;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// Adds them to the menu, where they show while the simulation has a camera. Returns "Frame All".
QAction* offerCameraViews(QMenu& menu, Lab& lab);

} // namespace meniscus::ui
