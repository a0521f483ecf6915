// The statistics of each pass, as a table.
#pragma once

#include "core/profile/statistics.h"

#include <QAbstractTableModel>
#include <QColor>

class QTableView;

namespace meniscus::ui {

class PassTable : public QAbstractTableModel
{
public:
    /// Rows that stay keep their place, so a refresh moves neither the selection nor the scroll bar.
    void setRows(std::vector<CostSummary> rows);
    /// Those of the timeline, by the pass's name, so that the table can stand in for its legend.
    void setColors(QMap<QString, QColor> colors) { m_colors = std::move(colors); }

    /// A slim view that sorts by any column.
    QTableView* createView();

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<CostSummary> m_rows;
    QMap<QString, QColor> m_colors;
};

} // namespace meniscus::ui
