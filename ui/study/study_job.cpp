#include "ui/study/study_job.h"

#include "core/exit_code.h"
#include "core/files.h"
#include "core/preset/json_records.h"
#include "core/preset/named_files.h"
#include "core/sweep/sweep_plan.h"
#include "core/text.h"

#include <QDir>

#include <csignal>
#include <sys/prctl.h>

namespace meniscus::ui {
namespace {

constexpr auto kRequestFile = "workbench-study.json";
constexpr auto kRequestPreset = "workbench-preset.json";

/// A sweep whose cases fail prints no error of its own.
QString errorIn(const QByteArray& printed)
{
    constexpr QByteArrayView kMark = "\nerror: ";
    const QByteArray lines = '\n' + printed;
    const qsizetype at = lines.lastIndexOf(kMark);
    return at < 0 ? "Point at a failed case's status for the reason."
                  : QString::fromUtf8(lines.mid(at + kMark.size())).trimmed();
}

} // namespace

void StudyRequest::save(const Preset& preset) const
{
    const QDir dir(folder);
    if (!dir.mkpath("."))
        failToWrite(folder, "the folder can't be made");
    savePresetWithFiles(preset, dir.filePath(kRequestPreset));
    writeFile(dir.filePath(kRequestFile),
              formatJson(
                  {{"vary", listOfTexts(variations)}, {"seconds", seconds}, {"jobs", jobs}, {"from", from}}));
}

std::optional<StudyRequest> StudyRequest::savedIn(const QString& folder)
{
    constexpr qint64 kMaxRequestBytes = 1'000'000;
    const Json json = objectInFile(QDir(folder).filePath(kRequestFile), kMaxRequestBytes);
    const StudyRequest request{folder, textsIn(memberOf(json, "vary")), numberIn(memberOf(json, "seconds")),
                               int(std::clamp<double>(numberIn(memberOf(json, "jobs")), 1, kMaxSweepCases)),
                               numberIn(memberOf(json, "from"))};
    return request.variations.isEmpty() || request.seconds <= 0 ? std::nullopt : std::optional(request);
}

QStringList StudyRequest::arguments() const
{
    const QDir dir(QDir(folder).absolutePath());
    QStringList words{"sweep", dir.filePath(kRequestPreset), "--out", dir.path()};
    words << "--seconds" << exactNumber(seconds) << "--jobs" << QString::number(jobs);
    words << "--from" << exactNumber(from);
    for (const QString& variation : variations)
        words << "--vary=" + variation;
    return words;
}

StudyJob::StudyJob(const QString& program)
{
    m_process.setProgram(program);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    // The sweep stops in good order even if the window is killed.
    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    connect(&m_process, &QProcess::readyReadStandardError, this, [this] {
        constexpr qsizetype kKeptBytes = 4000;
        m_lastWords = (m_lastWords + m_process.readAllStandardError()).right(kKeptBytes);
    });
    connect(&m_process, &QProcess::finished, this, &StudyJob::finish);
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            emit ended(Ending::Failed, QString("%1: can't be started (%2). Restart Meniscus.")
                                           .arg(m_process.program(), m_process.errorString()));
    });
}

StudyJob::~StudyJob()
{
    constexpr int kPatienceMs = 30'000;
    m_process.disconnect(this);
    cancel();
    m_process.waitForFinished(kPatienceMs);
}

void StudyJob::start(const StudyRequest& request, bool resume)
{
    QStringList arguments = request.arguments();
    if (request.jobs == 1 && !m_device.isEmpty())
        arguments << "--device" << m_device;
    if (resume)
        arguments << "--resume";
    m_process.setArguments(arguments);
    m_lastWords.clear();
    m_isCancelled = false;
    m_process.start();
}

void StudyJob::cancel()
{
    m_isCancelled = true;
    if (isRunning())
        m_process.terminate();
}

void StudyJob::finish(int code, QProcess::ExitStatus status)
{
    const bool hasExited = status == QProcess::NormalExit;
    if (hasExited && code == 0)
        emit ended(Ending::Finished, {});
    else if (m_isCancelled || (hasExited && code == int(ExitCode::Interrupted)))
        emit ended(Ending::Cancelled, {});
    else
        emit ended(Ending::Failed,
                   hasExited ? errorIn(m_lastWords) : "The sweep was killed, or has crashed.");
}

} // namespace meniscus::ui
