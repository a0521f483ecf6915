// The folder that a sweep writes into, held against other programs for as long as the sweep lasts.
#pragma once

#include "core/study/run_folder.h"
#include "core/study/run_length.h"
#include "core/study/sweep_plan.h"
#include "core/study/sweep_record.h"

namespace meniscus {

/// What a sweep is asked to do.
struct SweepRequest
{
    QString folder;
    RunFolder::EarlierRun earlier = RunFolder::EarlierRun::Refuse;
    Preset base;
    std::vector<Variation> variations;
    std::vector<SweepCase> cases;
    RunLength length;
    QString program;        ///< the absolute path of meniscus
    QStringList runOptions; ///< for every case

    QString pathOf(qsizetype index) const { return QDir(folder).absoluteFilePath(caseFolder(index)); }
    /// The options of `run` that make this case of the base preset.
    QStringList settingsOf(qsizetype index) const;
    /// All cases, or with EarlierRun::Continue those that have not finished at this length.
    QList<qsizetype> unfinished() const;
};

class SweepFolder
{
public:
    static constexpr auto kRecord = "sweep.json";
    static constexpr auto kChart = "summary.svg";
    static constexpr auto kBasePreset = "base-preset.json";
    static constexpr auto kScript = "sweep.sbatch";
    static constexpr auto kLogs = "logs";

    /// Throws what the constructor would, as far as that can be told without changing the disk.
    static void check(const SweepRequest& request);

    /// The record of the sweep that the folder holds; empty if there is none, or if it is past reading and
    /// is to be replaced.
    static SweepRecord earlierRecord(const SweepRequest& request);

    /// Makes the folder. With EarlierRun::Replace it clears it.
    explicit SweepFolder(const SweepRequest& request);

    QString filePath(const QString& name) const { return m_folder.absoluteFilePath(name); }
    QString logOf(qsizetype index) const;

    /// Removes a sweep's files, and no others.
    void clear(const SimulationType& type) const;

private:
    QDir m_folder;
    QLockFile m_lock;
};

} // namespace meniscus
