// The Study dock: starts, watches and opens sweeps, and shows their cases in a table and a chart.
#pragma once

#include "ui/study/case_table.h"
#include "ui/study/errand.h"
#include "ui/study/study_job.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QProgressBar;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class PresetActions;
class StudyPlot;

class StudyPanel : public QWidget
{
    Q_OBJECT

public:
    /// `program` is Meniscus itself, which runs the sweeps.
    StudyPanel(Lab& lab, PresetActions& presets, const QString& program);
    ~StudyPanel() override;

    void setDevice(const QString& device) { m_job.setDevice(device); }

    QMenu* menu() const { return m_menu; }
    const StudyTable& table() const { return m_cases->table(); }
    bool isRunning() const { return m_job.isRunning(); }

    /// Shows the folder of a sweep or a run once it is read. If it can't be, what is shown stays.
    void open(const QString& folder);
    /// The request must be saved in its folder.
    void start(const StudyRequest& request, bool resume);
    /// Asks whether a running study may be stopped.
    bool confirmClosing();

    QSize sizeHint() const override { return {640, 190}; }

signals:
    /// Another study is shown.
    void opened();
    void wantedBeside(const QString& folder);

private:
    void addCommands();
    QWidget* createCasesSide();
    void askAndStart();
    void askAndOpen();
    QString selectedFolder() const;
    void finish(StudyJob::Ending ending, const QString& reason);
    void read(const QString& folder, bool isOpening);
    void showTable(const StudyTable& table);
    void showState();

    Lab& m_lab;
    PresetActions& m_presets;
    StudyJob m_job;
    StudyRequest m_request; ///< the last that was started
    QString m_folder;       ///< that is watched
    bool m_isOpening = false;
    bool m_isResumable = false;
    QTimer m_watch;
    Errand m_errand;

    QMenu* m_menu;
    QAction* m_new = nullptr;
    QAction* m_open = nullptr;
    QAction* m_cancel = nullptr;
    QAction* m_resume = nullptr;
    QAction* m_load = nullptr;
    QAction* m_beside = nullptr;
    CaseTable* m_cases;
    QLabel* m_welcome;
    QLabel* m_status;
    QProgressBar* m_progress;
    StudyPlot* m_plot;
};

} // namespace meniscus::ui
