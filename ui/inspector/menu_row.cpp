#include "ui/inspector/menu_row.h"

#include "core/lab/lab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QWheelEvent>

namespace meniscus::ui {
namespace {

/// The wheel scrolls the panel instead.
class SteadyList : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

MenuRow::MenuRow(Lab& lab, const KnobMenu& menu) : m_menu(menu), m_list(new SteadyList)
{
    m_list->setObjectName("menu/" + menu.group);
    m_list->setAccessibleName(menu.group);
    m_list->setToolTip("Sets the knobs below");
    m_list->setPlaceholderText("Custom");
    m_list->setFocusPolicy(Qt::StrongFocus);
    for (const KnobMenu::Entry& entry : menu.entries)
        m_list->addItem(entry.name);

    // In line with the rows of knobs, which end in a button.
    auto* label = new QLabel("Kind");
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(8, 0, 23, 0);
    line->setSpacing(3);
    line->addWidget(label, 43);
    line->addWidget(m_list, 57);

    connect(m_list, &QComboBox::activated, this, [this, &lab](int index) {
        lab.setKnobs(m_menu.entries[index].knobs);
        showKnobs(lab.preset().knobs); // it may have been refused
    });
}

void MenuRow::showKnobs(const Values& values)
{
    const auto found = std::ranges::find_if(m_menu.entries, [&](const KnobMenu::Entry& entry) {
        return std::ranges::all_of(entry.knobs.keys(), [&](const QString& key) {
            return m_menu.incidental.contains(key) || values[key] == entry.knobs[key];
        });
    });
    m_list->setCurrentIndex(found == m_menu.entries.end() ? -1 : int(found - m_menu.entries.begin()));
}

} // namespace meniscus::ui
