// Preferences of the desktop that Qt doesn't pass on.
#pragma once

namespace meniscus::ui {

/// Whether animations are turned off in KDE, in GTK's settings or in GNOME.
bool desktopPrefersReducedMotion();

} // namespace meniscus::ui
