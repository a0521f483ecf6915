#include "ui/study/case_table.h"

#include <QHeaderView>

namespace meniscus::ui {

CaseTable::CaseTable()
{
    m_sorter->setParent(this);
    m_model->setParent(this);
    m_sorter->setSourceModel(m_model);
    setModel(m_sorter);
    setAccessibleName("Cases");
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setTabKeyNavigation(false);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setSortingEnabled(true);
    sortByColumn(0, Qt::AscendingOrder);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    setIconSize(CasePictures::kSize.scaled(100, fontMetrics().height() + 8, Qt::KeepAspectRatio));
    verticalHeader()->setDefaultSectionSize(iconSize().height() + 2);
}

void CaseTable::setTable(const StudyTable& table)
{
    const bool isSame = table.folder == m_model->table().folder;
    const std::vector<size_t> selected = isSame ? selectedCases() : std::vector<size_t>();
    m_model->setTable(table);
    if (!selectionModel()->hasSelection()) { // new columns reset the model
        QItemSelection rows;
        for (const size_t row : selected)
            if (const QModelIndex index = m_sorter->mapFromSource(m_model->index(int(row), 0));
                index.isValid())
                rows.select(index, index);
        selectionModel()->select(rows, QItemSelectionModel::Select | QItemSelectionModel::Rows);
    }
    fitColumns(isSame);
}

std::vector<size_t> CaseTable::selectedCases() const
{
    std::vector<size_t> cases;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        cases.push_back(m_sorter->mapToSource(index).row());
    std::ranges::sort(cases);
    return cases;
}

void CaseTable::fitColumns(bool onlyWiden)
{
    const QHeaderView& header = *horizontalHeader();
    for (int column = 0; column < header.count(); ++column) {
        // The pictures come later, so room is left for them.
        const bool awaitsPictures = column == 0 && !onlyWiden;
        const int wanted =
            std::max(header.sectionSizeHint(column),
                     sizeHintForColumn(column) + (awaitsPictures ? iconSize().width() : 0) + 6);
        setColumnWidth(column, std::max(std::min(wanted, 16 * fontMetrics().height()),
                                        onlyWiden ? header.sectionSize(column) : 0));
    }
}

} // namespace meniscus::ui
