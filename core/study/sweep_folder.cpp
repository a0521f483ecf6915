#include "core/study/sweep_folder.h"

#include "core/error.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "core/study/study_table.h"
#include "core/study/sweep_summary.h"

namespace meniscus {
namespace {

using EarlierRun = RunFolder::EarlierRun;

constexpr auto kCasePattern = "case-[0-9][0-9][0-9]";
constexpr auto kOrReplace = "or replace the sweep with --force in place of --resume.";

QFileInfoList entriesLike(const QString& folder, const QStringList& patterns)
{
    return QDir(folder).entryInfoList(patterns, QDir::AllEntries | QDir::System | QDir::CaseSensitive);
}

QFileInfoList sweepFilesIn(const QDir& folder)
{
    return entriesLike(folder.path(), {SweepFolder::kRecord, StudyTable::kSummary, SweepFolder::kChart,
                                       SweepFolder::kBasePreset, SweepFolder::kScript}) +
           entriesLike(folder.filePath(SweepFolder::kLogs),
                       {kCasePattern + QString(".log"), kCasePattern + QString(".json")});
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
        RunFolder::check(request.pathOf(i), request.cases[i].preset, EarlierRun::Continue);
        if (stepsLacking(runRecordIn(request.pathOf(i)), request.length).value_or(0) < 0)
            throw badInput(QString("%1: has already run for longer. Ask for at least that length, %2")
                               .arg(request.pathOf(i), kOrReplace));
    }
}

void checkReplaceable(const SweepRequest& request)
{
    const QString cases = QDir(request.folder).canonicalPath() + "/case-";
    for (const SweepCase& each : request.cases)
        for (const QString& source : namedFiles(each.preset))
            if (QFileInfo::exists(request.folder) && QFileInfo(source).canonicalFilePath().startsWith(cases))
                throw badInput(source +
                               ": the preset names this file, and the sweep would replace it. Choose "
                               "another folder with --out.");
}

} // namespace

QStringList SweepRequest::settingsOf(qsizetype index) const
{
    QStringList options;
    for (qsizetype i = 0; i < std::ssize(variations); ++i)
        options << "--set" << variations[i].knob.key + '=' + toText(cases[index].values[i]);
    return options;
}

QList<qsizetype> SweepRequest::unfinished() const
{
    QList<qsizetype> indices;
    for (qsizetype i = 0; i < std::ssize(cases); ++i)
        if (earlier != EarlierRun::Continue || stepsLacking(runRecordIn(pathOf(i)), length) != 0)
            indices.append(i);
    return indices;
}

void SweepFolder::check(const SweepRequest& request)
{
    if (request.folder.isEmpty())
        throw badInput("--out: is empty. Name a folder for the sweep's files.");
    if (const QFileInfo top(request.folder); (top.exists() || top.isSymLink()) && !top.isDir())
        throw badInput(request.folder + ": is not a folder. Choose another with --out.");
    const QDir folder(request.folder);
    if (folder.exists(RunFolder::kRecord))
        throw badInput(request.folder + ": holds a single run. Choose another folder with --out.");

    const QFileInfoList earlier = sweepFilesIn(folder) + entriesLike(request.folder, {kCasePattern});
    if (request.earlier == EarlierRun::Refuse && !earlier.isEmpty())
        throw badInput(QString("%1: holds %2 from an earlier sweep. Add --resume to go on with that sweep or "
                               "--force to replace it, or choose another folder with --out.")
                           .arg(request.folder, earlier.front().fileName()));
    for (const QFileInfo& entry : entriesLike(request.folder, {kLogs}) + earlier)
        if (entry.isSymLink())
            throw badInput(entry.filePath() + ": is a link, and a sweep writes only within its own folder. "
                                              "Remove it, or choose another folder with --out.");
    if (request.earlier == EarlierRun::Continue)
        checkResumable(request);
    if (request.earlier == EarlierRun::Replace)
        checkReplaceable(request);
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

SweepFolder::SweepFolder(const SweepRequest& request)
    : m_folder(request.folder), m_lock(filePath(".meniscus.lock"))
{
    // On a network's file system, nothing else tells a lock that is merely old from one that is stale.
    m_lock.setStaleLockTime(0);
    if (!QDir().mkpath(filePath(kLogs)) || !m_lock.tryLock())
        throw badInput(request.folder +
                       (m_lock.error() == QLockFile::LockFailedError
                            ? ": another Meniscus is writing there. Wait for it, or if there is none, remove "
                              ".meniscus.lock from the folder."
                            : ": this folder can't be made or written to. Check its permissions, or choose "
                              "another with --out."));
    check(request); // only under the lock is the answer sure to stay true
    if (request.earlier == EarlierRun::Replace)
        clear(*request.base.type);
    savePreset(request.base, filePath(kBasePreset));
}

QString SweepFolder::logOf(qsizetype index) const
{
    return filePath(QString(kLogs) + '/' + caseFolder(index) + ".log");
}

void SweepFolder::clear(const SimulationType& type) const
{
    for (const QFileInfo& entry : entriesLike(m_folder.path(), {kCasePattern})) {
        // A new run clears the folder of an earlier one, and of that alone.
        QFile::remove(RunFolder(entry.filePath(), defaultPreset(type), EarlierRun::Replace)
                          .filePath(RunFolder::kPreset));
        m_folder.rmdir(entry.fileName());
    }
    for (const QFileInfo& entry : sweepFilesIn(m_folder))
        QFile::remove(entry.filePath());
}

} // namespace meniscus
