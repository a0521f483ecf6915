// The folder that a run writes into, held against other programs for as long as the run lasts.
#pragma once

#include "core/run/output_folder.h"
#include "core/run/run_physics.h"
#include "core/run/run_record.h"

namespace meniscus {

struct RunAnalysis;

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
    static void check(const QString& path, const Preset& preset, EarlierRun earlier,
                      const ExportOptions& exports);

    /// What a run of ours has in the folder. Nothing if there is none.
    static std::optional<RunContents> contentsOf(const QString& path);

    /// Whether these options ask for a video that the folder's run lacks, or for other files that it never
    /// wrote.
    static bool lacks(const QString& path, const ExportOptions& exports);

    /// Whether the folder's run has written its statistics, from this time on.
    static bool hasStatistics(const QString& path, double from);

    /// Gives the folder's finished run these statistics, in place of those that it has.
    static void replaceStatistics(const QString& path, const RunAnalysis& analysis, double from);

    /// Removes the files of the folder's run, if it has one, and no others.
    static void clear(const QString& path);

    /// Makes a folder that did not exist: `stem`, or else `stem-2` and so on. Returns its path.
    static QString makeNew(const QString& stem);

    /// Makes the folder and holds it, but changes nothing in it yet. The statistics are to start at `from`.
    RunFolder(const QString& path, Preset preset, EarlierRun earlier, const ExportOptions& exports,
              double from = 0);

    /// Writes the preset, with a copy of each file that it names. Of what was there, it removes only what an
    /// earlier run recorded as its own. If that run is to continue, those are only its statistics, and its
    /// picture unless it had ended after just these `steps`.
    void start(qint64 steps);

    const RunPhysics& physics() const { return m_physics; }
    QString path() const { return m_folder.path(); }
    QString filePath(const QString& name) const { return m_folder.filePath(name); }

    /// Throws if path() no longer leads to this run's folder.
    void requireInPlace() const { m_lock->requireInPlace(); }

    /// The names of the files that the run has written so far.
    QStringList files() const;

    void write(RunRecord record) const;

private:
    QDir m_folder;
    Preset m_preset;
    EarlierRun m_earlier;
    RunPhysics m_physics;
    RunContents m_contents;
    std::unique_ptr<FolderLock> m_lock;
};

} // namespace meniscus
