#include "core/run/checkpoint.h"

#include "core/error.h"
#include "core/files.h"
#include "core/model/state_stream.h"

#include <QCryptographicHash>
#include <QRegularExpression>

// A file is the signature, the format, the fields, the simulation's state, and a SHA-1 of all that. Every
// format keeps the first two and the last, so that a newer file can be told from a damaged one.

namespace meniscus {
namespace {

constexpr QByteArrayView kSignature = "Meniscus checkpoint\n";
constexpr auto kChecksum = QCryptographicHash::Sha1;
constexpr qsizetype kCheckpointsKept = 2;
/// Enough for the longest run, so that names sort as their steps do.
constexpr int kStepDigits = 13;

QByteArray headerOf(const Checkpoint& checkpoint)
{
    QByteArray header = kSignature.toByteArray();
    StateStream stream(&header);
    const RunTables::Marks& tables = checkpoint.tables;
    stream << kCheckpointFormat << checkpoint.steps << checkpoint.wallSeconds << checkpoint.gpuBytes
           << checkpoint.madeBy << checkpoint.warnings << tables.metrics.bytes << tables.metrics.lastLine
           << tables.profile.bytes << tables.profile.lastLine << quint32(tables.passes.size());
    for (const Pass& pass : tables.passes)
        stream << pass.name << (pass.processor == Processor::Gpu);
    stream << tables.metrics.digest << tables.profile.digest << checkpoint.physics;
    return header;
}

void readFields(QDataStream& stream, quint32 format, Checkpoint& checkpoint)
{
    RunTables::Marks& tables = checkpoint.tables;
    stream >> checkpoint.steps >> checkpoint.wallSeconds >> checkpoint.gpuBytes >> checkpoint.madeBy;
    readEach(stream, [&] { stream >> checkpoint.warnings.emplaceBack(); });
    stream >> tables.metrics.bytes >> tables.metrics.lastLine >> tables.profile.bytes >>
        tables.profile.lastLine;
    readEach(stream, [&] {
        QString name;
        bool onGpu = false;
        stream >> name >> onGpu;
        tables.passes.push_back({name, onGpu ? Processor::Gpu : Processor::Cpu});
    });
    if (format < 2)
        return;
    stream >> tables.metrics.digest >> tables.profile.digest;
    readEach(stream, [&] {
        QString key;
        stream >> key;
        stream >> checkpoint.physics[key];
    });
}

void removeCheckpoint(const QString& path)
{
    if (QFile file(path); !file.remove())
        failToWrite(path, file.errorString());
}

} // namespace

void writeCheckpoint(const Checkpoint& checkpoint, const QString& path)
{
    const QByteArray header = headerOf(checkpoint);
    QCryptographicHash checksum(kChecksum);
    checksum.addData(header);
    checksum.addData(checkpoint.state);

    NewFile file(path);
    for (const QByteArray& part : {header, checkpoint.state, checksum.result()})
        file.add(part);
    file.commit();
}

std::optional<Checkpoint> parseCheckpoint(QByteArray bytes)
{
    const qsizetype checked = bytes.size() - QCryptographicHash::hashLength(kChecksum);
    if (checked < kSignature.size() || !bytes.startsWith(kSignature) ||
        QCryptographicHash::hash(QByteArrayView(bytes).first(checked), kChecksum) != bytes.sliced(checked))
        return {};
    bytes.truncate(checked);

    Checkpoint checkpoint;
    qint64 stateStart = 0;
    {
        StateStream stream(bytes);
        stream.skipRawData(kSignature.size());
        quint32 format = 0;
        stream >> format;
        if (format > kCheckpointFormat)
            throw badInput(QString("has format %1, and this version reads up to %2. Resume with the newer "
                                   "Meniscus that wrote it.")
                               .arg(format)
                               .arg(kCheckpointFormat));
        readFields(stream, format, checkpoint);
        if (!expect(stream, format > 0 && checkpoint.steps >= 0 && checkpoint.wallSeconds >= 0 &&
                                isPlausible(checkpoint.wallSeconds)))
            return {};
        stateStart = stream.device()->pos();
    }
    // With the stream gone the bytes are not shared, so gigabytes of state stay where they are.
    checkpoint.state = std::move(bytes.remove(0, stateStart));
    return checkpoint;
}

Checkpoints::Checkpoints(const QString& runFolder) : m_folder(QDir(runFolder).filePath(kFolder)) {}

QStringList Checkpoints::paths() const
{
    const QRegularExpression ours(QString(R"(\Astep-\d{%1}\.checkpoint\z)").arg(kStepDigits));
    QStringList paths;
    for (const QString& name : m_folder.entryList(QDir::Files, QDir::Name | QDir::Reversed).filter(ours))
        paths.append(m_folder.filePath(name));
    return paths;
}

void Checkpoints::add(const Checkpoint& checkpoint) const
{
    makeFolder(m_folder.path());
    writeCheckpoint(checkpoint, pathFor(checkpoint.steps));
    for (const QString& path : paths().mid(kCheckpointsKept))
        removeCheckpoint(path);
}

void Checkpoints::removeAfter(qint64 steps) const
{
    for (const QString& path : paths())
        if (path > pathFor(steps))
            removeCheckpoint(path);
}

void Checkpoints::removeAll() const
{
    for (const QString& path : paths())
        removeCheckpoint(path);
    QDir().rmdir(m_folder.path()); // fails, as it should, if the user keeps anything there
}

QString Checkpoints::pathFor(qint64 steps) const
{
    return m_folder.filePath(QString("step-%1.checkpoint").arg(steps, kStepDigits, 10, QChar('0')));
}

} // namespace meniscus
