#include "core/export/export_index.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>

namespace meniscus {
namespace {

constexpr auto kCollectionStart = "<?xml version=\"1.0\"?>\n"
                                  "<VTKFile type=\"Collection\" version=\"1.0\">\n"
                                  "  <Collection>\n";
constexpr auto kCollectionEnding = "  </Collection>\n</VTKFile>\n";

QByteArray exportRow(const ExportedState& state)
{
    return QString("%1,%2,%3\n").arg(state.number).arg(state.steps).arg(exactNumber(state.seconds)).toUtf8();
}

QByteArray exportTable(const std::vector<ExportedState>& states)
{
    QByteArray text = "number,step,time_s\n";
    for (const ExportedState& state : states)
        text += exportRow(state);
    return text;
}

/// The path is relative, so the folder can be moved, and none of the user's text is in the XML.
QByteArray collectionEntry(const ExportKind& kind, const ExportedState& state)
{
    return QString("    <DataSet timestep=\"%1\" part=\"0\" file=\"%2\"/>\n")
        .arg(exactNumber(state.seconds), kind.fileName(state.number))
        .toUtf8();
}

} // namespace

std::vector<ExportedState> readExportedStates(const QString& folder)
{
    std::vector<ExportedState> states;
    QFile file(QDir(folder).filePath(kExportTable));
    if (!file.open(QIODevice::ReadOnly))
        return states;
    file.readLine();
    for (QByteArray line = file.readLine(); line.endsWith('\n'); line = file.readLine()) {
        const QList<QByteArray> fields = line.trimmed().split(',');
        const ExportedState last = states.empty() ? ExportedState{-1, -1, 0} : states.back();
        const ExportedState state{fields.value(0).toLongLong(), fields.value(1).toLongLong(),
                                  fields.value(2).toDouble()};
        if (fields.size() != 3 || state.number <= last.number || state.steps <= last.steps)
            break;
        states.push_back(state);
    }
    return states;
}

ExportIndex::ExportIndex(const QString& folder, const std::vector<const ExportKind*>& kinds,
                         const std::vector<ExportedState>& earlier)
    : m_table(QDir(folder).filePath(kExportTable), exportTable(earlier), {})
{
    const QDir top(folder);
    for (const ExportKind* kind : kinds) {
        if (!kind->collection)
            continue;
        QByteArray entries;
        for (const ExportedState& state : earlier)
            if (top.exists(kind->fileName(state.number)))
                entries += collectionEntry(*kind, state);
        m_collections.try_emplace(kind, top.filePath(kind->collection), kCollectionStart + entries,
                                  kCollectionEnding);
    }
}

void ExportIndex::addState(const ExportedState& state)
{
    m_table.add(exportRow(state));
}

void ExportIndex::addFile(const ExportKind& kind, const ExportedState& state)
{
    if (kind.collection)
        m_collections.at(&kind).add(collectionEntry(kind, state));
}

ExportIndex::List::List(const QString& path, const QByteArray& start, QByteArray ending)
    : m_file(path), m_ending(std::move(ending))
{
    if (QFileInfo(path).isSymLink())
        m_file.remove(); // writing through it would leave the folder
    writeFile(path, start + m_ending);
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        failToWrite(path, m_file.errorString());
}

void ExportIndex::List::add(const QByteArray& entry)
{
    const qint64 size = m_file.size();
    const qint64 place = size - m_ending.size();
    if (m_file.seek(place) && m_file.write(entry + m_ending) == entry.size() + m_ending.size())
        return;
    // The old ending still has its room, even on a full disk.
    const QString reason = writeFailureOf(m_file);
    if (m_file.resize(size) && m_file.seek(place))
        m_file.write(m_ending);
    failToWrite(m_file.fileName(), reason);
}

} // namespace meniscus
