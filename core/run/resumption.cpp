#include "core/run/resumption.h"

#include "core/error.h"
#include "core/export/export_index.h"
#include "core/files.h"
#include "core/preset/preset_file.h"
#include "core/run/run_folder.h"
#include "core/text.h"

namespace meniscus {
namespace {

constexpr auto kOrStartAgain = "or start again with --force in place of --resume.";
constexpr auto kAsItStarted = "the preset and the files that it started with";

/// Passes over those that are damaged, with a warning.
std::optional<Checkpoint> newestCheckpoint(const QString& folder, QStringList& warnings)
{
    for (const QString& path : Checkpoints(folder).paths()) {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            failToRead(path, file.errorString());
        if (auto checkpoint = within(path, [&] { return parseCheckpoint(file.readAll()); }))
            return checkpoint;
        warnings.append(path + " is damaged, and was passed over.");
    }
    return {};
}

Error otherPhysics(const QString& folder, const QString& change, const QString& resumeWith)
{
    return badInput(QString("%1: can't be resumed with other physics. %2Resume with %3, %4")
                        .arg(folder, change.isEmpty() ? change : change + ". ", resumeWith, kOrStartAgain));
}

/// Empty if the preset or a file of it can't be read.
RunPhysics physicsInFile(const QString& path, const SimulationType& type)
{
    try {
        return physicsOf(loadPreset(path, {&type}));
    } catch (const Error&) {
        return {};
    }
}

qint64 lastStepOfMetrics(const QString& folder)
{
    constexpr qint64 kTailBytes = 1 << 18; // two rows with the most probes
    QFile file(QDir(folder).filePath(RunFolder::kMetrics));
    if (!file.open(QIODevice::ReadOnly) || !file.seek(std::max<qint64>(file.size() - kTailBytes, 0)))
        return 0;
    return QString::fromUtf8(file.readAll()).section('\n', -2, -2).section(',', 0, 0).toLongLong();
}

void requireNotPast(const QString& folder, qint64 reached, qint64 planned)
{
    if (reached > planned)
        throw badInput(
            QString("%1: has already reached step %2, and the run is to end at step %3. With "
                    "--resume, --steps and --seconds count from zero: ask for more, %4")
                .arg(folder, groupedNumber(double(reached)), groupedNumber(double(planned)), kOrStartAgain));
}

} // namespace

void requireSamePhysics(const QString& folder, const Preset& preset, const QString& recordedDigest)
{
    const RunPhysics now = physicsOf(preset);
    if (digestOfPhysics(now) == recordedDigest)
        return;
    const QString path = QDir(folder).filePath(RunFolder::kPreset);
    const RunPhysics stored =
        recordedDigest.isEmpty()
            ? within("--resume", [&] { return physicsOf(loadPreset(path, {preset.type})); })
            : physicsInFile(path, *preset.type);
    if (recordedDigest.isEmpty() || digestOfPhysics(stored) == recordedDigest) {
        if (stored != now)
            throw otherPhysics(folder, changeOfPhysics(stored, now), path);
        return;
    }
    // The folder's preset or a file beside it has been edited, so only a checkpoint can name the change.
    QStringList warnings;
    const RunPhysics carried = newestCheckpoint(folder, warnings).value_or(Checkpoint()).physics;
    throw otherPhysics(folder, carried.isEmpty() ? QString() : changeOfPhysics(carried, now), kAsItStarted);
}

void requireNoLaterStep(const QString& folder, qint64 plannedSteps)
{
    const std::vector<ExportedState> exported = readExportedStates(folder);
    requireNotPast(folder,
                   std::max({readRunRecord(folder).value_or(RunRecord()).steps, lastStepOfMetrics(folder),
                             exported.empty() ? 0 : exported.back().steps}),
                   plannedSteps);
}

bool hasFinishedAt(const QString& folder, qint64 steps)
{
    const std::optional<RunRecord> record = readRunRecord(folder);
    return record && record->status == RunRecord::Status::Finished && record->steps == steps;
}

Resumption findResumption(const QString& folder, const RunPhysics& physics, qint64 plannedSteps,
                          const QString& madeBy)
{
    requireNoLaterStep(folder, plannedSteps);
    Resumption found;
    found.checkpoint = newestCheckpoint(folder, found.warnings);
    if (!found.checkpoint) {
        found.warnings.append(folder +
                              " has no checkpoint to resume from, so the run starts from the beginning.");
        return found;
    }
    const Checkpoint& checkpoint = *found.checkpoint;
    if (!checkpoint.physics.isEmpty() && checkpoint.physics != physics)
        throw otherPhysics(folder, changeOfPhysics(checkpoint.physics, physics), kAsItStarted);
    if (const QString metrics = QDir(folder).filePath(RunFolder::kMetrics);
        !checkpoint.tables.metrics.isIn(metrics))
        throw badInput(QString("%1: is no longer as the run left it, so it can't be continued. Put the "
                               "original back, %2")
                           .arg(metrics, kOrStartAgain));
    requireNotPast(folder, checkpoint.steps, plannedSteps);
    if (const QString profile = QDir(folder).filePath(RunFolder::kProfile);
        !checkpoint.tables.profile.isIn(profile))
        found.warnings.append(profile + " is no longer as the run left it, so its timings start again.");
    if (checkpoint.madeBy != madeBy)
        found.warnings.append(
            QString("The first %1 steps were taken by %2, so the last digits may differ from "
                    "those of an unbroken run.")
                .arg(groupedNumber(double(checkpoint.steps)), checkpoint.madeBy));
    return found;
}

} // namespace meniscus
