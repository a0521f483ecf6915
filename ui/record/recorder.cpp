#include "ui/record/recorder.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "gpu/exports.h"
#include "ui/viewport/picture_source.h"

namespace meniscus::ui {
namespace {

/// A turn starts no more work after this long, which leaves the window time to answer.
constexpr int kRecorderTurnMs = 25;
constexpr int kRecorderPauseMs = 1;

} // namespace

Recorder::Recorder(Lab& lab, const gpu::Module& module, PictureSource& pictures, RecordPlan plan)
    : m_lab(lab), m_plan(std::move(plan))
{
    if (m_plan.video)
        VideoEncoder::requireInstalled();
    const auto draw = [&pictures, size = m_plan.size] { return pictures.picture(size, true); };
    if (m_plan.kinds.contains(&kFrameExport))
        draw(); // a size that the device refuses must not cost an earlier recording
    if (!QDir().mkpath(m_plan.folder) || !QFileInfo(m_plan.folder).isWritable())
        throw badInput(m_plan.folder + ": this folder can't be made or written to. Choose another.");

    lab.setPlaying(false);
    lab.point({}); // a pointer that was left over the viewport would press on every frame
    if (m_plan.fromStart)
        lab.reset();
    if (!lab.simulation() || !lab.current().run.failure.isEmpty())
        throw runFailed("This run has failed, and can't go on. Reset it, or record from the start.");
    std::vector<ExportSeries> series;
    for (const ExportKind* kind : std::as_const(m_plan.kinds))
        series.push_back(gpu::exportSeries(*kind, module, *lab.simulation(), draw));
    removeOutputFiles(m_plan.folder, filesOfOutputs(m_plan.folder, exportOutputs()));
    const double step = lab.simulation()->stepSeconds();
    m_exporter.emplace(m_plan.folder, std::move(series), double(m_plan.stepsPerFrame) * step, step);

    connect(&lab, &Lab::simulationLeaving, this, [this] {
        if (m_timer.isActive() && framesTaken() < m_plan.frames)
            end("The recording has stopped, as the simulation was restarted.");
    });
    connect(&m_timer, &QTimer::timeout, this, &Recorder::work);
    m_timer.start(kRecorderPauseMs);
}

void Recorder::work()
{
    if (!m_exporter)
        return;
    Exporter& exporter = *m_exporter;
    try {
        const bool isDone = takeFrames(exporter) && finishFiles(exporter);
        emit progressed();
        if (isDone)
            end({});
    } catch (const std::exception& exception) {
        end(describe(exception));
    }
}

/// Returns whether all are taken. The Lab is paused, so it takes only the steps that are asked for here.
bool Recorder::takeFrames(Exporter& exporter)
{
    QElapsedTimer turn;
    turn.start();
    while (exporter.count() < m_plan.frames) {
        if (turn.hasExpired(kRecorderTurnMs) || !exporter.hasRoom())
            return false;
        const LiveRun& run = m_lab.current().run;
        if (!run.failure.isEmpty())
            throw runFailed(run.failure);
        if (!run.midStep) {
            m_firstStep = m_firstStep.value_or(run.steps);
            const qint64 before = exporter.count();
            exporter.offer(run.steps - *m_firstStep);
            if (exporter.count() > before)
                continue; // drawing may have used up the turn
            m_lab.step();
        }
        m_lab.advance(0);
    }
    return true;
}

bool Recorder::finishFiles(Exporter& exporter)
{
    if (exporter.pending() > 0)
        return false;
    if (!m_plan.video)
        return true;
    if (!m_encoder)
        m_encoder =
            std::make_unique<VideoEncoder>(m_plan.folder, exporter.intervalSeconds());
    if (!m_encoder->waitForEnd(kRecorderTurnMs))
        return false;
    m_encoder->keep();
    return true;
}

void Recorder::end(const QString& error)
{
    m_timer.stop();
    emit ended(error);
}

} // namespace meniscus::ui
