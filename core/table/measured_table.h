// A table of measurements, read from a CSV file as spreadsheets and instruments save it.
#pragma once

#include <QStringList>

#include <vector>

namespace meniscus {

struct MeasuredTable
{
    static constexpr qint64 kMaxBytes = 50'000'000;
    static constexpr qint64 kMaxCells = 20'000'000;

    struct Column
    {
        QString name;
        QString unit;
        std::vector<double> values{}; ///< one for each row; NaN is a gap
        bool isNamed = true;          ///< by the file, and not by its number
    };

    std::vector<Column> columns; ///< those that hold numbers: two or more
    QString reading;             ///< how the file was understood
    QStringList doubts;          ///< what was left out or had to be guessed
    std::vector<int> lines{};    ///< of the file, for each row
    int headerLine = 0;          ///< 0 if there is none
};

/// These throw where the numbers could be read in more than one way, naming the line.
MeasuredTable parseMeasuredTable(const QByteArray& bytes);
MeasuredTable readMeasuredTable(const QString& path);

} // namespace meniscus
