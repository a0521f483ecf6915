// Has the Runner step and export the Lab's simulation, and then finishes the files.
#pragma once

#include "core/export/video_encoder.h"
#include "ui/record/take.h"

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// Destroying it cancels the recording. The frames so far stay.
class Recorder : public QObject
{
    Q_OBJECT

public:
    /// Pauses the Lab. The frames keep the look and the camera of this moment. Throws if it can't start.
    Recorder(Lab& lab, const gpu::Module& module, const PictureSource& pictures, RecordPlan plan);
    ~Recorder() override;

    const RecordPlan& plan() const { return m_plan; }
    qint64 framesTaken() const { return m_framesTaken; }
    bool isEncoding() const { return m_encoder != nullptr; }

signals:
    void progressed();
    /// `error` is empty if every file is written.
    void ended(const QString& error);

private:
    Take::Hooks hooksForTake();
    void begin();
    void finishFiles();

    Lab& m_lab;
    RecordPlan m_plan;
    std::shared_ptr<Take> m_take;
    qint64 m_framesTaken = 0;
    std::shared_ptr<Exporter> m_exporter; ///< once every state is taken
    std::unique_ptr<VideoEncoder> m_encoder;
    QTimer m_poll;
};

} // namespace meniscus::ui
