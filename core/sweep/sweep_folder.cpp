#include "core/sweep/sweep_folder.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/json_records.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/run/resumption.h"
#include "core/study/study_table.h"
#include "core/sweep/sweep_summary.h"

namespace meniscus {
namespace {

using EarlierRun = RunFolder::EarlierRun;

constexpr auto kCasePattern = "case-[0-9][0-9][0-9]";
constexpr auto kOrReplace = "or replace the sweep with --force in place of --resume.";

QFileInfoList entriesLike(const QString& folder, const QStringList& patterns)
{
    return QDir(folder).entryInfoList(patterns, QDir::AllEntries | QDir::System | QDir::CaseSensitive);
}

QStringList resultNames()
{
    return {StudyTable::kSummary, SweepFolder::kChart, SweepFolder::kBasePreset, SweepFolder::kScript};
}

QFileInfoList responsesIn(const QString& folder)
{
    return entriesLike(folder, {SweepFolder::kResponse, SweepFolder::kResponseChart});
}

/// Without a record, they are taken to be a sweep's if its summary is there.
bool ownsResponses(const SweepRequest& request)
{
    const SweepRecord earlier = SweepFolder::earlierRecord(request);
    return earlier.cases.empty()
               ? request.sendsRegularWaves() && QDir(request.folder).exists(StudyTable::kSummary)
               : earlier.hasResponses;
}

QFileInfoList sweepFilesIn(const QDir& folder)
{
    return entriesLike(folder.filePath(SweepFolder::kLogs),
                       {kCasePattern + QString(".log"), kCasePattern + QString(".json")}) +
           entriesLike(folder.path(), resultNames()) + entriesLike(folder.path(), {SweepFolder::kRecord});
}

/// A sweep whose record was removed or damaged is still known by its preset and the head of its summary.
bool holdsSweep(const QDir& folder)
{
    const Json record = objectInFile(folder.filePath(SweepFolder::kRecord), kMaxSweepRecordBytes);
    if (record.contains("format") && record.contains("cases"))
        return true;
    QFile summary(folder.filePath(StudyTable::kSummary));
    return folder.exists(SweepFolder::kBasePreset) &&
           (folder.exists(SweepFolder::kRecord) ||
            (QFileInfo(summary).isFile() && summary.open(QIODevice::ReadOnly) &&
             summary.readLine().startsWith("run,status,")));
}

/// Each case's own check sees only its physics, and not its look.
void requireSameValues(const SweepRequest& request, qsizetype index, const SweepRecord::Case& earlier)
{
    for (qsizetype k = 0; k < std::min<qsizetype>(std::ssize(request.variations), earlier.values.size());
         ++k) {
        const Knob& knob = request.variations[k].knob;
        const QString was = toText(earlier.values[k]), is = toText(request.cases[index].values[k]);
        // A file's path changes with the machine.
        if (knob.type == Knob::Type::File ? QFileInfo(was).fileName() != QFileInfo(is).fileName() : was != is)
            throw badInput(
                QString("%1: has finished with %2=%3, and would now have %4. Give the same --vary, %5")
                    .arg(request.pathOf(index), knob.key, was, is, kOrReplace));
    }
}

void checkResumable(const SweepRequest& request)
{
    const SweepRecord earlier = SweepFolder::earlierRecord(request);
    QStringList keys;
    for (const Variation& variation : request.variations)
        keys.append(variation.knob.key);
    if (!earlier.cases.empty() && (earlier.keys != keys || earlier.cases.size() > request.cases.size()))
        throw badInput(QString("%1: holds a sweep of %2 cases over %3. Give the same --vary, %4")
                           .arg(request.folder, QString::number(earlier.cases.size()),
                                earlier.keys.join(", "), kOrReplace));
    for (qsizetype i = 0; i < std::ssize(request.cases); ++i) {
        const RunRecord record = readRunRecord(request.pathOf(i)).value_or(RunRecord());
        if (record.status == RunRecord::Status::Finished && i < std::ssize(earlier.cases))
            requireSameValues(request, i, earlier.cases[i]);
        if (record.steps > 0)
            requireNoLaterStep(request.pathOf(i), stepsFor(request.length, record));
    }
}

/// A case's errors point to its own preset, but it is the sweep that is resumed.
void checkCaseFolders(const SweepRequest& request)
{
    for (qsizetype i = 0; i < std::ssize(request.cases); ++i) {
        try {
            RunFolder::check(request.pathOf(i), request.resolved(request.cases[i].preset), request.earlier,
                             request.exports);
        } catch (const Error& error) {
            throw badInput(error.message().replace(QDir(request.pathOf(i)).filePath(RunFolder::kPreset),
                                                   QDir(request.folder).filePath(SweepFolder::kBasePreset)));
        }
    }
}

void checkReplaceable(const SweepRequest& request)
{
    const QString cases = QDir(request.folder).canonicalPath() + "/case-";
    for (const QString& source : request.namedFiles())
        if (QFileInfo::exists(request.folder) && QFileInfo(source).canonicalFilePath().startsWith(cases))
            throw badInput(source + ": the preset names this file, and the sweep would replace it. Choose "
                                    "another folder with --out.");
}

} // namespace

QStringList SweepRequest::namedFiles() const
{
    QStringList paths = meniscus::namedFiles(base);
    // Where its key is varied, no case needs the base's file.
    paths.removeIf([](const QString& path) { return !QFileInfo(path).isFile(); });
    for (const SweepCase& each : cases)
        paths += meniscus::namedFiles(each.preset);
    paths.removeDuplicates();
    return paths;
}

Preset SweepRequest::resolved(Preset preset) const
{
    visitFiles(preset, [this](QString& file) { file = standIns.value(file, file); });
    return preset;
}

QStringList SweepRequest::settingsOf(qsizetype index) const
{
    QStringList options;
    for (qsizetype i = 0; i < std::ssize(variations); ++i) {
        const Knob& knob = variations[i].knob;
        const QString text = toText(cases[index].values[i]);
        options << "--set"
                << knob.key + '=' + (knob.type == Knob::Type::File ? standIns.value(text, text) : text);
    }
    return options;
}

bool SweepRequest::hasFinished(qsizetype index) const
{
    const std::optional<RunRecord> record = readRunRecord(pathOf(index));
    return record && record->status == RunRecord::Status::Finished &&
           record->steps == stepsFor(length, *record) && RunFolder::hasStatistics(pathOf(index), from) &&
           !RunFolder::lacks(pathOf(index), exports);
}

bool SweepRequest::sendsRegularWaves() const
{
    return base.type->regularWave && std::ranges::any_of(cases, [this](const SweepCase& each) {
               return base.type->regularWave(resolved(each.preset)).has_value();
           });
}

QList<qsizetype> SweepRequest::unfinished() const
{
    QList<qsizetype> indices;
    for (qsizetype i = 0; i < std::ssize(cases); ++i)
        if (earlier != EarlierRun::Continue || !hasFinished(i))
            indices.append(i);
    return indices;
}

void SweepFolder::check(const SweepRequest& request)
{
    requireFolderPath(request.folder);
    const QDir folder(request.folder);
    if (folder.exists(RunFolder::kRecord))
        throw badInput(request.folder + ": holds a single run. Choose another folder with --out.");

    if (const QFileInfoList foreign = entriesLike(request.folder, resultNames() << kRecord);
        !holdsSweep(folder) && !foreign.isEmpty())
        refuseForeignFile(request.folder, foreign.front().fileName());
    const QFileInfoList earlier = sweepFilesIn(folder) + entriesLike(request.folder, {kCasePattern});
    if (request.earlier == EarlierRun::Refuse && !earlier.isEmpty())
        throw badInput(QString("%1: holds %2 from an earlier sweep. Add --resume to go on with that sweep or "
                               "--force to replace it, or choose another folder with --out.")
                           .arg(request.folder, earlier.back().fileName()));
    if (const QFileInfoList responses = responsesIn(request.folder);
        !responses.isEmpty() && request.sendsRegularWaves() && !ownsResponses(request))
        refuseForeignFile(request.folder, responses.front().fileName());
    for (const QFileInfo& entry : entriesLike(request.folder, {kLogs, kCopies}) + earlier)
        if (entry.isSymLink())
            throw badInput(entry.filePath() + ": is a link, and a sweep writes only within its own folder. "
                                              "Remove it, or choose another folder with --out.");
    if (request.earlier == EarlierRun::Continue)
        checkResumable(request);
    if (request.earlier == EarlierRun::Replace)
        checkReplaceable(request);
    checkCaseFolders(request);
}

SweepRecord SweepFolder::earlierRecord(const SweepRequest& request)
{
    const QString path = QDir(request.folder).filePath(kRecord);
    try {
        return QFileInfo::exists(path) ? readSweepRecord(path) : SweepRecord();
    } catch (const Error&) {
        if (request.earlier == EarlierRun::Replace)
            return {};
        throw;
    }
}

std::optional<ExportOptions> SweepFolder::earlierExports(const SweepRequest& request)
{
    std::optional<ExportOptions> exports = earlierRecord(request).exports;
    for (const QFileInfo& entry : entriesLike(request.folder, {kCasePattern}))
        if (!exports)
            exports = RunFolder::contentsOf(entry.filePath()).value_or(RunContents()).exports;
    return exports;
}

double SweepFolder::earlierFrom(const SweepRequest& request)
{
    std::optional<double> from = earlierRecord(request).from;
    // A batch script that the user has submitted leaves only the cases.
    for (const QFileInfo& entry : entriesLike(request.folder, {kCasePattern}))
        if (!from)
            from = readRunRecord(entry.filePath()).value_or(RunRecord()).contents.from;
    return from.value_or(0);
}

QMap<QString, QString> SweepFolder::standInsForMissingFiles(const SweepRequest& request)
{
    const QDir folder(QDir(request.folder).absoluteFilePath(kCopies));
    const QMap<QString, QString> copies = earlierRecord(request).copies;
    QMap<QString, QString> standIns;
    for (const QString& path : request.namedFiles()) {
        // On another machine, only the file's name is the same.
        QStringList names;
        for (const auto& [source, name] : copies.asKeyValueRange())
            if (copies.contains(path) ? source == path
                                      : QFileInfo(source).fileName() == QFileInfo(path).fileName())
                names.append(name);
        names.removeDuplicates();
        if (!QFileInfo::exists(path) && copiesPresentIn(folder, names).size() == 1)
            standIns[path] = folder.filePath(copiesPresentIn(folder, names).front());
    }
    return standIns;
}

SweepFolder::SweepFolder(const SweepRequest& request) : m_folder(request.folder), m_lock(request.folder)
{
    check(request); // only under the lock is the answer sure to stay true
    if (request.earlier == EarlierRun::Replace)
        clear(request);
    removeResponses(request); // they are written again at the end
    makeFolder(filePath(kLogs));
}

void SweepFolder::takeInputs(SweepRequest& request, QMap<QString, QString>& copies) const
{
    const QDir folder(filePath(kCopies));
    QStringList names = copiesPresentIn(folder, copies.values());
    for (const QString& source : request.namedFiles()) {
        makeFolder(folder.path());
        const QString name = copyIntoFolder(folder, request.standIns.value(source, source), names);
        request.standIns[source] = folder.filePath(name);
        if (names.contains(name)) // and not a file of the user's that lies there
            copies[source] = name;
    }
    savePreset(request.resolved(request.base), filePath(kBasePreset));
}

QString SweepFolder::logOf(qsizetype index) const
{
    return filePath(QString(kLogs) + '/' + caseFolder(index) + ".log");
}

void SweepFolder::removeResponses(const SweepRequest& request) const
{
    for (const QFileInfo& entry : responsesIn(m_folder.path()))
        if (ownsResponses(request))
            QFile::remove(entry.filePath());
}

void SweepFolder::clear(const SweepRequest& request) const
{
    removeResponses(request);
    for (const QFileInfo& entry : entriesLike(m_folder.path(), {kCasePattern})) {
        if (entry.isDir())
            RunFolder::clear(entry.filePath());
        m_folder.rmdir(entry.fileName());
    }
    QFileInfoList needed;
    for (const QString& source : request.namedFiles())
        needed.append(QFileInfo(source));
    const QDir copies(filePath(kCopies));
    for (const QString& name : copiesPresentIn(copies, earlierRecord(request).copies.values()))
        if (!needed.contains(QFileInfo(copies, name)))
            QFile::remove(copies.filePath(name));
    m_folder.rmdir(kCopies);
    for (const QFileInfo& entry : sweepFilesIn(m_folder))
        QFile::remove(entry.filePath());
}

} // namespace meniscus
