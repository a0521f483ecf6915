// A study's cases in a table that sorts.
#pragma once

#include "ui/study/case_model.h"

#include <QTableView>

namespace meniscus::ui {

class CaseTable : public QTableView
{
public:
    CaseTable();

    const StudyTable& table() const { return m_model->table(); }
    /// A newer state of the same study keeps the selection.
    void setTable(const StudyTable& table);
    /// Their places in table(), rising.
    std::vector<size_t> selectedCases() const;

private:
    void fitColumns(bool onlyWiden);

    CaseModel* m_model = new CaseModel;
    CaseSorter* m_sorter = new CaseSorter;
};

} // namespace meniscus::ui
