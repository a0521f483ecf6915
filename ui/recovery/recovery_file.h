// What one workbench leaves on the disk in case it dies. A lock keeps every other workbench away from it.
#pragma once

#include "core/lab/documents.h"
#include "core/model/simulation_type.h"

#include <QDateTime>
#include <QLockFile>

namespace meniscus::ui {

struct RecoveryRecord
{
    QList<Document> unsaved; ///< with the one that was shown last
    QString running;         ///< the digest of the preset that was open; empty after an orderly end

    bool operator==(const RecoveryRecord&) const = default;
};

class RecoveryFile
{
public:
    /// It need not exist.
    explicit RecoveryFile(const QString& path);

    /// A path that no other workbench has.
    static QString freshPath();
    /// Locks the files of the workbenches that are gone, and returns them from the newest.
    static std::vector<std::unique_ptr<RecoveryFile>> takeOrphans();

    const QString& path() const { return m_path; }
    QDateTime time() const;

    /// These two throw. Writing an empty record removes the file.
    RecoveryRecord read(const SimulationTypes& types) const;
    void write(const RecoveryRecord& record);

private:
    QString m_path;
    QLockFile m_lock;
};

} // namespace meniscus::ui
