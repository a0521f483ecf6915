#include "ui/profiler/pass_table.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QTableView>

#include <array>

namespace meniscus::ui {
namespace {

constexpr std::array kHeadings{"Pass",      "Timed on",  "Mean (ms)", "Median (ms)",
                               "95th (ms)", "99th (ms)", "Max (ms)",  "Share"};
constexpr int kTextColumns = 2;
constexpr int kLastColumn = kHeadings.size() - 1;
constexpr int kSortRole = Qt::UserRole;

int alignmentOf(int column)
{
    return (Qt::AlignVCenter | (column < kTextColumns ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

void PassTable::setRows(std::vector<CostSummary> rows)
{
    if (rows.size() != m_rows.size()) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else if (!rows.empty()) {
        m_rows = std::move(rows);
        emit dataChanged(index(0, 0), index(int(m_rows.size()) - 1, kLastColumn));
    }
}

QTableView* PassTable::createView()
{
    auto* view = new QTableView;
    auto* sorted = new QSortFilterProxyModel(view);
    sorted->setSourceModel(this);
    sorted->setSortRole(kSortRole);
    view->setModel(sorted);
    view->setAccessibleName("Costs of the passes");
    view->setFrameShape(QFrame::NoFrame);
    view->setShowGrid(false);
    view->setIconSize({10, 10});
    view->setAlternatingRowColors(true);
    view->setTabKeyNavigation(false);
    view->setWordWrap(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(0);
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 2);
    QHeaderView* header = view->horizontalHeader();
    header->setSectionResizeMode(QHeaderView::Stretch);
    header->setMinimumSectionSize(view->fontMetrics().horizontalAdvance("Median (ms)") + 18);
    header->setHighlightSections(false);
    view->setSortingEnabled(true);
    view->sortByColumn(kTextColumns, Qt::DescendingOrder);
    return view;
}

int PassTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int PassTable::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(kHeadings.size());
}

QVariant PassTable::data(const QModelIndex& index, int role) const
{
    const int column = index.column();
    if (index.isValid() && role == Qt::TextAlignmentRole)
        return alignmentOf(column);
    if (index.isValid() && role == Qt::DecorationRole && column == 0)
        return m_colors.value(m_rows[index.row()].pass.name, Qt::transparent);
    if (!index.isValid() || (role != Qt::DisplayRole && role != kSortRole))
        return {};
    const CostSummary& row = m_rows[index.row()];
    if (column == 0)
        return row.pass.name;
    if (column == 1)
        return index.row() == 0 ? "wall clock" : row.pass.processor == Processor::Gpu ? "GPU" : "CPU";
    const double figure =
        std::array{row.mean, row.median, row.p95, row.p99, row.max, row.share}[column - kTextColumns];
    if (role == kSortRole)
        return figure;
    return column == kLastColumn ? QString::number(figure * 100, 'f', 1) + '%'
                                 : QString::number(figure, 'f', 2);
}

QVariant PassTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section > kLastColumn)
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    return role == Qt::DisplayRole ? kHeadings[section] : QVariant();
}

} // namespace meniscus::ui
