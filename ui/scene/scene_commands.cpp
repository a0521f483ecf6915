#include "ui/scene/scene_commands.h"

#include "ui/controls.h"
#include "ui/scene/scene_selection.h"
#include "ui/theme.h"

#include <QAction>
#include <QActionGroup>

namespace meniscus::ui {

SceneCommands::SceneCommands(SceneSelection& selection, QObject* parent)
    : QObject(parent), m_selection(selection)
{
    const auto addEdit = [this](const QString& text, const QString& key, void (SceneSelection::*command)()) {
        QAction* action = m_edits.emplace_back(make(text.toLower(), text, key, text + " the selection"));
        action->setIcon(themedIcon(text.toLower()));
        connect(action, &QAction::triggered, &m_selection, command);
    };
    addEdit("Duplicate", "Ins", &SceneSelection::duplicate);
    addEdit("Remove", "Del", &SceneSelection::remove);
    m_convert = make("convert", "Convert", "B", "Keep the shape and the name, and change what it is");
    connect(m_convert, &QAction::triggered, &m_selection, &SceneSelection::convert);

    m_hide = make("hide", "Hide", "H", "Hide the selection, or show it again");
    m_hide->setCheckable(true);
    connect(m_hide, &QAction::triggered, this,
            [this](bool hidden) { m_selection.setHidden(m_selection.selected(), hidden); });
    m_showAll = make("show-all", "Show All", "Shift+H", "Show every hidden item");
    connect(m_showAll, &QAction::triggered, this,
            [this] { m_selection.setHidden(m_selection.hidden(), false); });
    m_lock = make("lock", "Lock", "L", "Lock the selection, or unlock it");
    m_lock->setCheckable(true);
    connect(m_lock, &QAction::triggered, this,
            [this](bool locked) { m_selection.setLocked(m_selection.selected(), locked); });
    connect(make("select-all", "Select All", "Ctrl+A", "Select all that is neither hidden nor locked"),
            &QAction::triggered, &selection, &SceneSelection::selectAll);
    addHandles();
    connect(&selection, &SceneSelection::changed, this, &SceneCommands::follow);
    follow();
}

QList<QAction*> SceneCommands::all() const
{
    return findChildren<QAction*>();
}

QAction* SceneCommands::make(const QString& name, const QString& text, const QString& key,
                             const QString& help)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(QKeySequence(key));
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setToolTip(withKey(help, action->shortcut()));
    return action;
}

void SceneCommands::addHandles()
{
    auto* group = new QActionGroup(this);
    for (const auto& [text, key] :
         {std::pair<QString, QString>("Move", "W"), {"Turn", "E"}, {"Resize", "R"}}) {
        const auto handles = SceneSelection::Handles(m_handles.size());
        QAction* action = m_handles.emplace_back(
            make(text.toLower(), text, key, "Show the handles that " + text.toLower() + " the selection"));
        action->setIcon(themedIcon("item-" + text.toLower()));
        action->setCheckable(true);
        group->addAction(action);
        connect(action, &QAction::triggered, this, [this, handles] { m_selection.setHandles(handles); });
    }
}

void SceneCommands::follow()
{
    const QList<ItemRef>& selected = m_selection.selected();
    const auto areAllIn = [&](const QList<ItemRef>& refs) {
        return !selected.isEmpty() &&
               std::ranges::all_of(selected, [&](const ItemRef& ref) { return refs.contains(ref); });
    };
    for (QAction* action : m_edits + QList{m_hide, m_lock})
        action->setEnabled(m_selection.hasItem());
    const QString other = m_selection.otherList();
    m_convert->setVisible(!other.isEmpty());
    if (!other.isEmpty()) {
        const ListLook look = m_selection.editor()->look(other);
        m_convert->setText("Convert to " + (selected.size() == 1 ? look.itemLabel : look.label));
    }
    m_hide->setChecked(areAllIn(m_selection.hidden()));
    m_lock->setChecked(areAllIn(m_selection.locked()));
    m_showAll->setEnabled(!m_selection.hidden().isEmpty());
    m_handles[qsizetype(m_selection.handles())]->setChecked(true);
}

} // namespace meniscus::ui
