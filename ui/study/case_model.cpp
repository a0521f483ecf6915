#include "ui/study/case_model.h"

#include "core/text.h"
#include "ui/controls.h"
#include "ui/theme.h"

#include <cmath>
#include <numeric>

namespace meniscus::ui {
namespace {

QString shownNumber(double number)
{
    const bool isLarge = std::abs(number) >= 1e4 && std::abs(number) < 1e12;
    return isLarge ? groupedNumber(number) : QString::number(number, 'g', 5);
}

QVariant statusData(const StudyCase& row, int role)
{
    const bool isPartial = !row.isFinished() && row.progress > 0;
    if (role == Qt::DisplayRole && isPartial)
        return row.status + ' ' + QString::number(int(row.progress * 100)) + '%';
    if (role == Qt::DisplayRole || role == CaseModel::kWholeTextRole)
        return row.status;
    if (role == Qt::ForegroundRole && (row.status == "failed" || !row.problem.isEmpty()))
        return problemColor();
    return role == Qt::ToolTipRole ? plainTip(row.problem) : QVariant();
}

std::tuple<bool, std::vector<double>, QString> sortKeyOf(const QString& text)
{
    std::vector<double> numbers;
    const bool isList = text.startsWith('[') && text.endsWith(']');
    for (const QString& part : isList ? text.mid(1).chopped(1).split(',') : QStringList{text}) {
        bool isNumber = false;
        numbers.push_back(part.toDouble(&isNumber));
        if (!isNumber || std::isnan(numbers.back()))
            return {true, {}, text.toCaseFolded()};
    }
    return {false, numbers, {}};
}

} // namespace

CaseModel::CaseModel()
{
    connect(&m_pictures, &CasePictures::arrived, this, [this] {
        if (rowCount() > 0)
            emit dataChanged(index(0, RunColumn), index(rowCount() - 1, RunColumn), {Qt::DecorationRole});
    });
}

void CaseModel::setTable(StudyTable table)
{
    const bool isAlike =
        table.folder == m_table.folder && table.columns == m_table.columns &&
        std::ranges::equal(table.cases, m_table.cases, {}, &StudyCase::name, &StudyCase::name);
    if (isAlike) {
        m_table = std::move(table);
        if (rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_pictures.clear();
    m_table = std::move(table);
    m_order.resize(m_table.columns.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::stable_sort(m_order, {}, [this](size_t i) {
        return std::pair(m_table.columns[i].role, !m_table.columns[i].isProbe);
    });
    endResetModel();
}

int CaseModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.cases.size());
}

int CaseModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FirstCellColumn + int(m_order.size());
}

QVariant CaseModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const StudyCase& row = m_table.cases[index.row()];
    if (index.column() == StatusColumn)
        return statusData(row, role);
    if (index.column() == RunColumn)
        return runData(row, role);
    const size_t column = m_order[index.column() - FirstCellColumn];
    const QString& text = row.cells[qsizetype(column)];
    const std::optional<double> number = row.number(column);
    switch (role) {
    case Qt::DisplayRole:
        return number ? shownNumber(*number) : text.simplified();
    case kWholeTextRole:
        return text;
    case Qt::ToolTipRole:
        return plainTip(text);
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignHCenter));
    default:
        return {};
    }
}

QVariant CaseModel::runData(const StudyCase& row, int role) const
{
    if (role == Qt::ToolTipRole)
        return plainTip(row.folder);
    if (role == Qt::DecorationRole)
        return QIcon(m_pictures.of(row));
    if (role != kKnobsRole)
        return role == Qt::DisplayRole || role == kWholeTextRole ? row.name : QVariant();
    QStringList parts;
    for (const size_t knob : m_table.columnsOf(StudyColumn::Role::Knob)) {
        const std::optional<double> number = row.number(knob);
        const QString value = number ? shownNumber(*number) : row.cells[qsizetype(knob)].simplified();
        parts.append((value + ' ' + m_table.columns[knob].unit).trimmed());
    }
    return parts.isEmpty() ? row.name : parts.join(", ");
}

QVariant CaseModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (section < FirstCellColumn)
        return role == Qt::DisplayRole ? QString(section == RunColumn ? "Run" : "Status") : QVariant();
    const StudyColumn& column = m_table.columns[m_order[section - FirstCellColumn]];
    if (role == Qt::ToolTipRole)
        return plainTip(column.key);
    return role == Qt::DisplayRole ? column.title() : QVariant();
}

bool CaseSorter::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const QString a = left.data(CaseModel::kWholeTextRole).toString();
    const QString b = right.data(CaseModel::kWholeTextRole).toString();
    if (a.isEmpty() != b.isEmpty())
        return b.isEmpty() == (sortOrder() == Qt::AscendingOrder);
    return sortKeyOf(a) < sortKeyOf(b);
}

} // namespace meniscus::ui
