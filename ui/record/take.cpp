#include "ui/record/take.h"

#include "core/error.h"
#include "core/preset/named_files.h"
#include "core/profile/metric_values.h"
#include "core/run/run_folder.h"
#include "core/run/run_tables.h"
#include "gpu/exports.h"

namespace meniscus::ui {

QStringList recordingOutputs()
{
    return exportOutputs() + QStringList{RunFolder::kPreset, RunFolder::kMetrics};
}

Take::Take(const gpu::Module& module, RecordPlan plan, Preset preset, PictureSource::Camera camera,
           Hooks hooks)
    : m_module(module),
      m_plan(std::move(plan)),
      m_preset(std::move(preset)),
      m_camera(std::move(camera)),
      m_hooks(std::move(hooks))
{
}

void Take::begin(Runner& runner)
{
    try {
        if (!runner.simulation() || !runner.failure().isEmpty())
            throw runFailed("This run has failed, and can't go on. Reset it, or record from the start.");
        if (runner.type() != m_module.type)
            throw runFailed("Another simulation has been chosen meanwhile.");
        std::vector<ExportSeries> series;
        series.reserve(m_plan.kinds.size());
        for (const ExportKind* kind : std::as_const(m_plan.kinds))
            series.push_back(gpu::exportSeries(*kind, m_module, m_preset, *runner.simulation(),
                                               [this, &runner] { return m_camera(runner); }));
        removeOutputFiles(m_plan.folder, filesOfOutputs(m_plan.folder, recordingOutputs()));
        const QDir folder(m_plan.folder);
        savePresetWithFiles(m_preset, folder.filePath(RunFolder::kPreset));
        m_columns = runner.simulation()->metrics();
        m_metrics =
            std::make_unique<CsvWriter>(folder.filePath(RunFolder::kMetrics), metricColumns(m_columns));
        const double step = runner.simulation()->stepSeconds();
        m_exporter = std::make_shared<Exporter>(m_plan.folder, std::move(series),
                                                double(m_plan.stepsPerFrame) * step, step);
        m_firstStep = runner.state().steps + (runner.state().midStep ? 1 : 0);
    } catch (const std::exception& exception) {
        end(runner, describe(exception));
    }
}

Guest::Pace Take::pace(Runner& runner)
{
    try {
        addMetrics(runner);
        if (!m_exporter->hasRoom())
            return Pace::Wait;
        const qint64 before = m_exporter->count();
        m_exporter->offer(runner.state().steps - m_firstStep);
        if (const qint64 count = m_exporter->count(); count > before)
            runner.reply([progressed = m_hooks.progressed, count] { progressed(count); });
        if (m_exporter->count() < m_plan.frames)
            return Pace::Step;
        end(runner, {});
    } catch (const std::exception& exception) {
        end(runner, describe(exception));
    }
    return Pace::Wait;
}

void Take::release(Runner& runner)
{
    end(runner, runner.failure().isEmpty() ? "The recording has stopped, as the simulation was restarted."
                                           : runner.failure());
}

void Take::cancel(Runner& runner)
{
    m_camera = {};
    m_metrics.reset();
    m_exporter.reset(); // it waits for the files, and lists them
    runner.dismiss(*this);
}

/// The columns stay those of the start, though probes can be edited meanwhile.
void Take::addMetrics(const Runner& runner)
{
    const RunState state = runner.state();
    if (std::exchange(m_measuredStep, state.steps) == state.steps)
        return;
    const Simulation& simulation = *runner.simulation();
    std::vector<double> row = valuesFor(m_columns, simulation.metrics(), simulation.measure());
    row.insert(row.begin(), {double(state.steps), state.seconds});
    m_metrics->addRow(row);
}

void Take::end(Runner& runner, const QString& error)
{
    std::shared_ptr<Exporter> exporter = error.isEmpty() ? std::move(m_exporter) : nullptr;
    cancel(runner);
    runner.reply([ended = m_hooks.ended, exporter = std::move(exporter), error] { ended(exporter, error); });
}

} // namespace meniscus::ui
