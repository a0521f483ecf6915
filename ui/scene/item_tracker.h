// Tells which item is which from one scene to the next, as a preset gives its items no identity.
#pragma once

#include "core/model/scene_editor.h"

#include <QSet>

namespace meniscus::ui {

/// An item keeps its number through edits, and gets it back when an undo returns it to the scene.
class ItemTracker
{
public:
    using Id = int;

    const Scene& scene() const { return m_scene; }
    void follow(const Scene& scene);

    /// -1 for one that is not in the scene.
    Id idOf(const ItemRef& ref) const { return m_ids.value(ref.list).value(ref.index, -1); }
    /// Those of them that are in the scene, in its order.
    QList<ItemRef> find(const QSet<Id>& ids) const;

    /// The next items to come are new, even if they look like some that were removed.
    void expectNew(bool expects) { m_expectsNew = expects; }

private:
    struct Removed
    {
        QString list;
        Values item;
        Id id;
    };

    QList<Id> followList(const QString& list, const QList<Values>& after);

    Scene m_scene;
    QMap<QString, QList<Id>> m_ids;
    QList<Removed> m_removed; ///< the newest first
    Id m_next = 0;
    bool m_expectsNew = false;
};

} // namespace meniscus::ui
