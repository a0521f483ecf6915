// Lists the exported states whose files are whole: in exports.csv, and in ParaView's collections.
#pragma once

#include "core/export/export_kinds.h"

#include <QDir>

#include <map>

namespace meniscus {

struct ExportedState
{
    qint64 number = 0;
    qint64 steps = 0;
    double seconds = 0;
};

/// The rows of the folder's exports.csv, as far as they make sense. None if there is no such file.
std::vector<ExportedState> readExportedStates(const QString& folder);

/// Each list is valid at any time, and an entry costs the same however many came before it.
class ExportIndex
{
public:
    /// Replaces the table, and the collections of `kinds`, with those of the `earlier` states.
    ExportIndex(const QString& folder, const std::vector<const ExportKind*>& kinds,
                const std::vector<ExportedState>& earlier);

    void addState(const ExportedState& state);
    void addFile(const ExportKind& kind, const ExportedState& state);

private:
    /// A text that grows in place, ahead of its ending.
    class List
    {
    public:
        List(const QString& path, const QByteArray& start, QByteArray ending);
        void add(const QByteArray& entry);

    private:
        QFile m_file;
        QByteArray m_ending;
    };

    List m_table;
    std::map<const ExportKind*, List> m_collections;
};

} // namespace meniscus
