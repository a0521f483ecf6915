#include "core/run/run_folder.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/run/resumption.h"
#include "core/run/run_analysis.h"

namespace meniscus {
namespace {

QStringList outputsOfAnyRun()
{
    return QStringList{RunFolder::kPreset, RunFolder::kRecord, RunFolder::kMetrics, RunFolder::kProfile,
                       RunFolder::kProfileChart} +
           RunAnalysis::names();
}

QStringList possibleOutputs()
{
    return outputsOfAnyRun() << RunFolder::kFinalPicture << exportOutputs();
}

QStringList outputsFor(const ExportOptions& exports)
{
    QStringList names = outputsOfAnyRun();
    if (exports.picture)
        names.append(RunFolder::kFinalPicture);
    for (const ExportKind* kind : exports.allKinds()) {
        names << kExportTable << kind->folderName();
        if (kind->collection)
            names.append(kind->collection);
    }
    if (exports.video)
        names.append(kExportVideo);
    names.removeDuplicates();
    return names;
}

/// A name that a run has had no use for is free for the user's own files.
void dropUnwrittenAnalysis(const QString& path, QStringList& outputs)
{
    outputs.removeIf(
        [&](const QString& name) { return RunAnalysis::names().contains(name) && !QDir(path).exists(name); });
}

QStringList withoutAnalysis(QStringList outputs)
{
    outputs.removeIf([](const QString& name) { return RunAnalysis::names().contains(name); });
    return outputs;
}

void removeAnalysis(const QString& path, QStringList outputs)
{
    outputs.removeIf([](const QString& name) { return !RunAnalysis::names().contains(name); });
    removeOutputFiles(path, filesOfOutputs(path, outputs));
}

/// For a run whose record doesn't list its outputs.
RunContents withOutputsSeenIn(const QString& path, RunContents contents)
{
    contents.exports = exportsSeenIn(path);
    contents.outputs = outputsFor(*contents.exports);
    if (QDir(path).exists(kExportTable) && !contents.outputs.contains(kExportTable))
        contents.outputs.append(kExportTable);
    return contents;
}

/// --force also takes the folder of a run whose record has come to harm.
std::optional<RunContents> contentsToTake(const QString& path, RunFolder::EarlierRun earlier)
{
    std::optional<RunContents> contents = RunFolder::contentsOf(path);
    if (!contents && earlier == RunFolder::EarlierRun::Replace && hasDamagedRunRecord(path))
        return withOutputsSeenIn(path, {});
    return contents;
}

bool isAmong(const QString& file, const QStringList& sources)
{
    return std::ranges::any_of(sources,
                               [&](const QString& source) { return QFileInfo(source) == QFileInfo(file); });
}

/// Returns the copies that stay, because they are among `stillNeeded`.
QStringList removeRun(const QDir& folder, const RunContents& run, const QStringList& stillNeeded)
{
    QStringList kept, names;
    for (const QString& copy : run.copies)
        (isAmong(folder.filePath(copy), stillNeeded) ? kept : names).append(copy);
    names += filesOfOutputs(folder.path(), run.outputs);
    if (names.removeOne(RunFolder::kRecord))
        names.append(RunFolder::kRecord);   // last, as it tells whose the others are
    Checkpoints(folder.path()).removeAll(); // first, so that none outlives the preset that it is of
    removeOutputFiles(folder.path(), names);
    return kept;
}

} // namespace

void RunFolder::check(const QString& path, const Preset& preset, EarlierRun earlier,
                      const ExportOptions& exports)
{
    requireFolderPath(path);
    if (QDir(path).exists(kSweepRecord))
        throw badInput(path + ": holds a sweep. Choose another folder with --out.");
    const std::optional<RunContents> contents = contentsToTake(path, earlier);
    if (contents ? earlier == EarlierRun::Refuse : hasDamagedRunRecord(path))
        throw badInput(
            QString("%1: holds %2 from an earlier run. Add %3--force to replace it, or choose another "
                    "folder with --out.")
                .arg(path, contents ? "files" : "a damaged run.json",
                     contents ? "--resume to go on with that run or " : ""));
    QStringList unclaimed = contents ? outputsFor(exports) : possibleOutputs();
    unclaimed.removeIf([&](const QString& name) { return contents && contents->outputs.contains(name); });
    if (const QStringList foreign = filesOfOutputs(path, unclaimed); !foreign.isEmpty())
        refuseForeignFile(path, foreign.front());

    requireNamedFiles(preset);
    if (!contents)
        return;
    const QStringList sources = namedFiles(preset);
    for (const QString& name : sources.isEmpty() ? QStringList() : filesOfOutputs(path, contents->outputs))
        if (isAmong(QDir(path).filePath(name), sources))
            throw badInput(QDir(path).filePath(name) + ": the preset names this file, and the run would "
                                                       "replace it. Choose another folder with --out.");
    if (earlier == EarlierRun::Continue)
        requireSamePhysics(path, preset, contents->physicsDigest);
}

std::optional<RunContents> RunFolder::contentsOf(const QString& path)
{
    const std::optional<RunRecord> record = readRunRecord(path);
    if (!record && Checkpoints(path).paths().isEmpty())
        return {};
    RunContents contents = record ? record->contents : RunContents();
    contents.copies = copiesPresentIn(path, contents.copies);
    contents.outputs.removeIf(
        [known = possibleOutputs()](const QString& name) { return !known.contains(name); });
    if (!contents.exports)
        contents = withOutputsSeenIn(path, contents);
    if (record && !contents.from) // it wrote no statistics, so files of their names are the user's
        contents.outputs = withoutAnalysis(contents.outputs);
    return contents;
}

bool RunFolder::lacks(const QString& path, const ExportOptions& exports)
{
    const RunContents contents = contentsOf(path).value_or(RunContents());
    // A run that was extended without a video keeps its shorter one.
    const bool hasVideo = contents.exports && contents.exports->video && QDir(path).exists(kExportVideo);
    return (exports.video && !hasVideo) || (exports.picture && !contents.outputs.contains(kFinalPicture)) ||
           std::ranges::any_of(exports.allKinds(), [&](const ExportKind* kind) {
               return !contents.outputs.contains(kind->folderName());
           });
}

bool RunFolder::hasStatistics(const QString& path, double from)
{
    return readRunRecord(path).value_or(RunRecord()).contents.from == from &&
           QDir(path).exists(RunAnalysis::kStatistics);
}

void RunFolder::replaceStatistics(const QString& path, const RunAnalysis& analysis, double from)
{
    const FolderLock lock(path);
    const QStringList outputs = contentsOf(path).value_or(RunContents()).outputs;
    removeAnalysis(path, outputs);
    amendRunRecord(path, withoutAnalysis(outputs) + analysis.files.keys(), from);
    analysis.write(path);
}

void RunFolder::clear(const QString& path)
{
    const FolderLock lock(path);
    if (const std::optional<RunContents> contents = contentsToTake(path, EarlierRun::Replace))
        removeRun(path, *contents, {});
}

QString RunFolder::makeNew(const QString& stem)
{
    for (int number = 1;; ++number) {
        QString path = numberedName(stem, number);
        if (QDir().mkdir(path))
            return path;
        if (!isPathTaken(path))
            throw runFailed(QFileInfo(path).absoluteFilePath() +
                            ": this folder can't be made. Start Meniscus in a folder that you can write to.");
    }
}

RunFolder::RunFolder(const QString& path, Preset preset, EarlierRun earlier, const ExportOptions& exports,
                     double from)
    : m_folder(path), m_preset(std::move(preset)), m_earlier(earlier)
{
    requireFolderPath(path);
    requireNamedFiles(m_preset);
    m_lock = std::make_unique<FolderLock>(path);
    check(path, m_preset, earlier, exports); // only under the lock is the answer sure to stay true
    m_physics = physicsOf(m_preset);
    m_contents = {.outputs = outputsFor(exports),
                  .exports = exports,
                  .physicsDigest = digestOfPhysics(m_physics),
                  .from = from};
}

void RunFolder::start(qint64 steps)
{
    const QStringList sources = namedFiles(m_preset);
    const std::optional<RunContents> earlier = contentsToTake(path(), m_earlier);
    if (earlier && m_earlier == EarlierRun::Continue) {
        m_contents.copies = earlier->copies;
        QStringList kept = earlier->outputs;
        if (readRunRecord(path()).value_or(RunRecord()).steps != steps && kept.removeOne(kFinalPicture))
            removeOutputFiles(path(), filesOfOutputs(path(), {kFinalPicture}));
        m_contents.outputs = kept + m_contents.outputs;
        m_contents.outputs.removeDuplicates();
        removeAnalysis(path(), earlier->outputs);
    } else {
        m_contents.copies = earlier ? removeRun(m_folder, *earlier, sources) : QStringList();
        write({}); // first, so that no file is ever there without its record
    }

    QMap<QString, QString> copies;
    for (const QString& source : sources)
        copies[source] =
            m_folder.absoluteFilePath(copyIntoFolder(m_folder, source, m_contents.copies, possibleOutputs()));
    Preset selfContained = m_preset;
    visitFiles(selfContained, [&](QString& file) { file = copies[file]; });
    savePreset(selfContained, filePath(kPreset));
}

QStringList RunFolder::files() const
{
    if (!m_lock->isInPlace())
        return {};
    QStringList names = m_contents.outputs + m_contents.copies;
    names.removeIf([this](const QString& name) { return filesOfOutputs(path(), {name}).isEmpty(); });
    if (!Checkpoints(path()).paths().isEmpty())
        names.append(QString(Checkpoints::kFolder) + '/');
    return names;
}

void RunFolder::write(RunRecord record) const
{
    requireInPlace();
    record.contents = m_contents;
    if (record.status != RunRecord::Status::Running)
        dropUnwrittenAnalysis(path(), record.contents.outputs);
    const QByteArray json = formatRunRecord(record);
    try {
        writeFile(filePath(kRecord), json);
    } catch (const Error&) {
        // A full disk has no room for a second file, but the block that the old one holds will take the news.
        QFile file(filePath(kRecord));
        if (!file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly | QIODevice::Unbuffered) ||
            file.write(json) != json.size() || !file.resize(json.size()))
            throw;
    }
}

} // namespace meniscus
