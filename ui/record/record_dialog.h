// Asks what to record, and then shows how far the recording has come.
#pragma once

#include <QDialog>
#include <QElapsedTimer>

#include <memory>

class QAbstractButton;
class QCheckBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QSpinBox;

namespace meniscus {
class Lab;
struct ExportKind;
} // namespace meniscus

namespace meniscus::gpu {
struct Module;
}

namespace meniscus::ui {

class PictureSource;
class Recorder;
struct RecordPlan;

/// It leaves the window free to be used meanwhile, and it stays open after a failure.
class RecordDialog : public QDialog
{
public:
    /// `module` is that of the Lab's current simulation.
    RecordDialog(Lab& lab, const gpu::Module& module, PictureSource& pictures, QWidget* parent);
    ~RecordDialog() override;

    /// Starts the recording. The dialog closes when that is done.
    void accept() override;
    /// Cancels it.
    void reject() override;

private:
    void addFolderRow(QFormLayout& form);
    void addKindsRow(QFormLayout& form);
    void addSizeRow(QFormLayout& form);
    void addTimeRows(QFormLayout& form);
    void followStep();
    double stepSeconds() const;
    RecordPlan plan() const;
    void remember() const;
    void showPlan();
    void showProgress();
    void setBusy(bool busy);
    void finish(const QString& error);
    void reportFrames(const QString& outcome);

    Lab& m_lab;
    const gpu::Module& m_module;
    PictureSource& m_pictures;
    QWidget* m_fields;
    QLineEdit* m_folder;
    QList<std::pair<const ExportKind*, QCheckBox*>> m_kinds;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_interval;
    double m_intervalSeconds = 0; ///< that the user wants, which the steps come as near to as they can
    QDoubleSpinBox* m_length;
    QCheckBox* m_fromStart;
    QCheckBox* m_video;
    QLabel* m_status;
    QProgressBar* m_progress;
    QAbstractButton* m_start = nullptr;
    std::unique_ptr<Recorder> m_recorder;
    QElapsedTimer m_sinceStart;
};

} // namespace meniscus::ui
