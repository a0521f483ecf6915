// A scene's items as a table of their names, kinds, eyes and padlocks, list after list.
#pragma once

#include "core/model/scene_editor.h"

#include <QAbstractTableModel>

namespace meniscus::ui {

class SceneSelection;

class SceneModel : public QAbstractTableModel
{
public:
    enum Column { Name, Kind, Eye, Padlock, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void follow(const SceneSelection& selection);
    ItemRef itemAt(const QModelIndex& index) const { return m_items.value(index.row()); }
    QModelIndex indexOf(const ItemRef& ref) const { return index(int(m_items.indexOf(ref)), 0); }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : int(m_items.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QVariant switchData(const ItemRef& ref, Column column, int role) const;

    Preset m_preset;
    QList<ItemRef> m_items;
    QList<ItemRef> m_hidden;
    QList<ItemRef> m_locked;
};

/// A dot in the colour that the viewport gives a list's items.
QIcon listIcon(const ListLook& look);

} // namespace meniscus::ui
