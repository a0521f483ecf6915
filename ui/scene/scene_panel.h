// The Scene dock: the list of items, the commands that add and remove them, and the selected one's fields.
#pragma once

#include "core/model/simulation_type.h"

#include <QWidget>

class QLabel;
class QMenu;
class QTreeView;

namespace meniscus::ui {

class SceneModel;
class SceneSelection;

class ScenePanel : public QWidget
{
public:
    /// The selection must outlive the panel.
    explicit ScenePanel(SceneSelection& selection);

private:
    QLayout* makeCommands();
    void makeList();
    void fillAddMenu();
    void add(const QString& list, const ItemKind& kind);
    void showScene();
    QString note() const;

    SceneSelection& m_selection;
    const SimulationType* m_type = nullptr;
    SceneModel* m_model;
    QMenu* m_addMenu;
    QWidget* m_body;
    QTreeView* m_list = nullptr;
    QLabel* m_note;
    QList<QAction*> m_itemCommands;
    bool m_following = false;
};

} // namespace meniscus::ui
