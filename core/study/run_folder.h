// The folder that a run writes into, held against other programs for as long as the run lasts.
#pragma once

#include "core/model/preset.h"
#include "core/study/run_record.h"

#include <QDir>
#include <QLockFile>

namespace meniscus {

class RunFolder
{
public:
    static constexpr auto kPreset = "preset.json";
    static constexpr auto kRecord = "run.json";
    static constexpr auto kMetrics = "metrics.csv";
    static constexpr auto kProfile = "profile.csv";
    static constexpr auto kProfileChart = "profile.svg";
    static constexpr auto kFinalPicture = "final.png";

    enum class EarlierRun { Refuse, Replace, Continue };

    /// Throws what the constructor would, as far as that can be told without touching the disk.
    static void check(const QString& path, const Preset& preset, EarlierRun earlier);

    /// Makes a folder that did not exist: `stem`, or else `stem-2` and so on. Returns its path.
    static QString makeNew(const QString& stem);

    /// Makes the folder, and writes the preset into it with a copy of each file that it names. Of what was
    /// there, it removes only an earlier run's files, and none if that run is to continue.
    RunFolder(const QString& path, const Preset& preset, EarlierRun earlier);

    QString path() const { return m_folder.path(); }
    QString filePath(const QString& name) const { return m_folder.filePath(name); }

    /// The names of the files that the run has written so far.
    QStringList files() const;

    void write(const RunRecord& record) const;

private:
    void lock();
    QStringList earlierCopies() const;
    void removeEarlierRun(const QStringList& stillNeeded);
    QString copyIn(const QString& source);
    bool holds(const QString& path) const;

    QDir m_folder;
    QLockFile m_lock;
    QStringList m_copies;
};

} // namespace meniscus
