#include "core/run/output_folder.h"

#include "core/error.h"
#include "core/files.h"

#include <QStorageInfo>

#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace meniscus {
namespace {

/// Never unlocks it: that goes by the path, where another program's lock may lie by now.
void abandon(std::unique_ptr<QLockFile> lock)
{
    static auto& abandoned = *new std::vector<std::unique_ptr<QLockFile>>;
    abandoned.push_back(std::move(lock));
}

} // namespace

void requireFolderPath(const QString& path)
{
    if (path.isEmpty())
        throw badInput("--out: is empty. Name a folder to write into.");
    if (isPathTaken(path) && !QFileInfo(path).isDir())
        throw badInput(path + ": is not a folder. Choose another with --out.");
}

FolderLock::FolderLock(const QString& folder)
    : m_folder(folder), m_file(std::make_unique<QLockFile>(QDir(folder).filePath(".meniscus.lock")))
{
    // It takes over from a program that was killed, where flock shows that none has the file open.
    if (QDir().mkpath(folder) && m_file->tryLock()) {
        m_opened = open(QFile::encodeName(folder).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        return;
    }
    const QString reason = qt_error_string(errno);
    if (m_file->error() == QLockFile::LockFailedError)
        throw badInput(QString("%1: another Meniscus is writing there. Wait for it, or choose another folder "
                               "with --out. If that one was killed, delete %2.")
                           .arg(folder, m_file->fileName()));
    if (QFileInfo(folder).isWritable())
        failToWrite(m_file->fileName(),
                    QStorageInfo(folder).bytesAvailable() == 0 ? qt_error_string(ENOSPC) : reason);
    throw badInput(folder + ": this folder can't be made or written to. Check its permissions, or choose "
                            "another with --out.");
}

FolderLock::~FolderLock()
{
    if (!isInPlace())
        abandon(std::move(m_file));
    close(m_opened);
}

void FolderLock::requireInPlace() const
{
    if (!isInPlace())
        throw runFailed(m_folder + ": was moved or removed while Meniscus was writing there, so it has "
                                   "stopped. Go on with --resume, and the folder's new path in --out.");
}

bool FolderLock::isInPlace() const
{
    struct stat held{}, named{};
    return fstat(m_opened, &held) != 0 || (stat(QFile::encodeName(m_folder).constData(), &named) == 0 &&
                                           named.st_dev == held.st_dev && named.st_ino == held.st_ino);
}

void refuseForeignFile(const QString& folder, const QString& name)
{
    throw badInput(QString("%1: holds %2, which Meniscus has no record of writing, so not even --force "
                           "replaces it. Move it away, or choose another folder with --out.")
                       .arg(folder, name));
}

bool isPathTaken(const QString& path)
{
    const QFileInfo entry(path);
    return entry.exists() || entry.isSymLink();
}

QString numberedName(const QString& stem, int number)
{
    return number == 1 ? stem : stem + '-' + QString::number(number);
}

QString copyIntoFolder(const QDir& folder, const QString& source, QStringList& copies,
                       const QStringList& reserved)
{
    const QFileInfo original(source);
    if (original.dir().canonicalPath() == folder.canonicalPath())
        return original.fileName();
    for (const QString& copy : std::as_const(copies))
        if (const QFileInfo file(folder, copy); file.size() == original.size() &&
                                                file.suffix() == original.suffix() &&
                                                digestOfFile(file.filePath()) == digestOfFile(source))
            return copy;

    const QString suffix = original.fileName().sliced(original.completeBaseName().size());
    QString name = original.fileName();
    for (int number = 2; reserved.contains(name) || isPathTaken(folder.filePath(name)); ++number)
        name = numberedName(original.completeBaseName(), number) + suffix;
    copyFile(source, folder.filePath(name));
    copies.append(name);
    return name;
}

QStringList copiesPresentIn(const QDir& folder, QStringList names)
{
    names.removeIf([&](const QString& name) {
        const QFileInfo file(folder, name);
        return file.fileName() != name || !file.isFile();
    });
    return names;
}

} // namespace meniscus
