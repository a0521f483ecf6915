// The list of a scene's items, which shows and changes what is selected, hidden and locked.
#pragma once

#include "core/model/scene_editor.h"

#include <QTreeView>

namespace meniscus::ui {

class SceneModel;
class SceneSelection;

class SceneList : public QTreeView
{
public:
    /// The selection must outlive the list.
    explicit SceneList(SceneSelection& selection);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    bool flipSwitchAt(const QMouseEvent& mouse);
    QList<ItemRef> selectedItems() const;
    void follow();

    SceneSelection& m_selection;
    SceneModel* m_model;
    bool m_following = false;
    bool m_isOnSwitch = false; ///< the button went down on an eye or a padlock
};

} // namespace meniscus::ui
