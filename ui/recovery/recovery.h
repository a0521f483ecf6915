// Keeps the Lab's unsaved work on the disk, and offers back what a workbench that died has left there.
#pragma once

#include "ui/recovery/recovery_file.h"

#include <QTimer>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// What it restores is held, and so is a preset that was open when a workbench died: either may be the cause.
class Recovery : public QObject
{
public:
    /// Make it before the Lab has a device. It plays the Lab, unless there is a reason to wait.
    explicit Recovery(Lab& lab);

    /// Asks about the work that was left, and says why the Lab waits. Call it once the window is up.
    void offer(QWidget& window);

    /// The user has closed the window, and has been asked about unsaved work.
    void forget();
    /// The program has been told to end, and nobody has been asked.
    void keepForNextStart();

private:
    struct Orphan
    {
        std::unique_ptr<RecoveryFile> file;
        RecoveryRecord record;
    };

    void readOrphans();
    void restore(const Orphan& orphan);
    QList<Document> unsavedWork() const;
    bool keep(const RecoveryRecord& record);
    bool keepPresent();

    Lab& m_lab;
    RecoveryFile m_own{RecoveryFile::freshPath()};
    RecoveryRecord m_kept;
    QTimer m_delay;
    bool m_hasWarned = false;
    bool m_startIsSuspect = false;
    std::vector<Orphan> m_orphans; ///< those with work in them
    QStringList m_unreadable;
};

} // namespace meniscus::ui
