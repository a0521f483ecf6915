// The Scene dock: the list of items, the commands that add and remove them, and the selected one's fields.
#pragma once

#include "core/model/simulation_type.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace meniscus::ui {

class SceneCommands;
class SceneSelection;

class ScenePanel : public QWidget
{
public:
    /// The selection must outlive the panel.
    explicit ScenePanel(SceneSelection& selection);

private:
    QLayout* makeButtons(const SceneCommands& commands);
    QWidget* makeList(const SceneCommands& commands);
    void fillAddMenu();
    void add(const QString& list, const ItemKind& kind);
    void useRecipe(const QString& key);
    void showScene();
    QString note() const;
    QString noteOnHandles() const;

    SceneSelection& m_selection;
    const SimulationType* m_type = nullptr;
    QMenu* m_addMenu;
    QWidget* m_body;
    QLabel* m_note;
};

} // namespace meniscus::ui
