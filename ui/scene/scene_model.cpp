#include "ui/scene/scene_model.h"

#include "ui/scene/scene_selection.h"
#include "ui/theme.h"

#include <QGuiApplication>
#include <QIcon>
#include <QPainter>
#include <QPalette>

namespace meniscus::ui {

void SceneModel::follow(const SceneSelection& selection)
{
    const Preset preset = selection.preset();
    const bool isMarkedAlike = m_hidden == selection.hidden() && m_locked == selection.locked();
    m_hidden = selection.hidden();
    m_locked = selection.locked();
    QList<ItemRef> items;
    if (preset.type->sceneEditor)
        for (const ItemList& list : preset.type->scene)
            for (qsizetype index = 0; index < preset.scene.value(list.key).size(); ++index)
                items.append({list.key, index});
    if (items != m_items) {
        beginResetModel();
        m_preset = preset;
        m_items = items;
        endResetModel();
    } else if ((std::exchange(m_preset, preset).scene != preset.scene || !isMarkedAlike) &&
               !items.isEmpty()) {
        emit dataChanged(index(0, 0), index(int(items.size()) - 1, Padlock));
    }
}

QVariant SceneModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const ItemRef ref = itemAt(index);
    if (index.column() >= Eye)
        return switchData(ref, Column(index.column()), role);
    if (role == Qt::ForegroundRole && m_hidden.contains(ref))
        return QGuiApplication::palette().placeholderText();
    const ListLook look = m_preset.type->sceneEditor->look(ref.list);
    if (role == Qt::DecorationRole && index.column() == Name)
        return listIcon(look);
    if (role != Qt::DisplayRole)
        return {};
    if (index.column() == Name)
        return itemTitle(m_preset, ref);
    const QString& kindField = listOf(*m_preset.type, ref.list).kindField;
    return kindField.isEmpty() ? look.itemLabel
                               : look.itemLabel + ", " + toText(ref.in(m_preset.scene)[kindField]);
}

QVariant SceneModel::switchData(const ItemRef& ref, Column column, int role) const
{
    const bool isEye = column == Eye;
    const bool isOn = (isEye ? m_hidden : m_locked).contains(ref);
    const QString state = isEye ? (isOn ? "hidden" : "shown") : (isOn ? "locked" : "unlocked");
    if (role == Qt::DecorationRole) // faint unless it is the exception
        return isOn ? themedIcon("item-" + state) : faintIcon("item-" + state);
    if (role == Qt::AccessibleTextRole)
        return state;
    if (role != Qt::ToolTipRole)
        return {};
    if (isEye)
        return isOn ? "Hidden, though it still takes part. Click to show it." : "Click to hide it.";
    return isOn ? "Locked. Click to unlock it." : "Click to lock it against picking and changes.";
}

QIcon listIcon(const ListLook& look)
{
    QPixmap dot(32, 32);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(look.color.hex));
    painter.drawEllipse(6, 6, 20, 20);
    painter.end();
    return dot;
}

} // namespace meniscus::ui
