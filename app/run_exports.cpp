#include "app/run_exports.h"

#include "app/console.h"
#include "app/interruption.h"
#include "core/error.h"
#include "core/export/video_encoder.h"
#include "gpu/exports.h"

namespace meniscus::app {
namespace {

constexpr int kVideoPollMs = 100;

} // namespace

RunExports::RunExports(const ExportOptions& options, gpu::Device& device, gpu::DeviceFactory& factory,
                       const Preset& preset, const Simulation& simulation)
    : m_options(options), m_preset(preset), m_simulation(simulation)
{
    if (options.picture || options.allKinds().contains(&kFrameExport))
        m_photographer = within("--size", [&] {
            return std::make_unique<gpu::Photographer>(device, factory, simulation, options.size);
        });
    for (const ExportKind* kind : options.allKinds())
        m_series.push_back(within(QString("--export ") + kind->name, [&] {
            return gpu::exportSeries(*kind, factory.moduleOf(preset), preset, simulation,
                                     [this] { return picture(); });
        }));
}

QImage RunExports::picture()
{
    const double seconds = double(m_steps) * m_simulation.stepSeconds();
    return m_photographer->take(m_preset, {.pixelRatio = kUsualPixelRatio, .seconds = seconds},
                                ExportOptions::kUsualSize);
}

void RunExports::resume(const QString& folder, const RunContents& earlier, qint64 steps)
{
    if (m_series.empty() || !earlier.outputs.contains(kExportTable))
        return;
    Exporter::Earlier found{steps, earlier.exports.value_or(m_options).everySeconds, {}};
    for (const ExportKind* kind : exportKinds())
        if (earlier.outputs.contains(kind->folderName()))
            found.kinds.append(kind);
    const RunRecord::Status status = readRunRecord(folder).value_or(RunRecord()).status;
    found.wasCutOff = status == RunRecord::Status::Running || status == RunRecord::Status::Failed;
    Exporter::requireListed(folder, found);
    m_earlier = found;
}

void RunExports::offer(const QString& folder, qint64 steps)
{
    m_steps = steps;
    if (m_series.empty())
        return;
    if (!m_exporter)
        m_exporter.emplace(folder, m_series, m_options.everySeconds, m_simulation.stepSeconds(), m_earlier);
    m_exporter->offer(steps);
}

void RunExports::flush()
{
    if (m_exporter)
        m_exporter->wait();
}

void RunExports::finish(std::optional<qint64> lastSteps)
{
    if (!m_exporter)
        return;
    if (lastSteps)
        m_exporter->take(*lastSteps);
    m_exporter->wait();
}

bool RunExports::makeVideo(const QString& folder)
{
    if (!m_options.video || !m_exporter || m_exporter->count() == 0)
        return true;
    VideoEncoder encoder(folder, m_exporter->intervalSeconds());
    while (!isInterrupted() && !encoder.waitForEnd(kVideoPollMs)) {
    }
    // Ctrl+C reaches ffmpeg too, and is then no failure of its own.
    if (isInterrupted())
        return false;
    if (const QString earlier = encoder.keep(); !earlier.isEmpty())
        printWarning("Some frames are missing, so the video starts later. The earlier one is now " + earlier +
                     '.');
    return true;
}

} // namespace meniscus::app
