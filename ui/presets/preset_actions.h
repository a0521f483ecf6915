// The File menu's commands, with the dialogs that go with them. Failures are reported through the Lab.
#pragma once

#include <QObject>

#include <functional>

class QAction;
class QMenu;
class QWidget;

namespace meniscus {
class Lab;
struct Document;
} // namespace meniscus

namespace meniscus::ui {

class PictureSource;
class PresetLibrary;

class PresetActions : public QObject
{
    Q_OBJECT

public:
    /// From now on the window takes dropped files.
    PresetActions(Lab& lab, QWidget& window);

    /// Without one, presets are saved with no thumbnail, and no picture can be exported.
    void setPictureSource(PictureSource& pictures);
    void fillMenu(QMenu& menu);

    PresetLibrary& library() const { return *m_library; }
    QAction* openAction() const { return m_open; }
    QAction* saveAction() const { return m_save; }
    QAction* importAction() const { return m_import; }
    QAction* restoreAction() const { return m_restore; }
    QAction* compareAction() const { return m_compare; }

    /// These take a built-in preset's name or a file.
    bool open(const QString& nameOrPath);
    /// With no file behind its preset, so that Save can't overwrite the record of the run.
    bool openRun(const QString& folder);
    void compareWith(const QString& nameOrPath);
    void duplicate(const QString& nameOrPath);
    /// With no name, it exports the current settings.
    void exportPreset(const QString& nameOrPath);
    void rename(const QString& path);
    void moveToTrash(const QString& path);

    /// Offers to save the edits of every simulation that has any, and returns whether the user wants to go
    /// on.
    bool confirmClosing();

signals:
    /// The library has a file that it didn't have before.
    void added(const QString& path);
    /// File › New has opened a scene to build on.
    void startedNew();

private:
    bool load(const QString& nameOrPath, bool asCopy);
    void listNew(QMenu& menu);
    void chooseAndOpen();
    void import(const QStringList& paths);
    void exportPicture();
    void listRecent(QMenu& menu);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path, const QString& name, const QString& description);
    bool confirmDiscarding(const Document& document);
    void notify(const QString& message);

    Lab& m_lab;
    QWidget& m_window;
    PresetLibrary* m_library;
    PictureSource* m_pictures = nullptr;
    QAction* m_open;
    QAction* m_save;
    QAction* m_saveAs;
    QAction* m_import;
    QAction* m_restore;
    QAction* m_compare;
    QAction* m_exportPicture;
};

} // namespace meniscus::ui
