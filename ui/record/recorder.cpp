#include "ui/record/recorder.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "core/run/run_folder.h"

#include <QPointer>

namespace meniscus::ui {

Recorder::Recorder(Lab& lab, const gpu::Module& module, const PictureSource& pictures, RecordPlan plan)
    : m_lab(lab), m_plan(std::move(plan))
{
    if (m_plan.video)
        VideoEncoder::requireInstalled();
    if (!QDir().mkpath(m_plan.folder) || !QFileInfo(m_plan.folder).isWritable())
        throw badInput(m_plan.folder + ": this folder can't be made or written to. Choose another.");
    if (QDir(m_plan.folder).exists(RunFolder::kRecord))
        throw badInput(
            m_plan.folder +
            ": this is a run's folder, whose preset and metrics a recording would replace. Choose another.");
    m_poll.callOnTimeout(this, &Recorder::finishFiles);
    const PictureSource::Camera camera = pictures.camera(m_plan.size, true);
    m_take = std::make_shared<Take>(module, m_plan, lab.preset(), camera, hooksForTake());
    lab.setPlaying(false);

    // A size that the device refuses must cost neither the run nor an earlier recording.
    lab.visit(*this, [this, camera, draws = m_plan.kinds.contains(&kFrameExport)](Runner& runner) {
        QString error;
        try {
            if (draws && runner.simulation())
                PictureSource::Camera{camera}(runner);
        } catch (const std::exception& exception) {
            error = describe(exception);
        }
        return [this, error] {
            QTimer::singleShot(0, this, [this, error] { error.isEmpty() ? begin() : emit ended(error); });
        };
    });
}

Recorder::~Recorder()
{
    m_lab.visit(*this, [take = m_take](Runner& runner) {
        take->cancel(runner);
        return nullptr;
    });
}

Take::Hooks Recorder::hooksForTake()
{
    const QPointer self(this);
    return {.progressed =
                [self](qint64 frames) {
                    if (self) {
                        self->m_framesTaken = frames;
                        emit self->progressed();
                    }
                },
            .ended =
                [self](std::shared_ptr<Exporter> exporter, const QString& error) {
                    constexpr int kPollMs = 20;
                    if (self && exporter) {
                        self->m_exporter = std::move(exporter);
                        self->m_poll.start(kPollMs);
                    } else if (self) {
                        emit self->ended(error);
                    }
                }};
}

void Recorder::begin()
{
    m_lab.setPlaying(false);
    if (m_plan.fromStart)
        m_lab.reset();
    m_lab.visit(*this, [take = m_take](Runner& runner) {
        runner.admit(take, true);
        take->begin(runner);
        return nullptr;
    });
}

void Recorder::finishFiles()
{
    QString error;
    try {
        if (m_exporter->pending() > 0)
            return;
        if (m_plan.video && !m_encoder) {
            m_encoder = std::make_unique<VideoEncoder>(m_plan.folder, m_exporter->intervalSeconds());
            emit progressed();
        }
        if (m_encoder && !m_encoder->waitForEnd(0))
            return;
        if (m_encoder)
            m_encoder->keep();
    } catch (const std::exception& exception) {
        error = describe(exception);
    }
    m_poll.stop();
    emit ended(error);
}

} // namespace meniscus::ui
