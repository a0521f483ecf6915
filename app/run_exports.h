// The pictures and the series of files that a run writes.
#pragma once

#include "app/export_options.h"
#include "core/study/exporter.h"
#include "gpu/module.h"
#include "gpu/picture.h"

namespace meniscus::app {

class RunExports
{
public:
    /// Throws for an export that can't be made, and writes nothing yet. Its arguments must outlive it.
    RunExports(const ExportOptions& options, gpu::Device& device, gpu::DeviceFactory& factory,
               const Preset& preset, const Simulation& simulation);

    /// Of the current state.
    QImage picture();

    /// Cuts the folder's exports back to what an unbroken run had by this step, and goes on from them.
    void resume(const QString& folder, qint64 steps);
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
    gpu::DeviceFactory& m_factory;
    const Preset& m_preset;
    const Simulation& m_simulation;
    gpu::Picture m_picture;
    std::unique_ptr<gpu::Renderer> m_renderer;
    std::vector<ExportSeries> m_series;
    std::optional<Exporter> m_exporter;
};

} // namespace meniscus::app
