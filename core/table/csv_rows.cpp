#include "core/table/csv_rows.h"

#include "core/error.h"
#include "core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace meniscus {

qsizetype CsvRow::usedWidth() const
{
    return std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&QString::isEmpty)).base() -
           cells.begin();
}

bool CsvRows::next(CsvRow& row)
{
    while (!m_rest.isEmpty()) {
        row.cells.clear();
        row.line = m_line++;
        for (bool goesOn = true; goesOn; m_rest = m_rest.mid(1)) {
            if (QString cell = takeCell(); row.cells.size() <= m_maxColumns)
                row.cells.append(std::move(cell));
            goesOn = !m_rest.isEmpty() && m_rest.front() != u'\n';
        }
        if (row.usedWidth() > 0)
            return true;
    }
    return false;
}

/// A quote that is never closed stays in its cell, which is then no number.
QString CsvRows::takeCell()
{
    static const QRegularExpression quoted(R"re(\A"((?:[^"]++|"")*+)")re");
    while (m_rest.startsWith(u' ') || (m_rest.startsWith(u'\t') && m_separator != u'\t'))
        m_rest.slice(1);
    QString cell;
    if (m_rest.startsWith(u'"')) {
        const auto match = quoted.matchView(m_rest, 0, QRegularExpression::NormalMatch,
                                            QRegularExpression::DontCheckSubjectStringMatchOption);
        cell = match.captured(1).replace(R"("")", R"(")");
        m_rest.slice(match.capturedLength());
        m_line += int(cell.count('\n'));
    }
    const auto* end = std::ranges::find_if(m_rest, [this](QChar c) {
        return c == u'\n' || c == m_separator || (c == u'\t' && m_separator == u' ');
    });
    cell.append(m_rest.begin(), end - m_rest.begin());
    m_rest = {end, m_rest.end()};
    return std::move(cell).trimmed();
}

QString csvText(const QByteArray& bytes)
{
    QString text = textOf(bytes);
    if (text.contains(QChar::Null))
        throw badInput("is not text. If it is a workbook, save its sheet as CSV.");
    return text.replace("\r\n", "\n").replace('\r', '\n').replace(u'−', '-');
}

std::optional<double> csvNumber(QString cell, char decimalMark)
{
    // U+FFFD is what becomes of Latin-1's no-break space.
    static const QRegularExpression grouped(
        R"(\A[-+]?[1-9]\d{0,2}(?:([,' \x{a0}\x{202f}\x{fffd}])\d{3})+(?:\.\d*)?(?:[eE][-+]?\d+)?\z)");
    if (decimalMark == ',')
        for (QChar& letter : cell)
            letter = letter == u',' ? u'.' : letter == u'.' ? u',' : letter;
    bool isNumber = false;
    double number = cell.toDouble(&isNumber);
    if (!isNumber)
        if (const auto match = grouped.match(cell); match.hasMatch())
            number = cell.remove(match.captured(1)).toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool isCsvGap(const QString& cell)
{
    static const QStringList words{"", "-", "--", "nan", "na", "n/a", "#n/a", "null", "none"};
    return words.contains(cell, Qt::CaseInsensitive);
}

} // namespace meniscus
