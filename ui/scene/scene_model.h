// A scene's items as a table of their names and kinds, list after list.
#pragma once

#include "core/model/scene_editor.h"

#include <QAbstractTableModel>

namespace meniscus::ui {

class SceneModel : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setPreset(const Preset& preset);
    ItemRef itemAt(const QModelIndex& index) const { return m_items.value(index.row()); }
    QModelIndex indexOf(const ItemRef& ref) const { return index(int(m_items.indexOf(ref)), 0); }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : int(m_items.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    Preset m_preset;
    QList<ItemRef> m_items;
};

/// A dot in the colour that the viewport gives a list's items.
QIcon listIcon(const ListLook& look);

} // namespace meniscus::ui
