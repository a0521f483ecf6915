#include "ui/scene/scene_selection.h"

#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus::ui {
namespace {

QList<ItemRef> addedTo(const QString& list, const Scene& before, const Scene& after)
{
    QList<ItemRef> refs;
    for (ItemRef ref{list, before.value(list).size()}; ref.isIn(after); ++ref.index)
        refs.append(ref);
    return refs;
}

/// To stand between quotes.
QString titlesOf(const Preset& preset, const QList<ItemRef>& refs)
{
    QStringList titles;
    for (const ItemRef& ref : refs)
        titles.append(itemTitle(preset, ref));
    return titles.join("”, “");
}

/// The titles of the other items that went with those that are gone.
QString dependentsOf(const Preset& before, const QList<ItemRef>& gone, const Scene& after)
{
    QList<ItemRef> dependents;
    for (const auto& [list, items] : before.scene.asKeyValueRange())
        for (ItemRef ref{list, 0}; ref.index < items.size(); ++ref.index)
            if (!gone.contains(ref) && !after.value(list).contains(items[ref.index]))
                dependents.append(ref);
    return titlesOf(before, dependents);
}

} // namespace

SceneSelection::SceneSelection(Lab& lab, QObject* parent) : QObject(parent), m_lab(lab)
{
    connect(&lab, &Lab::sceneChanged, this, &SceneSelection::follow);
    connect(&lab, &Lab::knobsChanged, this, [this](const QStringList& keys) {
        const auto restarts = [this](const QString& key) {
            return findKnob(m_lab.preset().type->knobs, key).effect == Knob::Effect::Restart;
        };
        if (std::ranges::any_of(keys, restarts)) // such a knob may resize the scene
            follow();
    });
    connect(&lab, &Lab::presetReplaced, this, &SceneSelection::followPreset);
    connect(&lab, &Lab::draggingChanged, this, [this](bool dragging) {
        m_dragging = dragging;
        if (std::exchange(m_draft, {})) // the drag was cut short
            emit changed();
    });
    followPreset();
}

const SceneEditor* SceneSelection::editor() const
{
    return m_lab.preset().type->sceneEditor;
}

Preset SceneSelection::preset() const
{
    Preset preset = m_lab.preset();
    preset.scene = m_draft.value_or(preset.scene);
    return preset;
}

void SceneSelection::selectSeveral(const QList<ItemRef>& refs)
{
    const QList<ItemRef> before = m_selected;
    m_selectedIds.clear();
    mark(m_selectedIds, refs, true);
    if (hasItem() && m_selected != before)
        emit picked();
}

void SceneSelection::toggle(const ItemRef& ref)
{
    QList<ItemRef> refs = m_selected;
    if (!refs.removeOne(ref))
        refs.append(ref);
    selectSeveral(refs);
}

void SceneSelection::selectAll()
{
    QList<ItemRef> refs;
    for (const auto& [list, items] : m_lab.preset().scene.asKeyValueRange())
        for (ItemRef ref{list, 0}; ref.index < items.size(); ++ref.index)
            if (isWithinReach(ref))
                refs.append(ref);
    selectSeveral(refs);
}

void SceneSelection::setHidden(const QList<ItemRef>& refs, bool hidden)
{
    mark(m_hiddenIds, refs, hidden);
}

void SceneSelection::setLocked(const QList<ItemRef>& refs, bool locked)
{
    mark(m_lockedIds, refs, locked);
}

void SceneSelection::setHandles(Handles handles)
{
    if (std::exchange(m_handles, handles) != handles)
        emit changed();
}

void SceneSelection::setDragging(bool dragging)
{
    if (const auto draft = std::exchange(m_draft, {}))
        if (*draft == m_lab.preset().scene || !m_lab.setScene(*draft))
            emit changed();
    m_lab.setDragging(dragging);
}

bool SceneSelection::add(const ItemWish& wish)
{
    Scene scene = m_lab.preset().scene;
    const ItemRef ref{wish.list, scene.value(wish.list).size()};
    return m_lab.attempt([&] {
        scene[wish.list].append(editor()->newItem(m_lab.preset(), wish));
        requireRoom(scene);
    }) && setSceneWithNew(scene, {ref});
}

bool SceneSelection::adopt(const Recipe::Result& result)
{
    const Scene before = m_lab.preset().scene;
    QList<ItemRef> replaced = m_locked;
    replaced.removeIf(
        [&](const ItemRef& ref) { return result.scene.value(ref.list).contains(ref.in(before)); });
    return m_lab.attempt([&] { requireUnlocked(replaced); }) && setSceneWithNew(result.scene, {result.item});
}

void SceneSelection::change(const Scene& base, const QList<ItemRef>& refs,
                            const std::function<Values(const Values&)>& edit)
{
    const Scene before = preset().scene;
    Preset edited = preset();
    Scene& after = edited.scene = base;
    const bool isAllowed = m_lab.attempt([&] {
        requireUnlocked(refs);
        for (const ItemRef& ref : refs)
            if (ref.isIn(after))
                after = editor()->replaced(edited, ref, edit(ref.in(after)));
    });
    if (isAllowed && after == before)
        return;
    if (isAllowed && m_dragging && (m_draft || m_lab.restartsFor(after)))
        m_draft = after;
    else if (isAllowed && m_lab.setScene(after))
        return;
    emit changed();
}

void SceneSelection::duplicate()
{
    if (!hasItem() || m_dragging)
        return;
    const Scene before = m_lab.preset().scene;
    Scene grown;
    if (!m_lab.attempt([&] { requireRoom(grown = editor()->duplicated(m_lab.preset(), m_selected)); }))
        return;
    QList<ItemRef> copies;
    for (const QString& list : grown.keys())
        copies += addedTo(list, before, grown);
    setSceneWithNew(grown, copies);
}

QString SceneSelection::otherList() const
{
    const auto isAlike = [this](const ItemRef& ref) { return ref.list == m_selected.front().list; };
    return hasItem() && std::ranges::all_of(m_selected, isAlike)
               ? editor()->otherList(m_selected.front().list)
               : QString();
}

void SceneSelection::convert()
{
    const QString list = otherList();
    if (list.isEmpty() || m_dragging)
        return;
    const Preset before = m_lab.preset();
    const QList<ItemRef> gone = m_selected;
    Scene after;
    const bool isAllowed = m_lab.attempt([&] {
        requireUnlocked(gone);
        requireRoom(after = editor()->converted(before, gone));
    });
    if (!isAllowed || !setSceneWithNew(after, addedTo(list, before.scene, after)))
        return;
    if (const QString dependents = dependentsOf(before, gone, after); !dependents.isEmpty())
        m_lab.report(Lab::Severity::Notice,
                     QString("Removed “%1”, which can't be tied to an item of this kind. Undo goes back.")
                         .arg(dependents));
}

void SceneSelection::remove()
{
    if (!hasItem() || m_dragging || !m_lab.attempt([&] { requireUnlocked(m_selected); }))
        return;
    const Preset before = m_lab.preset();
    const QList<ItemRef> gone = m_selected;
    const Scene after = editor()->removed(before.scene, gone);
    if (!m_lab.setScene(after))
        return;
    const ItemRef& first = gone.front();
    select(gone.size() == 1 ? ItemRef{first.list, std::min(first.index, after.value(first.list).size() - 1)}
                            : ItemRef());
    if (const QString dependents = dependentsOf(before, gone, after); !dependents.isEmpty())
        m_lab.report(Lab::Severity::Notice,
                     QString("Removed “%1”, and what referred to %2: “%3”. Undo brings them back.")
                         .arg(titlesOf(before, gone), gone.size() == 1 ? "it" : "them", dependents));
}

void SceneSelection::mark(Ids& ids, const QList<ItemRef>& refs, bool marked)
{
    for (const ItemRef& ref : refs)
        if (const ItemTracker::Id id = m_tracker.idOf(ref); editor() && id >= 0)
            marked ? void(ids.insert(id)) : void(ids.remove(id));
    follow();
}

void SceneSelection::requireRoom(const Scene& scene) const
{
    for (const ItemList& list : m_lab.preset().type->scene)
        if (scene.value(list.key).size() > list.maxItems)
            throw badInput(QString("%1: a scene holds at most %2. Remove one first.")
                               .arg(editor()->look(list.key).label)
                               .arg(list.maxItems));
}

void SceneSelection::requireUnlocked(const QList<ItemRef>& refs) const
{
    for (const ItemRef& ref : refs)
        if (m_locked.contains(ref))
            throw badInput(QString("“%1” is locked. Click its padlock in the Scene panel to change it.")
                               .arg(itemTitle(m_lab.preset(), ref)));
}

bool SceneSelection::setSceneWithNew(const Scene& scene, const QList<ItemRef>& refs)
{
    m_tracker.expectNew(true);
    const bool isTaken = scene == m_lab.preset().scene || m_lab.setScene(scene);
    m_tracker.expectNew(false);
    if (isTaken)
        selectSeveral(refs);
    return isTaken;
}

/// What is hidden or locked outlasts a visit to another simulation, but not another scene.
void SceneSelection::followPreset()
{
    const Preset& preset = m_lab.preset();
    if (editor() &&
        (std::exchange(m_trackedType, preset.type) != preset.type || preset.scene != m_tracker.scene())) {
        m_tracker = {};
        m_hiddenIds.clear();
        m_lockedIds.clear();
    }
    m_selectedIds.clear();
    follow();
}

void SceneSelection::follow()
{
    if (editor())
        m_tracker.follow(m_lab.preset().scene);
    const auto find = [this](const Ids& ids) { return editor() ? m_tracker.find(ids) : QList<ItemRef>(); };
    m_selected = find(m_selectedIds);
    m_hidden = find(m_hiddenIds);
    m_locked = find(m_lockedIds);
    emit changed();
}

QString itemTitle(const Preset& preset, const ItemRef& ref)
{
    const QString name = toText(ref.in(preset.scene).value("name", QString()));
    return !name.isEmpty()
               ? name
               : preset.type->sceneEditor->look(ref.list).itemLabel + ' ' + QString::number(ref.index + 1);
}

const ItemList& listOf(const SimulationType& type, const QString& key)
{
    return *std::ranges::find(type.scene, key, &ItemList::key);
}

} // namespace meniscus::ui
