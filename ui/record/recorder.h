// Steps the Lab's simulation and exports its states, a little at a time from the event loop.
#pragma once

#include "core/export/exporter.h"
#include "core/export/video_encoder.h"

#include <QSize>
#include <QTimer>

#include <optional>

namespace meniscus {
class Lab;
}

namespace meniscus::gpu {
struct Module;
}

namespace meniscus::ui {

class PictureSource;

struct RecordPlan
{
    QString folder;
    QList<const ExportKind*> kinds;
    QSize size;
    qint64 stepsPerFrame = 1;
    qint64 frames = 1;
    bool fromStart = false;
    bool video = false;
};

/// Destroying it cancels the recording. The frames so far stay.
class Recorder : public QObject
{
    Q_OBJECT

public:
    /// Replaces earlier exports in the folder, and pauses the Lab. Throws if it can't start.
    Recorder(Lab& lab, const gpu::Module& module, PictureSource& pictures, RecordPlan plan);

    qint64 framesTaken() const { return m_exporter ? m_exporter->count() : 0; }
    bool isEncoding() const { return m_encoder != nullptr; }

signals:
    void progressed();
    /// `error` is empty if every file is written.
    void ended(const QString& error);

private:
    void work();
    bool takeFrames(Exporter& exporter);
    bool finishFiles(Exporter& exporter);
    void end(const QString& error);

    Lab& m_lab;
    RecordPlan m_plan;
    std::optional<Exporter> m_exporter;
    std::unique_ptr<VideoEncoder> m_encoder;
    std::optional<qint64> m_firstStep;
    QTimer m_timer;
};

} // namespace meniscus::ui
