#include "ui/scene/scene_selection.h"

#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus::ui {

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
    connect(&lab, &Lab::presetReplaced, this, [this] {
        m_current = {};
        follow();
    });
    connect(&lab, &Lab::draggingChanged, this, [this](bool dragging) {
        m_dragging = dragging;
        if (std::exchange(m_draft, {})) // the drag was cut short
            emit changed();
    });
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

void SceneSelection::select(const ItemRef& ref)
{
    if (std::exchange(m_current, ref) == ref)
        return;
    follow();
    if (hasItem())
        emit picked();
}

void SceneSelection::setDragging(bool dragging)
{
    if (const auto draft = std::exchange(m_draft, {}))
        if (*draft == m_lab.preset().scene || !m_lab.setScene(*draft))
            emit changed();
    m_lab.setDragging(dragging);
}

bool SceneSelection::add(const QString& list, const Values& item)
{
    Scene scene = m_lab.preset().scene;
    const qsizetype index = scene.value(list).size();
    if (index >= listOf(*m_lab.preset().type, list).maxItems) {
        m_lab.report(Lab::Severity::Error, QString("%1: a scene holds at most %2. Remove one first.")
                                               .arg(editor()->look(list).label)
                                               .arg(index));
        return false;
    }
    scene[list].append(item);
    if (!m_lab.setScene(scene))
        return false;
    select({list, index});
    return true;
}

void SceneSelection::replace(const Values& item)
{
    const Scene before = preset().scene;
    if (!hasItem() || item == m_current.in(before))
        return;
    try {
        const Scene after = editor()->replaced(before, m_current, item);
        if (m_dragging && (m_draft || m_lab.restartsFor(after)))
            m_draft = after;
        else if (m_lab.setScene(after))
            return;
    } catch (const Error& error) {
        m_lab.report(Lab::Severity::Error, error.message());
    }
    emit changed();
}

void SceneSelection::duplicate()
{
    if (hasItem() && !m_dragging)
        add(QString(m_current.list), editor()->copyOf(m_lab.preset(), m_current));
}

void SceneSelection::remove()
{
    if (!hasItem() || m_dragging)
        return;
    const Preset before = m_lab.preset();
    const ItemRef gone = m_current;
    const Scene after = editor()->removed(before.scene, gone);
    if (!m_lab.setScene(after))
        return;
    select({gone.list, std::min(gone.index, after.value(gone.list).size() - 1)});

    QStringList dependents;
    for (const auto& [list, items] : before.scene.asKeyValueRange())
        for (qsizetype index = 0; index < items.size(); ++index)
            if (list != gone.list && !after.value(list).contains(items[index]))
                dependents.append(itemTitle(before, {list, index}));
    if (!dependents.isEmpty())
        m_lab.report(Lab::Severity::Notice,
                     QString("Removed \"%1\", and what referred to it: %2. Undo brings them back.")
                         .arg(itemTitle(before, gone), dependents.join(", ")));
}

void SceneSelection::follow()
{
    if (!m_current.isIn(m_lab.preset().scene))
        m_current = {};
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
