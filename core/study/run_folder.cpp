#include "core/study/run_folder.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/study/export_kinds.h"
#include "core/study/resumption.h"

namespace meniscus {
namespace {

constexpr auto kLockName = ".meniscus.lock";

QStringList outputNames()
{
    return QStringList{RunFolder::kPreset,  RunFolder::kRecord,       RunFolder::kMetrics,
                       RunFolder::kProfile, RunFolder::kProfileChart, RunFolder::kFinalPicture} +
           exportTopFiles();
}

/// A link counts even if it leads nowhere: writing through it would leave the folder.
bool isTaken(const QString& path)
{
    const QFileInfo entry(path);
    return entry.exists() || entry.isSymLink();
}

QString numbered(const QString& stem, int number)
{
    return number == 1 ? stem : stem + '-' + QString::number(number);
}

Error cannotUse(const QString& folder)
{
    return badInput(folder + ": this folder can't be made or written to. Check its permissions, or choose "
                             "another with --out.");
}

} // namespace

void RunFolder::check(const QString& path, const Preset& preset, EarlierRun earlier)
{
    if (path.isEmpty())
        throw badInput("--out: is empty. Name a folder for the run's files.");
    if (isTaken(path) && !QFileInfo(path).isDir())
        throw badInput(path + ": is not a folder. Choose another with --out.");
    QStringList names = outputNames() + exportedFiles(path);
    if (!Checkpoints(path).paths().isEmpty())
        names.append(Checkpoints::kFolder);
    for (const QString& name : names)
        if (earlier == EarlierRun::Refuse && isTaken(QDir(path).filePath(name)))
            throw badInput(QString("%1: holds %2 from an earlier run. Add --resume to go on with that run or "
                                   "--force to replace it, or choose another folder with --out.")
                               .arg(path, name));
    requireNamedFiles(preset);
    if (earlier == EarlierRun::Continue)
        requireSamePhysics(path, preset);
}

QString RunFolder::makeNew(const QString& stem)
{
    for (int number = 1;; ++number) {
        QString path = numbered(stem, number);
        if (QDir().mkdir(path))
            return path;
        if (!isTaken(path))
            throw runFailed(QFileInfo(path).absoluteFilePath() +
                            ": this folder can't be made. Start Meniscus in a folder that you can write to.");
    }
}

RunFolder::RunFolder(const QString& path, const Preset& preset, EarlierRun earlier)
    : m_folder(path), m_lock(m_folder.filePath(kLockName))
{
    check(path, preset, EarlierRun::Replace);
    lock();
    check(path, preset, earlier); // only under the lock is the answer sure to stay true
    const QStringList sources = namedFiles(preset);
    if (earlier == EarlierRun::Continue)
        m_copies = earlierCopies();
    else
        removeEarlierRun(sources);

    QMap<QString, QString> copies;
    for (const QString& source : sources)
        copies[source] = m_folder.absoluteFilePath(copyIn(source));
    Preset selfContained = preset;
    visitFiles(selfContained, [&](QString& file) { file = copies[file]; });
    savePreset(selfContained, filePath(kPreset));
}

QStringList RunFolder::files() const
{
    QStringList names = outputNames() + m_copies;
    names.removeIf([this](const QString& name) { return !QFileInfo(filePath(name)).isFile(); });
    const QStringList exported = exportedFiles(m_folder.path());
    for (const ExportKind* kind : exportKinds())
        if (!exported.filter(QString(kind->name) + '/').isEmpty())
            names.append(QString(kind->name) + '/');
    if (!Checkpoints(path()).paths().isEmpty())
        names.append(QString(Checkpoints::kFolder) + '/');
    return names;
}

void RunFolder::write(const RunRecord& record) const
{
    const QByteArray json = formatRunRecord(record, m_copies);
    try {
        writeFile(filePath(kRecord), json);
    } catch (const Error&) {
        // A full disk has no room for a second file, but the block that the old one holds will take the news.
        QFile file(filePath(kRecord));
        if (!file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly | QIODevice::Unbuffered) ||
            file.write(json) != json.size() || !file.resize(json.size()))
            throw;
    }
}

void RunFolder::lock()
{
    if (!QDir().mkpath(m_folder.path()))
        throw cannotUse(m_folder.path());
    // QLockFile takes over from a program that was killed, and never from one that still has the file open.
    if (m_lock.tryLock())
        return;
    if (m_lock.error() == QLockFile::LockFailedError)
        throw badInput(m_folder.path() +
                       ": another Meniscus is writing there. Wait for it, or choose another "
                       "folder with --out.");
    if (QFileInfo(m_folder.path()).isWritable())
        failToWrite(m_folder.path(), "it takes no new file");
    throw cannotUse(m_folder.path());
}

QStringList RunFolder::earlierCopies() const
{
    QFile record(filePath(kRecord));
    if (!record.open(QIODevice::ReadOnly))
        return {};
    QStringList copies = copiesInRunRecord(record.read(kMaxRecordBytes));
    // The record is only a file, which anyone may have edited.
    copies.removeIf([this](const QString& copy) {
        const QFileInfo file(filePath(copy));
        return file.fileName() != copy || !file.isFile();
    });
    return copies;
}

void RunFolder::removeEarlierRun(const QStringList& stillNeeded)
{
    QStringList names = outputNames();
    for (const QString& copy : earlierCopies()) {
        const QFileInfo file(filePath(copy));
        const auto isThisFile = [&](const QString& source) { return QFileInfo(source) == file; };
        (std::ranges::any_of(stillNeeded, isThisFile) ? m_copies : names).append(copy);
    }
    for (const QString& name : names + exportedFiles(m_folder.path())) {
        const QFileInfo file(filePath(name));
        for (const QString& source : stillNeeded)
            if (file.exists() && QFileInfo(source) == file)
                throw badInput(source + ": the preset names this file, and the run would replace it. Choose "
                                        "another folder with --out.");
    }
    Checkpoints(path()).removeAll(); // first, so that none outlives the preset that it is of
    removeExports(m_folder.path());
    for (const QString& name : names)
        if (QFile file(filePath(name)); isTaken(file.fileName()) && !file.remove())
            throw badInput(QString("%1: can't be removed (%2). Remove it yourself, or choose another folder.")
                               .arg(file.fileName(), file.errorString()));
}

/// Returns the file's name in the folder.
QString RunFolder::copyIn(const QString& source)
{
    const QFileInfo original(source);
    if (holds(source))
        return original.fileName();
    for (const QString& copy : m_copies)
        if (QFileInfo(filePath(copy)).size() == original.size() &&
            QFileInfo(copy).suffix() == original.suffix() &&
            digestOfFile(filePath(copy)) == digestOfFile(source))
            return copy;

    const QString suffix = original.fileName().sliced(original.completeBaseName().size());
    QString name = original.fileName();
    for (int number = 2; outputNames().contains(name) || isTaken(filePath(name)); ++number)
        name = numbered(original.completeBaseName(), number) + suffix;

    QFile file(source);
    if (!file.copy(filePath(name)))
        failToWrite(filePath(name), file.errorString());
    // The copy of a built-in file would be read-only.
    QFile::setPermissions(filePath(name), file.permissions() | QFile::WriteOwner);
    m_copies.append(name);
    return name;
}

bool RunFolder::holds(const QString& path) const
{
    return QFileInfo(path).dir().canonicalPath() == m_folder.canonicalPath();
}

} // namespace meniscus
