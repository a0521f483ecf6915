#include "core/study/resumption.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/comparison.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/study/run_folder.h"
#include "core/text.h"

namespace meniscus {
namespace {

constexpr auto kOrStartAgain = "or start again with --force in place of --resume.";

/// With the look at its defaults, and each file named by its content, since a run folder has copies.
Preset physicsOf(Preset preset)
{
    for (const Knob& knob : preset.type->knobs)
        if (knob.effect == Knob::Effect::Display || knob.effect == Knob::Effect::Camera)
            preset.knobs[knob.key] = knob.defaultValue;
    visitFiles(preset, [](QString& file) { file = "a file with the SHA-1 " + digestOfFile(file); });
    return preset;
}

Error hasGoneFurther(const QString& folder, qint64 reached, qint64 planned)
{
    return badInput(
        QString("%1: has already reached step %2, and the run is to end at step %3. With "
                "--resume, --steps and --seconds count from zero: ask for more, %4")
            .arg(folder, groupedNumber(double(reached)), groupedNumber(double(planned)), kOrStartAgain));
}

std::optional<Checkpoint> readCheckpoint(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(path, file.errorString());
    return within(path, [&] { return parseCheckpoint(file.readAll()); });
}

} // namespace

void requireSamePhysics(const QString& folder, const Preset& preset)
{
    const QString path = QDir(folder).filePath(RunFolder::kPreset);
    if (!QFileInfo::exists(path)) {
        if (Checkpoints(folder).paths().isEmpty())
            return;
        throw badInput(QString("%1: is missing, so there is no telling what the checkpoints are of. Put it "
                               "back, %2")
                           .arg(path, kOrStartAgain));
    }
    const Preset earlier = within("--resume", [&] { return physicsOf(loadPreset(path, {preset.type})); });
    const QList<Difference> changes = differences(earlier, physicsOf(preset));
    if (changes.isEmpty())
        return;
    const auto orAbsent = [](const QString& text) { return text.isEmpty() ? QString("absent") : text; };
    const Difference& first = changes.front();
    throw badInput(
        QString("%1: can't be resumed with other physics. %2 was %3, and is now %4%5. Resume with %6, %7")
            .arg(folder, first.key, orAbsent(first.first), orAbsent(first.second),
                 changes.size() > 1 ? QString(" (%1 settings differ)").arg(changes.size()) : QString(), path,
                 kOrStartAgain));
}

bool hasFinishedAt(const QString& folder, qint64 steps)
{
    const std::optional<RunRecord> record = readRunRecord(QDir(folder).filePath(RunFolder::kRecord));
    if (!record || record->status != RunRecord::Status::Finished)
        return false;
    if (record->steps > steps)
        throw hasGoneFurther(folder, record->steps, steps);
    return record->steps == steps;
}

Resumption findResumption(const QString& folder, qint64 plannedSteps, const QString& madeBy)
{
    const QString metrics = QDir(folder).filePath(RunFolder::kMetrics);
    Resumption found;
    bool lacksRows = false;
    for (const QString& path : Checkpoints(folder).paths()) {
        std::optional<Checkpoint> checkpoint = readCheckpoint(path);
        if (!checkpoint) {
            found.warnings.append(path + " is damaged, and was passed over.");
            continue;
        }
        if (!checkpoint->tables.metrics.isIn(metrics)) {
            found.warnings.append(path + " was passed over, as metrics.csv lacks its rows.");
            lacksRows = true;
            continue;
        }
        if (checkpoint->steps > plannedSteps)
            throw hasGoneFurther(folder, checkpoint->steps, plannedSteps);
        if (checkpoint->madeBy != madeBy)
            found.warnings.append(QString("The first %1 steps were taken by %2, so the last digits may "
                                          "differ from those of an unbroken run.")
                                      .arg(groupedNumber(double(checkpoint->steps)), checkpoint->madeBy));
        found.checkpoint = std::move(checkpoint);
        return found;
    }
    if (lacksRows)
        throw badInput(QString("%1: is no longer as the run left it, so it can't be continued. Put the "
                               "original back, %2")
                           .arg(metrics, kOrStartAgain));
    found.warnings.append(folder +
                          " has no checkpoint to resume from, so the run starts from the beginning.");
    return found;
}

} // namespace meniscus
