// The application's light and dark themes, and the user's choice between them.
#pragma once

#include <QPalette>

class QMenu;

namespace meniscus::ui {

QPalette themePalette(bool dark);

/// Applies the remembered choice, follows the desktop while that is the choice, and fills the menu with them.
void offerThemes(QMenu& menu);

} // namespace meniscus::ui
