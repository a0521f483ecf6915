// A study's cases for a table view.
#pragma once

#include "ui/study/case_pictures.h"

#include <QSortFilterProxyModel>

namespace meniscus::ui {

/// The columns are the run, its status, the knobs, the probes and then all other results.
class CaseModel : public QAbstractTableModel
{
public:
    static constexpr int kWholeTextRole = Qt::UserRole;
    /// Of the run's column: what tells the case from the others.
    static constexpr int kKnobsRole = Qt::UserRole + 1;

    CaseModel();

    const StudyTable& table() const { return m_table; }
    /// It resets only if the cases or the columns are other ones.
    void setTable(StudyTable table);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    enum { RunColumn, StatusColumn, FirstCellColumn };

    QVariant runData(const StudyCase& row, int role) const;

    mutable CasePictures m_pictures;
    StudyTable m_table;
    std::vector<size_t> m_order; ///< of the table's columns
};

/// Sorts numbers and lists of numbers by value, before words. Gaps come last in both directions.
class CaseSorter : public QSortFilterProxyModel
{
protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;
};

} // namespace meniscus::ui
