#include "ui/presets/preset_actions.h"

#include "core/error.h"
#include "core/model/lab.h"
#include "core/preset/preset_file.h"
#include "ui/theme.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStandardPaths>

namespace meniscus::ui {
namespace {

constexpr auto kFilter = "Presets (*.json);;All files (*)";

QString fileNameFor(const Preset& preset)
{
    static const QRegularExpression separators("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    return "my-" + preset.name.toLower().split(separators, Qt::SkipEmptyParts).join('-') + ".json";
}

/// A field offers its text when it loses the focus, which a shortcut doesn't take from it.
void commitTyping()
{
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace

QString userPresetFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/meniscus/presets";
}

PresetActions::PresetActions(Lab& lab, QWidget& window)
    : QObject(&window),
      m_lab(lab),
      m_window(window),
      m_open(new QAction(themedIcon("open"), "&Open…", this)),
      m_save(new QAction(themedIcon("save"), "&Save", this)),
      m_saveAs(new QAction("Save &As…", this))
{
    m_open->setShortcut(QKeySequence::Open);
    m_save->setShortcut(QKeySequence::Save);
    m_saveAs->setShortcut(QKeySequence("Ctrl+Shift+S"));
    connect(m_open, &QAction::triggered, this, &PresetActions::chooseAndOpen);
    connect(m_save, &QAction::triggered, this, &PresetActions::save);
    connect(m_saveAs, &QAction::triggered, this, &PresetActions::saveAs);
}

bool PresetActions::open(const QString& nameOrPath)
{
    commitTyping();
    try {
        const Preset preset = m_lab.read(nameOrPath);
        const Experiment* replaced = m_lab.experimentOf(*preset.type);
        return (!replaced || confirmDiscarding(*replaced)) &&
               m_lab.load(preset, builtInPresetNames().contains(nameOrPath) ? QString() : nameOrPath);
    } catch (const Error& error) {
        m_lab.report(Lab::Severity::Error, error.message());
        return false;
    }
}

bool PresetActions::confirmClosing()
{
    commitTyping();
    return std::ranges::all_of(m_lab.types(), [&](const SimulationType* type) {
        const Experiment* experiment = m_lab.experimentOf(*type);
        return !experiment || confirmDiscarding(*experiment);
    });
}

void PresetActions::chooseAndOpen()
{
    const QString& source = m_lab.current().source;
    const QString folder = QFileInfo::exists(userPresetFolder()) ? userPresetFolder() : QString();
    const QString path =
        QFileDialog::getOpenFileName(&m_window, "Open Preset", source.isEmpty() ? folder : source, kFilter);
    if (!path.isEmpty())
        open(path);
}

bool PresetActions::save()
{
    commitTyping();
    const QString source = m_lab.current().source;
    return source.isEmpty() ? saveAs() : saveTo(source, m_lab.preset().name);
}

bool PresetActions::saveAs()
{
    commitTyping();
    const QString source = m_lab.current().source;
    QDir().mkpath(userPresetFolder());
    QFileDialog dialog(&m_window, "Save Preset",
                       source.isEmpty() ? userPresetFolder() + '/' + fileNameFor(m_lab.preset()) : source,
                       kFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted)
        return false;
    const QString path = dialog.selectedFiles().constFirst();
    return saveTo(path, path == source ? m_lab.preset().name : QFileInfo(path).completeBaseName());
}

bool PresetActions::saveTo(const QString& path, const QString& name)
{
    if (!m_lab.save(path, name))
        return false;
    m_lab.report(Lab::Severity::Notice, "Saved " + QDir::toNativeSeparators(path));
    return true;
}

bool PresetActions::confirmDiscarding(const Experiment& experiment)
{
    if (!experiment.isModified())
        return true;
    QMessageBox question(QMessageBox::Question, "Unsaved Changes",
                         QString("Save your changes to “%1”?").arg(experiment.preset.name),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && m_lab.select(*experiment.preset.type) && save());
}

} // namespace meniscus::ui
