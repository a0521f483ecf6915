// The item that the Scene dock and the viewport have selected, and the edits that both make to the scene.
#pragma once

#include "core/model/scene_editor.h"

#include <QObject>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class SceneSelection : public QObject
{
    Q_OBJECT

public:
    explicit SceneSelection(Lab& lab, QObject* parent = nullptr);

    Lab& lab() const { return m_lab; }
    /// Null if this kind of simulation has no items.
    const SceneEditor* editor() const;
    /// The Lab's preset, with the edit that waits for the end of a drag.
    Preset preset() const;
    bool isWaitingToRestart() const { return m_draft.has_value(); }

    const ItemRef& current() const { return m_current; }
    bool hasItem() const { return !m_current.list.isEmpty(); }
    void select(const ItemRef& ref);

    /// Those that are not drawn. They still take part in the simulation.
    const QList<ItemRef>& hidden() const { return m_hidden; }

    /// A drag is one step to undo, and an edit that restarts the simulation waits for its end.
    void setDragging(bool dragging);
    /// Selects the item if it is taken. The Lab reports a refusal, here and below.
    bool add(const QString& list, const Values& item);
    void replace(const Values& item);
    void duplicate();
    void remove();

signals:
    /// The selection or preset() is another.
    void changed();
    /// select() has turned to another item.
    void picked();

private:
    void follow();

    Lab& m_lab;
    ItemRef m_current;
    QList<ItemRef> m_hidden;
    bool m_dragging = false;
    std::optional<Scene> m_draft;
};

/// An item's name, or for one without, "Obstacle 2".
QString itemTitle(const Preset& preset, const ItemRef& ref);

const ItemList& listOf(const SimulationType& type, const QString& key);

} // namespace meniscus::ui
