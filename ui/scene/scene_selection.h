// The items that are selected, hidden and locked in the Scene dock and the viewport, and the edits that both
// make to the scene.
#pragma once

#include "ui/scene/item_tracker.h"

#include <QObject>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class SceneSelection : public QObject
{
    Q_OBJECT

public:
    /// What the handles of the selection do.
    enum class Handles { Move, Turn, Resize };

    explicit SceneSelection(Lab& lab, QObject* parent = nullptr);

    Lab& lab() const { return m_lab; }
    /// Null if this kind of simulation has no items.
    const SceneEditor* editor() const;
    /// The Lab's preset, with the edit that waits for the end of a drag.
    Preset preset() const;
    bool isWaitingToRestart() const { return m_draft.has_value(); }

    const QList<ItemRef>& selected() const { return m_selected; }
    /// The selected item, or none if there are several.
    ItemRef current() const { return m_selected.size() == 1 ? m_selected.front() : ItemRef(); }
    bool hasItem() const { return !m_selected.isEmpty(); }
    void select(const ItemRef& ref) { selectSeveral({ref}); }
    void selectSeveral(const QList<ItemRef>& refs);
    /// Adds an item to the selection, or takes it out.
    void toggle(const ItemRef& ref);
    /// All that are neither hidden nor locked.
    void selectAll();

    /// Those that are not drawn. They still take part in the simulation.
    const QList<ItemRef>& hidden() const { return m_hidden; }
    void setHidden(const QList<ItemRef>& refs, bool hidden);
    /// Those that can't be picked in the viewport, changed or removed.
    const QList<ItemRef>& locked() const { return m_locked; }
    void setLocked(const QList<ItemRef>& refs, bool locked);
    /// Whether the mouse can take hold of it.
    bool isWithinReach(const ItemRef& ref) const
    {
        return !m_hidden.contains(ref) && !m_locked.contains(ref);
    }

    Handles handles() const { return m_handles; }
    void setHandles(Handles handles);

    /// A drag is one step to undo, and an edit that restarts the simulation waits for its end.
    void setDragging(bool dragging);
    /// Selects the item if it is taken. The Lab reports a refusal, here and below.
    bool add(const ItemWish& wish);
    bool adopt(const Recipe::Result& result);
    /// Gives each of these items what `edit` makes of it, as one change of `base`. For a drag, that is the
    /// scene as it began.
    void change(const Scene& base, const QList<ItemRef>& refs,
                const std::function<Values(const Values&)>& edit);
    void duplicate();
    void remove();
    /// The list that convert() would move the selection to. Empty if it can't be converted.
    QString otherList() const;
    void convert();

signals:
    /// The selection, what is hidden or locked, the handles or preset() is another.
    void changed();
    /// The user has turned to other items.
    void picked();

private:
    using Ids = QSet<ItemTracker::Id>;

    void mark(Ids& ids, const QList<ItemRef>& refs, bool marked);
    void requireRoom(const Scene& scene) const;
    void requireUnlocked(const QList<ItemRef>& refs) const;
    bool setSceneWithNew(const Scene& scene, const QList<ItemRef>& refs);
    void followPreset();
    void follow();

    Lab& m_lab;
    const SimulationType* m_trackedType = nullptr;
    ItemTracker m_tracker;
    Ids m_selectedIds;
    Ids m_hiddenIds;
    Ids m_lockedIds;
    QList<ItemRef> m_selected;
    QList<ItemRef> m_hidden;
    QList<ItemRef> m_locked;
    Handles m_handles = Handles::Move;
    bool m_dragging = false;
    std::optional<Scene> m_draft;
};

/// An item's name, or for one without, "Obstacle 2".
QString itemTitle(const Preset& preset, const ItemRef& ref);

const ItemList& listOf(const SimulationType& type, const QString& key);

} // namespace meniscus::ui
