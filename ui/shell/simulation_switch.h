// Chooses the simulation, from the toolbar, the menu or Ctrl and its number.
#pragma once

#include <QActionGroup>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// An action for each of the Lab's kinds of simulation, of which the current one is checked.
QActionGroup* makeSimulationSwitch(Lab& lab, QObject* parent);

} // namespace meniscus::ui
