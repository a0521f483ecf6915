// A list in the inspector whose entries each set several knobs.
#pragma once

#include "core/model/simulation_type.h"

#include <QWidget>

class QComboBox;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class MenuRow : public QWidget
{
public:
    /// The menu must outlive it.
    MenuRow(Lab& lab, const KnobMenu& menu);

    /// Shows the entry that the knobs are at, if there is one.
    void showKnobs(const Values& values);

private:
    const KnobMenu& m_menu;
    QComboBox* m_list;
};

} // namespace meniscus::ui
