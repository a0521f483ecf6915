// Opening and saving presets, with the dialogs that go with it.
#pragma once

#include <QObject>

class QAction;
class QWidget;

namespace meniscus {
class Lab;
struct Experiment;
} // namespace meniscus

namespace meniscus::ui {

/// Where the user's presets go unless they choose otherwise. It may not exist yet.
QString userPresetFolder();

class PresetActions : public QObject
{
public:
    PresetActions(Lab& lab, QWidget& window);

    QAction* openAction() const { return m_open; }
    QAction* saveAction() const { return m_save; }
    QAction* saveAsAction() const { return m_saveAs; }

    /// Takes a built-in preset's name or a file. A failure is reported through the Lab.
    bool open(const QString& nameOrPath);
    /// Offers to save the edits of every simulation that has any, and returns whether the user wants to go
    /// on.
    bool confirmClosing();

private:
    void chooseAndOpen();
    bool save();
    bool saveAs();
    bool saveTo(const QString& path, const QString& name);
    bool confirmDiscarding(const Experiment& experiment);

    Lab& m_lab;
    QWidget& m_window;
    QAction* m_open;
    QAction* m_save;
    QAction* m_saveAs;
};

} // namespace meniscus::ui
