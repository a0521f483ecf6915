// The part of a recording that runs on the Runner's thread: it sets the pace of the steps, and takes the
// states.
#pragma once

#include "core/export/exporter.h"
#include "core/lab/runner.h"
#include "core/table/csv_writer.h"
#include "ui/record/record_plan.h"
#include "ui/viewport/picture_source.h"

namespace meniscus::gpu {
struct Module;
}

namespace meniscus::ui {

/// The files and folders that a recording replaces, as filesOfOutputs() takes them.
QStringList recordingOutputs();

class Take : public Guest
{
public:
    /// Called on the Lab's thread.
    struct Hooks
    {
        std::function<void(qint64 frames)> progressed;
        /// With the exporter, which may still be writing; or else with an error.
        std::function<void(std::shared_ptr<Exporter>, const QString& error)> ended;
    };

    Take(const gpu::Module& module, RecordPlan plan, Preset preset, PictureSource::Camera camera,
         Hooks hooks);

    /// Replaces an earlier recording in the folder. It has to be admitted as the pacemaker first.
    void begin(Runner& runner);
    /// Keeps the frames so far.
    void cancel(Runner& runner);

    void release(Runner& runner) override;
    Pace pace(Runner& runner) override;

private:
    void addMetrics(const Runner& runner);
    void end(Runner& runner, const QString& error);

    const gpu::Module& m_module;
    RecordPlan m_plan;
    Preset m_preset;
    PictureSource::Camera m_camera;
    Hooks m_hooks;
    std::shared_ptr<Exporter> m_exporter;
    qint64 m_firstStep = 0;
    std::unique_ptr<CsvWriter> m_metrics;
    std::vector<Metric> m_columns;
    qint64 m_measuredStep = -1;
};

} // namespace meniscus::ui
