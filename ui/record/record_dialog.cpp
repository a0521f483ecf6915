#include "ui/record/record_dialog.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "core/model/run_length.h"
#include "core/preset/preset_file.h"
#include "core/text.h"
#include "gpu/exports.h"
#include "ui/controls.h"
#include "ui/record/recorder.h"
#include "ui/theme.h"
#include "ui/viewport/picture_source.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace meniscus::ui {
namespace {

constexpr QSize kUsualFrameSize(1280, 720);
constexpr int kLongestFrameSide = 16384;
constexpr double kUsualFrameSeconds = 1.0 / 30;
constexpr double kLongestRecordingSeconds = 3600;

QString frameCountText(qint64 frames)
{
    return groupedNumber(double(frames)) + (frames == 1 ? " frame" : " frames");
}

QString kindSetting(const ExportKind& kind)
{
    return QString("record/write/") + kind.name;
}

} // namespace

RecordDialog::RecordDialog(Lab& lab, const gpu::Module& module, PictureSource& pictures, QWidget* parent)
    : QDialog(parent),
      m_lab(lab),
      m_module(module),
      m_pictures(pictures),
      m_fields(new QWidget),
      m_folder(new QLineEdit),
      m_width(new QSpinBox),
      m_height(new QSpinBox),
      m_interval(new QSpinBox),
      m_length(new QDoubleSpinBox),
      m_fromStart(new QCheckBox("Reset first, to record from the &start")),
      m_video(new QCheckBox("Make a &video of the pictures")),
      m_status(new QLabel),
      m_progress(new QProgressBar)
{
    setWindowTitle("Record");
    lab.setPlaying(false);
    auto* form = new QFormLayout(m_fields);
    form->setContentsMargins({});
    addFolderRow(*form);
    addKindsRow(*form);
    addSizeRow(*form);
    addTimeRows(*form);
    form->addRow("", m_fromStart);
    form->addRow("", m_video);
    m_fromStart->setChecked(QSettings().value("record/fromStart", true).toBool());
    m_video->setChecked(VideoEncoder::isInstalled() && QSettings().value("record/video", true).toBool());
    if (!VideoEncoder::isInstalled())
        m_video->setText(m_video->text() + " (needs ffmpeg, which is not installed)");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);
    m_progress->setMinimumWidth(fontMetrics().averageCharWidth() * 40);

    QDialogButtonBox* buttons = dialogButtons(*this, "&Record");
    m_start = buttons->buttons().constFirst();
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    for (QWidget* part : QList<QWidget*>{m_fields, m_status, m_progress, buttons})
        column->addWidget(part);
    setBusy(false);
    followStep();
    connect(&lab, &Lab::simulationChanged, this, &RecordDialog::followStep);
    connect(&lab, &Lab::started, this, &RecordDialog::followStep);
    // What it offers is that of one simulation.
    connect(&lab, &Lab::presetReplaced, this, [this] {
        if (!m_recorder && m_lab.preset().type != m_module.type)
            reject();
    });
}

RecordDialog::~RecordDialog() = default;

void RecordDialog::addFolderRow(QFormLayout& form)
{
    const QDir parent(QSettings().value("record/parent", QDir::currentPath()).toString());
    m_folder->setAccessibleName("Folder");
    m_folder->setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    m_folder->setText(parent.filePath(fileStemFor(m_lab.preset().name) + "-recording"));
    m_folder->selectAll();
    QPushButton* browse = browseButton();
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(this, "Record Into", plan().folder);
        if (!chosen.isEmpty())
            m_folder->setText(chosen);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(m_folder, 1);
    row->addWidget(browse);
    form.addRow("Folder", row);
}

/// It offers what this simulation has.
void RecordDialog::addKindsRow(QFormLayout& form)
{
    auto* grid = new QGridLayout;
    for (const ExportKind* kind : exportKinds()) {
        if (!gpu::canExport(m_module, m_lab.preset(), *kind))
            continue;
        auto* box = new QCheckBox(kind->label);
        box->setChecked(QSettings().value(kindSetting(*kind), kind == &kFrameExport).toBool());
        if (kind->collection)
            box->setToolTip(QString("ParaView opens %1 as a time series").arg(kind->collection));
        connect(box, &QCheckBox::toggled, this, &RecordDialog::showPlan);
        grid->addWidget(box, int(m_kinds.size() / 2), int(m_kinds.size() % 2));
        m_kinds.append({kind, box});
    }
    if (m_kinds.size() == 1)
        m_kinds.first().second->setChecked(true);
    form.addRow("Write", grid);
}

void RecordDialog::addSizeRow(QFormLayout& form)
{
    auto* row = new QHBoxLayout;
    const auto add = [row](QSpinBox* box, const char* name, int pixels) {
        box->setAccessibleName(name);
        box->setSuffix(" px");
        box->setRange(1, kLongestFrameSide);
        box->setValue(pixels);
        row->addWidget(box, 1);
    };
    const QSize size = QSettings().value("record/size", kUsualFrameSize).toSize();
    add(m_width, "Width", size.width());
    row->addWidget(new QLabel("×"));
    add(m_height, "Height", size.height());
    form.addRow("Picture size", row);
    auto* note = new QLabel("Display › Picture sets the background and the time stamp.");
    mute(*note);
    form.addRow("", note);
}

/// The interval is in steps, since only whole steps can be evenly spaced.
void RecordDialog::addTimeRows(QFormLayout& form)
{
    const QSettings settings;
    m_intervalSeconds = settings.value("record/interval", kUsualFrameSeconds).toDouble();
    m_interval->setAccessibleName("Interval");
    m_interval->setRange(1, 100'000);
    form.addRow("&Interval", m_interval);
    m_length->setAccessibleName("Length");
    m_length->setRange(0.01, kLongestRecordingSeconds);
    m_length->setSuffix(" s of simulated time");
    m_length->setValue(settings.value("record/length", RunLength().seconds).toDouble());
    form.addRow("&Length", m_length);
    connect(m_interval, &QSpinBox::valueChanged, this, [this](int steps) {
        m_intervalSeconds = steps * stepSeconds();
        showPlan();
    });
    connect(m_length, &QDoubleSpinBox::valueChanged, this, &RecordDialog::showPlan);
}

/// The length of a step is known only once the simulation has started.
void RecordDialog::followStep()
{
    if (m_recorder)
        return;
    const QSignalBlocker blocker(m_interval);
    m_interval->setSuffix(m_lab.simulation() ? QString(" × the step of %1 s").arg(stepSeconds(), 0, 'g', 4)
                                             : QString(" × the step"));
    m_interval->setValue(
        int(std::clamp<double>(std::round(m_intervalSeconds / stepSeconds()), 1, m_interval->maximum())));
    showPlan();
}

double RecordDialog::stepSeconds() const
{
    return m_lab.simulation() ? m_lab.simulation()->stepSeconds : kUsualFrameSeconds;
}

RecordPlan RecordDialog::plan() const
{
    const RunLength length{.steps = {}, .seconds = m_length->value()};
    QList<const ExportKind*> kinds;
    for (const auto& [kind, box] : m_kinds)
        if (box->isChecked())
            kinds.append(kind);
    return {.folder = typedPath(*m_folder),
            .kinds = kinds,
            .size = {m_width->value(), m_height->value()},
            .stepsPerFrame = m_interval->value(),
            .frames = length.stepCount(m_interval->value() * stepSeconds()) + 1,
            .fromStart = m_fromStart->isChecked(),
            .video = m_video->isChecked() && kinds.contains(&kFrameExport)};
}

void RecordDialog::remember() const
{
    QSettings settings;
    settings.setValue("record/parent", QFileInfo(plan().folder).path());
    settings.setValue("record/size", plan().size);
    settings.setValue("record/interval", m_interval->value() * stepSeconds());
    settings.setValue("record/length", m_length->value());
    settings.setValue("record/fromStart", m_fromStart->isChecked());
    if (m_kinds.size() > 1)
        for (const auto& [kind, box] : m_kinds)
            settings.setValue(kindSetting(*kind), box->isChecked());
    if (VideoEncoder::isInstalled())
        settings.setValue("record/video", m_video->isChecked());
}

void RecordDialog::accept()
{
    if (m_recorder || plan().kinds.isEmpty() || !m_lab.simulation())
        return;
    if (m_folder->text().trimmed().isEmpty()) {
        finish("Name a folder for the files.");
        return;
    }
    const RecordPlan chosen = plan();
    if (!filesOfOutputs(chosen.folder, recordingOutputs()).isEmpty() &&
        QMessageBox::question(this, windowTitle(),
                              chosen.folder +
                                  " holds earlier exports, a preset.json or a metrics.csv. Replace them?",
                              QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes)
        return;
    try {
        m_recorder = std::make_unique<Recorder>(m_lab, m_module, m_pictures, chosen);
    } catch (const std::exception& exception) {
        finish(describe(exception));
        return;
    }
    connect(m_recorder.get(), &Recorder::progressed, this, &RecordDialog::showProgress);
    // Queued, as finishing destroys the recorder.
    connect(m_recorder.get(), &Recorder::ended, this, &RecordDialog::finish, Qt::QueuedConnection);
    remember();
    m_sinceStart.start();
    setBusy(true);
    showProgress();
}

void RecordDialog::reject()
{
    if (m_recorder)
        reportFrames("Cancelled the recording, and kept %1 in %2.");
    m_recorder.reset();
    QDialog::reject();
}

void RecordDialog::showPlan()
{
    const RecordPlan chosen = plan();
    const bool hasPictures = chosen.kinds.contains(&kFrameExport);
    m_width->setEnabled(hasPictures);
    m_height->setEnabled(hasPictures);
    m_video->setEnabled(hasPictures && VideoEncoder::isInstalled());
    m_start->setEnabled(!chosen.kinds.isEmpty() && m_lab.simulation());
    if (!m_lab.simulation()) {
        showNote(*m_status, m_lab.current().run.isStarting
                                ? "The simulation is starting."
                                : "Nothing is running. Reset the simulation first.");
        return;
    }
    const double seconds = m_interval->value() * stepSeconds();
    showNote(*m_status, chosen.kinds.isEmpty()
                            ? QString("Choose something to write.")
                            : QString("%1, one every %2 s of simulated time.")
                                  .arg(frameCountText(chosen.frames), QString::number(seconds, 'g', 4)));
}

void RecordDialog::showProgress()
{
    if (m_recorder->isEncoding()) {
        m_progress->setRange(0, 0);
        m_status->setText("Making the video…");
        return;
    }
    const auto taken = double(m_recorder->framesTaken());
    const auto frames = double(m_recorder->plan().frames);
    m_progress->setRange(0, 100);
    m_progress->setValue(int(100 * taken / frames));
    QString text = QString("Frame %1 of %2").arg(groupedNumber(taken), groupedNumber(frames));
    if (taken > 1)
        text += ", " + duration(double(m_sinceStart.elapsed()) / 1000 * (frames - taken) / taken) + " left";
    showNote(*m_status, text);
}

void RecordDialog::setBusy(bool busy)
{
    m_fields->setVisible(!busy); // so that it covers less of the viewport
    m_start->setVisible(!busy);
    m_progress->setVisible(busy);
    if (!busy)
        m_folder->setFocus();
}

void RecordDialog::finish(const QString& error)
{
    if (m_recorder && error.isEmpty()) {
        reportFrames(m_recorder->plan().video ? "Recorded %1 and a video in %2." : "Recorded %1 in %2.");
        QDialog::accept();
    }
    m_recorder.reset();
    setBusy(false);
    showProblem(*m_status, error);
}

void RecordDialog::reportFrames(const QString& outcome)
{
    m_lab.report(Lab::Severity::Notice,
                 outcome.arg(frameCountText(m_recorder->framesTaken()), m_recorder->plan().folder));
}

} // namespace meniscus::ui
