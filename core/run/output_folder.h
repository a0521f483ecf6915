// What the folders of runs and of sweeps share: a lock, and copies of the files that a preset names.
#pragma once

#include <QDir>
#include <QLockFile>

#include <memory>

namespace meniscus {

/// What a sweep's folder is known by.
inline constexpr auto kSweepRecord = "sweep.json";
inline constexpr qint64 kMaxSweepRecordBytes = 100'000'000;

/// Throws unless the path is free or a folder.
void requireFolderPath(const QString& path);

/// Makes the folder, and holds it against other programs while it lasts.
class FolderLock
{
public:
    explicit FolderLock(const QString& folder);
    ~FolderLock();
    Q_DISABLE_COPY_MOVE(FolderLock)

    /// Not if the folder has been moved or removed. Its path may lead to somebody else's work by now.
    bool isInPlace() const;
    void requireInPlace() const;

private:
    QString m_folder;
    std::unique_ptr<QLockFile> m_file;
    int m_opened = -1; ///< the folder, so that no other one can get its inode
};

/// The refusal to write over a file that may be the user's.
[[noreturn]] void refuseForeignFile(const QString& folder, const QString& name);

/// Whether there is anything of this name, even a link that leads nowhere.
bool isPathTaken(const QString& path);

/// `stem` for 1, and then `stem-2` and so on.
QString numberedName(const QString& stem, int number);

/// Returns the name of a file in the folder that has the source's content: the source itself, one of
/// `copies`, or a new one, which is added to those and has none of the `reserved` names.
QString copyIntoFolder(const QDir& folder, const QString& source, QStringList& copies,
                       const QStringList& reserved = {});

/// Those of a record's names that are plain files in the folder. Anyone may have edited the record.
QStringList copiesPresentIn(const QDir& folder, QStringList names);

} // namespace meniscus
