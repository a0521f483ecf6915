// The Help menu.
#pragma once

class QMainWindow;

namespace meniscus::ui {

/// Comes after the other menus.
void addHelpMenu(QMainWindow& window);

} // namespace meniscus::ui
