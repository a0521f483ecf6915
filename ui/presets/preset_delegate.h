// Paints a PresetModel: headings, and presets as a thumbnail beside a name and a description.
#pragma once

#include <QStyledItemDelegate>

namespace meniscus::ui {

class PresetDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace meniscus::ui
