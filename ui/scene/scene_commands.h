// What can be done to the selected items, with the keys that do it.
#pragma once

#include <QList>
#include <QObject>

class QAction;

namespace meniscus::ui {

class SceneSelection;

/// The keys work in the widgets that the actions are added to, while those have the focus.
class SceneCommands : public QObject
{
public:
    SceneCommands(SceneSelection& selection, QObject* parent);

    /// Duplicate and Remove.
    const QList<QAction*>& edits() const { return m_edits; }
    /// Move, Turn and Resize, of which one is checked.
    const QList<QAction*>& handles() const { return m_handles; }
    /// Turns the selection into items of another list. It is visible only while there is such a list.
    QAction* conversion() const { return m_convert; }
    QList<QAction*> all() const;

private:
    QAction* make(const QString& name, const QString& text, const QString& key, const QString& help);
    void addHandles();
    void follow();

    SceneSelection& m_selection;
    QList<QAction*> m_edits;
    QList<QAction*> m_handles;
    QAction* m_convert = nullptr;
    QAction* m_hide = nullptr;
    QAction* m_showAll = nullptr;
    QAction* m_lock = nullptr;
};

} // namespace meniscus::ui
