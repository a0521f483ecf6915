// The folder that a sweep writes into, held against other programs for as long as the sweep lasts.
#pragma once

#include "core/model/run_length.h"
#include "core/run/run_folder.h"
#include "core/sweep/sweep_plan.h"
#include "core/sweep/sweep_record.h"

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
    double from = 0; ///< s, where the statistics start
    ExportOptions exports;
    QString program;        ///< the absolute path of meniscus
    QStringList runOptions; ///< for every case
    /// The files that the cases are to read, by the paths that they stand in for.
    QMap<QString, QString> standIns;

    QString pathOf(qsizetype index) const { return QDir(folder).absoluteFilePath(caseFolder(index)); }
    /// Of all cases, each once.
    QStringList namedFiles() const;
    /// With the stand-ins in place of their files.
    Preset resolved(Preset preset) const;
    /// The options of `run` that make this case of the base preset.
    QStringList settingsOf(qsizetype index) const;
    /// Whether the case's folder holds a run that has finished at this length, with these statistics and
    /// exports.
    bool hasFinished(qsizetype index) const;
    /// In any case.
    bool sendsRegularWaves() const;
    /// All cases, or with EarlierRun::Continue those that have not finished.
    QList<qsizetype> unfinished() const;
};

class SweepFolder
{
public:
    static constexpr auto kRecord = kSweepRecord;
    static constexpr auto kChart = "summary.svg";
    static constexpr auto kResponse = "response.csv";
    static constexpr auto kResponseChart = "response.svg";
    static constexpr auto kBasePreset = "base-preset.json";
    static constexpr auto kScript = "sweep.sbatch";
    static constexpr auto kLogs = "logs";
    static constexpr auto kCopies = "files";

    /// Throws what the constructor would, as far as that can be told without changing the disk.
    static void check(const SweepRequest& request);

    /// The record of the sweep that the folder holds; empty if there is none, or if it is past reading and
    /// is to be replaced.
    static SweepRecord earlierRecord(const SweepRequest& request);

    /// What the folder's sweep exported, if it has one and says so.
    static std::optional<ExportOptions> earlierExports(const SweepRequest& request);

    /// Where the statistics of the folder's sweep started, or 0.
    static double earlierFrom(const SweepRequest& request);

    /// The folder's copies of those files that the request names, and that are gone.
    static QMap<QString, QString> standInsForMissingFiles(const SweepRequest& request);

    /// Makes the folder. With EarlierRun::Replace it clears it.
    explicit SweepFolder(const SweepRequest& request);

    QString filePath(const QString& name) const { return m_folder.absoluteFilePath(name); }
    QString logOf(qsizetype index) const;

    /// Writes the base preset, and has a copy stand in for each file that a case names. `copies` is the
    /// record's list of them.
    void takeInputs(SweepRequest& request, QMap<QString, QString>& copies) const;

    /// Removes a sweep's files, and no others. Copies that the request names stay.
    void clear(const SweepRequest& request) const;

private:
    void removeResponses(const SweepRequest& request) const;

    QDir m_folder;
    FolderLock m_lock;
};

} // namespace meniscus
