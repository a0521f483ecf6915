// A table of numbers that is written as it grows, and reads the same in every locale.
#pragma once

#include <QFile>
#include <QStringList>

#include <span>

namespace meniscus {

/// Quoted if it needs to be, as RFC 4180 has it.
QString csvField(QString text);

/// The file holds whole rows only, so it can be read during a run and after a crash or a full disk.
class CsvWriter
{
public:
    /// Replaces the file, and writes its header.
    CsvWriter(const QString& path, const QStringList& columns);

    /// Each number gets the digits that it needs to be read back exactly.
    void addRow(std::span<const double> numbers);

private:
    void addLine(const QStringList& fields);

    QFile m_file;
};

} // namespace meniscus
