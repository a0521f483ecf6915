// The pictures and the series of files that a run writes.
#pragma once

#include "core/export/exporter.h"
#include "core/run/export_options.h"
#include "core/run/run_record.h"
#include "gpu/photographer.h"

namespace meniscus::app {

class RunExports
{
public:
    static constexpr double kUsualPixelRatio = 1.5;

    /// Throws for an export that can't be made, and writes nothing yet. Its arguments must outlive it.
    RunExports(const ExportOptions& options, gpu::Device& device, gpu::DeviceFactory& factory,
               const Preset& preset, const Simulation& simulation);

    /// Of the current state. The options must ask for a picture or for frames.
    QImage picture();

    /// Goes on from what the folder's earlier run has exported. Throws if that can't be kept.
    void resume(const QString& folder, const RunContents& earlier, qint64 steps);
    /// Takes each state in turn, from the start or from the step that was resumed.
    void offer(const QString& folder, qint64 steps);
    /// Waits until every state so far is written and listed.
    void flush();
    /// Adds the last state, unless the run ended within a step, and waits for the files.
    void finish(std::optional<qint64> lastSteps);
    /// Makes the video if one was asked for. Returns false if the program is interrupted first.
    bool makeVideo(const QString& folder);

private:
    const ExportOptions& m_options;
    const Preset& m_preset;
    const Simulation& m_simulation;
    std::unique_ptr<gpu::Photographer> m_photographer;
    qint64 m_steps = 0; ///< of the state that was offered last
    std::vector<ExportSeries> m_series;
    std::optional<Exporter::Earlier> m_earlier;
    std::optional<Exporter> m_exporter;
};

} // namespace meniscus::app
