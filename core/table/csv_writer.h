// A table of numbers that is written as it grows, and reads the same in every locale.
#pragma once

#include <QCryptographicHash>
#include <QFile>
#include <QStringList>

#include <span>

namespace meniscus {

/// Quoted if it needs to be, as RFC 4180 has it. Text that a spreadsheet would take for a formula gets an
/// apostrophe first, which a negative number doesn't.
QString csvField(QString text);

/// The cells as such fields, with the end of their line.
QByteArray csvLine(QStringList cells);

/// With all its digits, or empty if it is not finite.
QString numberCell(double number);

/// The file holds whole rows only, so it can be read during a run and after a crash or a full disk.
class CsvWriter
{
public:
    /// How far a file had been written.
    struct Mark
    {
        qint64 bytes = 0;
        QByteArray lastLine;
        QByteArray digest; ///< of all those bytes; a checkpoint of format 1 has none

        bool isIn(const QString& path) const;
    };

    /// Replaces the file, and writes its header.
    CsvWriter(const QString& path, const QStringList& columns);
    /// Cuts the file back to a mark that is in it, and goes on from there.
    CsvWriter(const QString& path, const Mark& mark);

    /// Waits until the rows are on the disk, so that the mark outlasts a power cut.
    Mark mark();

    /// Each number gets the digits that it needs to be read back exactly.
    void addRow(std::span<const double> numbers);

private:
    void addLine(const QByteArray& line);

    QFile m_file;
    QByteArray m_lastLine;
    QCryptographicHash m_digest{QCryptographicHash::Sha1};
};

} // namespace meniscus
