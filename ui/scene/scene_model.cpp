#include "ui/scene/scene_model.h"

#include "ui/scene/scene_selection.h"

#include <QIcon>
#include <QPainter>

namespace meniscus::ui {

void SceneModel::setPreset(const Preset& preset)
{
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
    } else if (std::exchange(m_preset, preset).scene != preset.scene && !items.isEmpty()) {
        emit dataChanged(index(0, 0), index(int(items.size()) - 1, 1));
    }
}

QVariant SceneModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const ItemRef ref = itemAt(index);
    const ListLook look = m_preset.type->sceneEditor->look(ref.list);
    if (role == Qt::DecorationRole && index.column() == 0)
        return listIcon(look);
    if (role != Qt::DisplayRole)
        return {};
    if (index.column() == 0)
        return itemTitle(m_preset, ref);
    return look.itemLabel + ", " + toText(ref.in(m_preset.scene)[listOf(*m_preset.type, ref.list).kindField]);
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
