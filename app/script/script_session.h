// One simulation that a script drives, through a Runner on this thread.
#pragma once

#include "app/script/script_state.h"
#include "core/lab/runner.h"
#include "gpu/photographer.h"

namespace meniscus::app {

/// Bad input is refused before anything changes. After a failure, only a restart or restore() goes on.
class ScriptSession
{
public:
    ScriptSession(gpu::Device& device, const gpu::Modules& modules, const Preset& preset);
    ~ScriptSession();
    Q_DISABLE_COPY_MOVE(ScriptSession)

    const Preset& preset() const { return m_preset; }
    const gpu::Module& module() const { return m_factory.moduleOf(m_preset); }
    /// Throws if the run has failed.
    Simulation& simulation() const;
    const RunState& now() const { return m_now; }
    const MetricLog& log() const { return m_history.log; }
    /// It changes whenever the log's rows do, other than by growing.
    qint64 logEdition() const { return m_logEdition; }
    QStringList takeWarnings() { return std::exchange(m_warnings, {}); }

    void step();
    /// Each is KEY=VALUE. Those that the running simulation can't take restart it.
    void set(const QStringList& assignments);
    void replaceWater(const gpu::GivenWater& water);
    /// `load` is a force and then a torque.
    void push(const QString& body, const QList<double>& load);
    ScriptState save();
    void restore(const ScriptState& state);
    QImage picture(QSize size);

private:
    struct Factory : gpu::DeviceFactory
    {
        using DeviceFactory::DeviceFactory;
        std::unique_ptr<Simulation> create(const Preset& preset) override;

        qint64 particleRoom = 0;
    };

    void take(const Progress& progress);
    void start(ScriptHistory history, const std::optional<KeptState>& kept);
    void applyPushes();
    void logPresent();
    const gpu::Controls& controls(const char* lack) const;

    Factory m_factory;
    Mailbox m_replies;
    Runner m_runner;
    std::shared_ptr<const Preset> m_ticket;
    Preset m_preset;
    ScriptHistory m_history;
    RunState m_now;
    qint64 m_logEdition = 0;
    QString m_failure;
    bool m_isRefused = false;
    QStringList m_warnings;
    std::optional<KeptState> m_snapshot;
    std::unique_ptr<gpu::Photographer> m_photographer;
    QSize m_pictureSize;
};

} // namespace meniscus::app
