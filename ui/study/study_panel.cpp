#include "ui/study/study_panel.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/presets/preset_actions.h"
#include "ui/study/study_dialog.h"
#include "ui/study/study_plot.h"
#include "ui/theme.h"

#include "ui/study/case_gallery.h"
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QProgressBar>
#include <QSplitter>
#include <QToolBar>

namespace meniscus::ui {
namespace {

/// The folder is polled, as a network's file system tells of no changes.
constexpr int kWatchMs = 700;

/// "4 of 6 finished, 1 failed".
QString tallyOf(const StudyTable& table)
{
    QMap<QString, int> counts;
    for (const StudyCase& row : table.cases)
        ++counts[row.status];
    QStringList parts{QString("%1 of %2 finished").arg(counts.take("finished")).arg(table.cases.size())};
    counts.remove("pending");
    for (const auto& [status, count] : counts.asKeyValueRange())
        parts.append(QString::number(count) + ' ' + status);
    return parts.join(", ");
}

} // namespace

StudyPanel::StudyPanel(Lab& lab, PresetActions& presets, const QString& program)
    : m_lab(lab),
      m_presets(presets),
      m_job(program),
      m_menu(new QMenu("S&tudy", this)),
      m_cases(new CaseTable),
      m_welcome(new QLabel("A study runs these settings many times, with other values of the knobs that you "
                           "choose.\nStart a new one, or open the folder of a sweep or a run.")),
      m_status(new QLabel),
      m_progress(new QProgressBar),
      m_plot(new StudyPlot(new CaseGallery(*m_cases)))
{
    setAccessibleName("Study");
    addCommands();
    auto* splitter = new QSplitter;
    splitter->addWidget(createCasesSide());
    splitter->addWidget(m_plot);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({4600, 5400});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(splitter);

    connect(&m_job, &StudyJob::ended, this, &StudyPanel::finish);
    connect(&m_watch, &QTimer::timeout, this, [this] {
        if (!visibleRegion().isEmpty() && !m_isOpening)
            read(m_folder, false);
    });
    connect(m_cases, &QTableView::activated, m_load, &QAction::trigger);
    connect(m_cases->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        m_plot->setCases(m_cases->selectedCases());
        showState();
    });
    showState();
}

StudyPanel::~StudyPanel()
{
    m_cases->selectionModel()->disconnect(this); // the members go before the widgets
}

void StudyPanel::open(const QString& folder)
{
    m_isOpening = true;
    read(folder, true);
}

void StudyPanel::start(const StudyRequest& request, bool resume)
{
    if (isRunning())
        return;
    m_request = request;
    m_request.folder = m_folder = QFileInfo(request.folder).canonicalFilePath();
    m_isResumable = true;
    if (!resume)
        showTable({});
    m_lab.setPlaying(false); // it would share the device with the cases, and spoil their timings
    m_job.start(request, resume);
    showState();
    emit opened();
}

bool StudyPanel::confirmClosing()
{
    if (!isRunning() || m_job.isStopping())
        return true;
    QMessageBox question(QMessageBox::Question, "A Study Is Running",
                         "Stop the study? What is done is kept, and you can open it and resume later.",
                         QMessageBox::Cancel, window());
    question.addButton("&Stop and Quit", QMessageBox::AcceptRole);
    return question.exec() != QMessageBox::Cancel;
}

void StudyPanel::addCommands()
{
    m_new = m_menu->addAction(themedIcon("add"), "&New Study…", QKeySequence("Ctrl+Shift+N"), this,
                              &StudyPanel::askAndStart);
    m_open = m_menu->addAction(themedIcon("open"), "&Open Study…", QKeySequence("Ctrl+Shift+O"), this,
                               &StudyPanel::askAndOpen);
    m_menu->addSeparator();
    m_cancel = m_menu->addAction(themedIcon("close"), "&Cancel", this, [this] {
        m_job.cancel();
        showState();
    });
    m_resume = m_menu->addAction(themedIcon("play"), "&Resume", this, [this] {
        if (const auto request = StudyRequest::savedIn(m_folder))
            start(*request, true);
        else
            m_lab.report(Lab::Severity::Error, m_folder + ": no longer says how it was started.");
    });
    m_menu->addSeparator();
    m_load = m_menu->addAction("&Load Case", this, [this] { m_presets.openRun(selectedFolder()); });
    m_beside = m_menu->addAction("Show Case &Beside", this, [this] { emit wantedBeside(selectedFolder()); });
    m_menu->addAction(m_plot->exportAction());
    m_new->setIconText("New…");
    m_open->setIconText("Open…");
    m_load->setToolTip("Open the selected case in the workbench, with its curves, to go to any moment of it");
    m_beside->setIconText("Beside");
    m_beside->setToolTip(
        "Show the selected case beside the current run, at the same time and from the same camera");
}

QWidget* StudyPanel::createCasesSide()
{
    auto* bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize({16, 16});
    bar->layout()->setContentsMargins({});
    bar->addActions({m_new, m_open, m_cancel, m_resume, m_load, m_beside});

    m_welcome->setAlignment(Qt::AlignCenter);
    m_welcome->setWordWrap(true);
    mute(*m_welcome);
    m_status->setObjectName("status");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setIndent(4);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setAccessibleName("Progress of the study");
    m_progress->setFixedSize(7 * fontMetrics().height(), fontMetrics().height());

    auto* foot = new QHBoxLayout;
    foot->addWidget(m_status, 1);
    foot->addWidget(m_progress);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(bar);
    column->addWidget(m_welcome, 1);
    column->addWidget(m_cases, 1);
    column->addLayout(foot);
    return side;
}

void StudyPanel::askAndStart()
{
    if (StudyDialog dialog(m_lab.preset(), m_request, window()); dialog.exec() == QDialog::Accepted)
        start(dialog.request(), false);
}

void StudyPanel::askAndOpen()
{
    const QString folder = QFileDialog::getExistingDirectory(window(), "Open the Folder of a Sweep or a Run",
                                                             QFileInfo(m_folder).path());
    if (!folder.isEmpty())
        open(folder);
}

/// Empty unless just one case is selected.
QString StudyPanel::selectedFolder() const
{
    const std::vector<size_t> cases = m_cases->selectedCases();
    return cases.size() == 1 ? table().cases[cases.front()].folder : QString();
}

void StudyPanel::finish(StudyJob::Ending ending, const QString& reason)
{
    const QString study = "The study " + QFileInfo(m_request.folder).fileName();
    if (ending == StudyJob::Ending::Failed)
        m_lab.report(Lab::Severity::Error, study + " did not finish. " + reason);
    else if (ending == StudyJob::Ending::Finished)
        m_lab.report(Lab::Severity::Notice, study + " has finished.");
    if (!m_isOpening)
        read(m_folder, false);
    showState();
}

void StudyPanel::read(const QString& folder, bool isOpening)
{
    m_errand.run([=, this, types = m_lab.types()]() -> std::function<void()> {
        try {
            return [=, this, table = readStudy(folder, types),
                    isResumable = StudyRequest::savedIn(folder).has_value()] {
                if (isOpening) {
                    m_isOpening = false;
                    m_folder = table.folder;
                    m_isResumable = isResumable;
                    for (const QString& doubt : table.doubts.mid(0, 3))
                        m_lab.report(Lab::Severity::Warning, doubt);
                    emit opened();
                }
                if (table.folder == m_folder)
                    showTable(table);
            };
        } catch (const std::exception& exception) {
            // A sweep that is starting has no summary yet.
            return [=, this, message = describe(exception)] {
                if (!isOpening)
                    return;
                m_isOpening = false;
                m_lab.report(Lab::Severity::Error, message);
            };
        }
    });
}

void StudyPanel::showTable(const StudyTable& table)
{
    if (table != m_cases->table()) {
        m_cases->setTable(table);
        m_plot->setTable(table, m_cases->selectedCases());
    }
    showState();
}

void StudyPanel::showState()
{
    const std::vector<StudyCase>& cases = table().cases;
    const bool isComplete = !cases.empty() && std::ranges::all_of(cases, &StudyCase::isFinished);
    const bool isRunningHere = isRunning() && m_folder == m_request.folder;
    m_new->setEnabled(!isRunning());
    m_cancel->setEnabled(isRunning() && !m_job.isStopping());
    m_cancel->setVisible(isRunning());
    m_resume->setVisible(!isRunning() && m_isResumable && !isComplete);
    for (QAction* action : {m_load, m_beside}) {
        action->setEnabled(!selectedFolder().isEmpty());
        action->setVisible(!m_folder.isEmpty());
    }
    m_welcome->setVisible(m_folder.isEmpty());
    for (QWidget* part : QWidgetList{m_cases, m_status, m_plot})
        part->setVisible(!m_folder.isEmpty());

    double done = 0;
    for (const StudyCase& row : cases)
        done += row.status == "failed" ? 1 : row.progress;
    m_progress->setVisible(isRunningHere);
    m_progress->setValue(cases.empty() ? 0 : int(100 * done / double(cases.size())));
    const QString state = isRunningHere && m_job.isStopping() ? "stopping…"
                          : !cases.empty()                    ? tallyOf(table())
                          : isRunningHere                     ? "starting…"
                                                              : "no case has started";
    m_status->setText(QFileInfo(m_folder).fileName() + ": " + state);
    m_status->setToolTip(plainTip((QStringList{m_folder} + table().doubts).join('\n')));

    if (m_folder.isEmpty() || (isComplete && !isRunningHere))
        m_watch.stop();
    else if (!m_watch.isActive())
        m_watch.start(kWatchMs);
}

} // namespace meniscus::ui
