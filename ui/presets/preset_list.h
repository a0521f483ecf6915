// The built-in presets and the user's own, one click from running.
#pragma once

#include <QWidget>

class QLabel;
class QListWidget;
class QListWidgetItem;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class PresetActions;

class PresetList : public QWidget
{
public:
    PresetList(Lab& lab, PresetActions& actions);

    QSize sizeHint() const override { return {190, 300}; }

private:
    void refresh();
    void addSection(const QString& title, const QStringList& sources);
    void openItem(const QListWidgetItem* item);

    Lab& m_lab;
    PresetActions& m_actions;
    QListWidget* m_list;
    QLabel* m_description;
    QStringList m_files; ///< every one that has been seen, wherever it lies
};

} // namespace meniscus::ui
