// The current settings beside any preset, as a table of differences that follows every edit.
#pragma once

#include "ui/presets/preset_library.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QTreeWidget;

namespace meniscus::ui {

/// Puts a `meniscus run` command for the Lab's settings on the clipboard, starting from `base` if it can.
void copyRunCommand(const Lab& lab, const PresetLibrary& library, const QString& base = {});

class CompareDialog : public QDialog
{
    Q_OBJECT

public:
    CompareDialog(Lab& lab, PresetLibrary& library, QWidget* parent);

    /// `source` is a built-in name or a file of the library.
    void showFor(const QString& source);

private:
    void listPresets(const QString& chosen);
    void compare();

    Lab& m_lab;
    PresetLibrary& m_library;
    QList<PresetEntry> m_entries; ///< in the order of m_choice
    QComboBox* m_choice;
    QTreeWidget* m_table;
    QLabel* m_summary;
};

} // namespace meniscus::ui
