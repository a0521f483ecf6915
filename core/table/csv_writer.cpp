#include "core/table/csv_writer.h"

#include "core/files.h"
#include "core/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

#include <unistd.h>

namespace meniscus {
namespace {

void addStartOf(QFile& file, qint64 bytes, QCryptographicHash& digest)
{
    constexpr qint64 kPieceBytes = 1 << 20;
    file.seek(0);
    for (qint64 left = bytes; left > 0; left -= kPieceBytes)
        digest.addData(file.read(std::min(left, kPieceBytes)));
}

} // namespace

QString csvField(QString text)
{
    static const QRegularExpression number(R"(\A-\d+(\.\d+)?(e[+-]?\d+)?\z)");
    if (!text.isEmpty() && QStringView(u"=+-@\t\r\n").contains(text.front()) &&
        !number.match(text).hasMatch())
        text.prepend('\'');
    // Spreadsheets may also split at semicolons and tabs, and trim spaces that are not in quotes.
    const bool plain = !text.startsWith(' ') && std::ranges::none_of(text, [](QChar c) {
        return QStringView(u",;\t\"\r\n").contains(c);
    });
    return plain ? text : '"' + text.replace('"', "\"\"") + '"';
}

QByteArray csvLine(QStringList cells)
{
    for (QString& cell : cells)
        cell = csvField(cell);
    return cells.join(',').toUtf8() + '\n';
}

QString numberCell(double number)
{
    return std::isfinite(number) ? exactNumber(number) : QString();
}

CsvWriter::CsvWriter(const QString& path, const QStringList& columns) : m_file(path)
{
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        failToWrite(path, m_file.errorString());
    addLine(csvLine(columns));
}

CsvWriter::CsvWriter(const QString& path, const Mark& mark) : m_file(path), m_lastLine(mark.lastLine)
{
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered) || !m_file.resize(mark.bytes) ||
        !m_file.seek(mark.bytes))
        failToWrite(path, m_file.errorString());
    addStartOf(m_file, mark.bytes, m_digest);
}

bool CsvWriter::Mark::isIn(const QString& path) const
{
    QFile file(path);
    if (lastLine.isEmpty() || bytes < lastLine.size() || !file.open(QIODevice::ReadOnly) ||
        !file.seek(bytes - lastLine.size()) || file.read(lastLine.size()) != lastLine)
        return false;
    QCryptographicHash found(QCryptographicHash::Sha1);
    addStartOf(file, bytes, found);
    return digest.isEmpty() || found.result() == digest;
}

CsvWriter::Mark CsvWriter::mark()
{
    ::fsync(m_file.handle());
    return {m_file.pos(), m_lastLine, m_digest.result()};
}

void CsvWriter::addRow(std::span<const double> numbers)
{
    QStringList fields;
    for (const double number : numbers)
        fields.append(exactNumber(number));
    addLine(fields.join(',').toUtf8() + '\n');
}

void CsvWriter::addLine(const QByteArray& line)
{
    const qint64 wholeRows = m_file.pos();
    if (m_file.write(line) == line.size()) {
        m_lastLine = line;
        m_digest.addData(line);
        return;
    }
    const QString reason = writeFailureOf(m_file);
    m_file.resize(wholeRows);
    failToWrite(m_file.fileName(), reason);
}

} // namespace meniscus
