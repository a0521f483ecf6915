// The page of keys and gestures.
#pragma once

#include "ui/help/manual_pages.h"

class QMainWindow;

namespace meniscus::ui {

/// The keys are those of the window's actions as they now are, so none can be forgotten or out of date.
ManualPage shortcutPage(const QMainWindow& window);

} // namespace meniscus::ui
