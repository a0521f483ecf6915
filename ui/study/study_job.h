// Runs `meniscus sweep` as a child process.
#pragma once

#include "core/model/preset.h"

#include <QProcess>

#include <optional>

namespace meniscus::ui {

/// It is kept in the study's folder with its preset, so that the study can be resumed after a restart.
struct StudyRequest
{
    QString folder;
    QStringList variations; ///< as --vary takes them
    double seconds = 2;
    int jobs = 1;
    double from = 0; ///< s, where the statistics start

    void save(const Preset& preset) const;
    /// Nothing if the study was not started from a window, or its request is damaged.
    static std::optional<StudyRequest> savedIn(const QString& folder);
    QStringList arguments() const;
};

class StudyJob : public QObject
{
    Q_OBJECT

public:
    enum class Ending { Finished, Cancelled, Failed };

    explicit StudyJob(const QString& program);
    /// Cancels the sweep, and waits for it to put its results away.
    ~StudyJob() override;

    /// For a study that runs one case at a time. Without it the sweep chooses.
    void setDevice(const QString& device) { m_device = device; }
    void start(const StudyRequest& request, bool resume);
    void cancel();
    bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    bool isStopping() const { return isRunning() && m_isCancelled; }

signals:
    /// `reason` is for a failure.
    void ended(meniscus::ui::StudyJob::Ending ending, const QString& reason);

private:
    void finish(int code, QProcess::ExitStatus status);

    QProcess m_process;
    QString m_device;
    QByteArray m_lastWords;
    bool m_isCancelled = false;
};

} // namespace meniscus::ui
