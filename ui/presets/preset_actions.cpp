#include "ui/presets/preset_actions.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "core/preset/named_files.h"
#include "core/preset/preset_file.h"
#include "gpu/picture.h"
#include "ui/presets/compare_dialog.h"
#include "ui/presets/file_drop.h"
#include "ui/presets/preset_dialogs.h"
#include "ui/presets/preset_library.h"
#include "ui/presets/thumbnails.h"
#include "ui/theme.h"
#include "ui/viewport/picture_source.h"
#include "ui/waiting.h"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QScopeGuard>

namespace meniscus::ui {
namespace {

constexpr auto kOpenFilter = "Presets and their pictures (*.json *.png);;All files (*)";

/// A field offers its text when it loses the focus, which a shortcut doesn't take from it.
void commitTyping()
{
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace

PresetActions::PresetActions(Lab& lab, QWidget& window)
    : QObject(&window),
      m_lab(lab),
      m_window(window),
      m_library(new PresetLibrary(lab, this)),
      m_open(new QAction(themedIcon("open"), "&Open…", this)),
      m_save(new QAction(themedIcon("save"), "&Save", this)),
      m_saveAs(new QAction("Save &As…", this)),
      m_import(new QAction("&Import Presets…", this)),
      m_restore(new QAction("Restore &Deleted Preset", this)),
      m_compare(new QAction(themedIcon("compare"), "&Compare Settings…", this)),
      m_exportPicture(new QAction("Export &Picture…", this))
{
    m_open->setShortcut(QKeySequence::Open);
    m_save->setShortcut(QKeySequence::Save);
    m_saveAs->setShortcut(QKeySequence("Ctrl+Shift+S"));
    m_compare->setShortcut(QKeySequence("Ctrl+D"));
    m_exportPicture->setShortcut(QKeySequence("Ctrl+Shift+P"));
    m_exportPicture->setEnabled(false);
    m_restore->setEnabled(false);
    connect(m_open, &QAction::triggered, this, &PresetActions::chooseAndOpen);
    connect(m_save, &QAction::triggered, this, &PresetActions::save);
    connect(m_saveAs, &QAction::triggered, this, &PresetActions::saveAs);
    connect(m_exportPicture, &QAction::triggered, this, &PresetActions::exportPicture);
    connect(m_compare, &QAction::triggered, this, [this] { compareWith(m_library->currentSource()); });
    connect(m_import, &QAction::triggered, this,
            [this] { import(QFileDialog::getOpenFileNames(&m_window, "Import Presets", {}, kOpenFilter)); });
    connect(m_restore, &QAction::triggered, this,
            [this] { m_lab.attempt([this] { emit added(m_library->restore()); }); });
    connect(m_library, &PresetLibrary::changed, this,
            [this] { m_restore->setEnabled(m_library->canRestore()); });
    connect(new FileDrop(window), &FileDrop::dropped, this, [this](const QStringList& paths) {
        paths.size() == 1 ? void(open(paths.front())) : import(paths);
    });
}

void PresetActions::setPictureSource(PictureSource& pictures)
{
    m_pictures = &pictures;
    m_exportPicture->setEnabled(true);
}

void PresetActions::fillMenu(QMenu& menu)
{
    listNew(*menu.addMenu("&New"));
    menu.addAction(m_open);
    QMenu* recent = menu.addMenu("Open &Recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    menu.addAction("Open R&un…", this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(&m_window, "Open a Run's Folder");
            !folder.isEmpty())
            openRun(folder);
    });
    menu.addActions({m_save, m_saveAs});
    menu.addSeparator();
    menu.addActions({m_import, m_restore});
    menu.addSeparator();
    menu.addAction(m_compare);
    menu.addAction("Copy as Co&mmand", QKeySequence("Ctrl+Shift+C"), this, [this] {
        commitTyping();
        copyRunCommand(m_lab, *m_library);
        notify("Copied a command that runs these settings.");
    });
    menu.addSeparator();
    menu.addAction("&Export Preset…", this, [this] { exportPreset({}); });
    menu.addAction(m_exportPicture);
}

/// The files are called "2-flume.json", for their order and their text.
void PresetActions::listNew(QMenu& menu)
{
    for (const QFileInfo& file : QDir(":/new").entryInfoList()) {
        QStringList words = file.baseName().split('-').sliced(1);
        for (QString& word : words)
            word[0] = word[0].toUpper();
        const QKeySequence key = menu.isEmpty() ? QKeySequence(QKeySequence::New) : QKeySequence();
        menu.addAction('&' + words.join(' '), key, this, [this, path = file.filePath()] {
            if (load(path, true))
                emit startedNew();
        });
    }
}

bool PresetActions::open(const QString& nameOrPath)
{
    if (namesRunFolder(nameOrPath))
        return openRun(nameOrPath);
    const bool opened = load(nameOrPath, false);
    if (opened && !builtInPresetNames().contains(nameOrPath))
        m_library->addRecent(nameOrPath);
    return opened;
}

bool PresetActions::openRun(const QString& folder)
{
    commitTyping();
    bool opened = false;
    m_lab.attempt([&] {
        const PastRun run = readPastRun(folder, m_lab.types());
        if (!within(folder, [&] { return waitForFiles(m_window, run.start); }))
            return;
        const Document* replaced = m_lab.documentOf(*run.start.type);
        opened = (!replaced || confirmDiscarding(*replaced)) && m_lab.open(run);
    });
    return opened;
}

bool PresetActions::load(const QString& nameOrPath, bool asCopy)
{
    commitTyping();
    bool opened = false;
    m_lab.attempt([&] {
        const Preset preset = m_lab.read(nameOrPath);
        const QString source = asCopy ? QString() : fileToSaveTo(nameOrPath);
        if (!within(source.isEmpty() ? preset.name : source, [&] { return waitForFiles(m_window, preset); }))
            return;
        const Document* replaced = m_lab.documentOf(*preset.type);
        // It is read again, as the answer may have been to save to this very file.
        opened = (!replaced || confirmDiscarding(*replaced)) && m_lab.load(m_lab.read(nameOrPath), source);
    });
    return opened;
}

void PresetActions::compareWith(const QString& nameOrPath)
{
    commitTyping();
    auto* dialog = m_window.findChild<CompareDialog*>();
    if (!dialog)
        dialog = new CompareDialog(m_lab, *m_library, &m_window);
    dialog->showFor(nameOrPath);
}

void PresetActions::duplicate(const QString& nameOrPath)
{
    m_lab.attempt([&] { emit added(m_library->duplicate(nameOrPath)); });
}

void PresetActions::exportPreset(const QString& nameOrPath)
{
    commitTyping();
    m_lab.attempt([&] {
        const Preset preset = nameOrPath.isEmpty() ? m_lab.preset() : m_lab.read(nameOrPath);
        const QString path =
            askForSavePath(m_window, "Export Preset", fileStemFor(preset.name) + ".json", "json");
        if (path.isEmpty())
            return;
        savePresetWithFiles(preset, path);
        notify("Exported " + QDir::toNativeSeparators(path));
    });
}

void PresetActions::rename(const QString& path)
{
    m_lab.attempt([&] {
        if (Preset preset = m_lab.read(path); askForName(m_window, preset.name, preset.description))
            emit added(m_library->rename(path, preset.name, preset.description));
    });
}

void PresetActions::moveToTrash(const QString& path)
{
    if (m_lab.attempt([&] { m_library->moveToTrash(path); }))
        notify(QFileInfo(path).fileName() +
               " is in the trash. File › Restore Deleted Preset brings it back.");
}

bool PresetActions::confirmClosing()
{
    commitTyping();
    return std::ranges::all_of(m_lab.types(), [&](const SimulationType* type) {
        const Document* document = m_lab.documentOf(*type);
        return !document || confirmDiscarding(*document);
    });
}

void PresetActions::chooseAndOpen()
{
    const QString& source = m_lab.document().source;
    const QString folder = QFileInfo::exists(userPresetFolder()) ? userPresetFolder() : QString();
    const QString path = QFileDialog::getOpenFileName(
        &m_window, "Open Preset", source.isEmpty() ? folder : QFileInfo(source).path(), kOpenFilter);
    if (!path.isEmpty())
        open(path);
}

void PresetActions::import(const QStringList& paths)
{
    for (const QString& path : paths)
        m_lab.attempt([&] { emit added(m_library->import(path)); });
}

void PresetActions::exportPicture()
{
    commitTyping();
    // The picture is of the moment at which it was asked for.
    const auto resume = qScopeGuard([this, wasPlaying = m_lab.isPlaying()] { m_lab.setPlaying(wasPlaying); });
    m_lab.setPlaying(false);
    const std::optional<PictureChoice> choice = askForPicture(m_window, m_pictures->shownSize());
    const QString path =
        choice ? askForSavePath(m_window, "Export Picture", fileStemFor(m_lab.preset().name) + ".png", "png")
               : QString();
    if (!choice || path.isEmpty())
        return;
    m_lab.visit(*this, [this, camera = m_pictures->camera(choice->size, choice->withLegend),
                        preset = formatPreset(m_lab.preset(), {}), path](const Runner& runner) {
        gpu::writePng(PictureSource::Camera{camera}(runner), preset, path);
        return [this, path] { notify("Exported " + QDir::toNativeSeparators(path)); };
    });
}

void PresetActions::listRecent(QMenu& menu)
{
    menu.clear();
    menu.setToolTipsVisible(true);
    const QStringList files = PresetLibrary::recentFiles();
    for (const QString& path : files) {
        const QFileInfo file(path);
        QString text = file.fileName() + " — " + file.dir().dirName();
        menu.addAction(text.replace('&', "&&"), this, [this, path] { open(path); })->setToolTip(path);
    }
    menu.addSeparator();
    menu.addAction("&Clear the List", m_library, &PresetLibrary::clearRecent)->setEnabled(!files.isEmpty());
}

bool PresetActions::save()
{
    commitTyping();
    const QString source = m_lab.document().source;
    return source.isEmpty() ? saveAs() : saveTo(source, m_lab.preset().name, m_lab.preset().description);
}

bool PresetActions::saveAs()
{
    commitTyping();
    const QString source = m_lab.document().source;
    QDir().mkpath(userPresetFolder());
    const QString fresh = userPresetFolder() + "/my-" + fileStemFor(m_lab.preset().name) + ".json";
    const auto [path, description] =
        askWhereToSave(m_window, source.isEmpty() ? fresh : source, m_lab.document());
    return !path.isEmpty() &&
           saveTo(path, path == source ? m_lab.preset().name : QFileInfo(path).completeBaseName(),
                  description);
}

bool PresetActions::saveTo(const QString& path, const QString& name, const QString& description)
{
    if (!m_lab.save(path, name, description))
        return false;
    if (m_pictures && m_lab.current().run.start)
        m_lab.visit(*this, [this, camera = m_pictures->camera(kThumbnailSize * 3, false),
                            preset = m_lab.preset(), path](const Runner& runner) {
            if (runner.simulation())
                cacheThumbnail(preset, PictureSource::Camera{camera}(runner));
            return [this, path] { m_library->addRecent(path); };
        });
    m_library->addRecent(path);
    emit added(path);
    notify("Saved " + QDir::toNativeSeparators(path));
    return true;
}

bool PresetActions::confirmDiscarding(const Document& document)
{
    if (!document.isModified())
        return true;
    QMessageBox question(QMessageBox::Question, "Unsaved Changes",
                         QString("Save your changes to “%1”?").arg(document.preset.name),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && m_lab.select(*document.preset.type) && save());
}

void PresetActions::notify(const QString& message)
{
    m_lab.report(Lab::Severity::Notice, message);
}

} // namespace meniscus::ui
