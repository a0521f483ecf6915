#include "ui/scene/scene_list.h"

#include "ui/scene/scene_model.h"
#include "ui/scene/scene_selection.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace meniscus::ui {

SceneList::SceneList(SceneSelection& selection) : m_selection(selection), m_model(new SceneModel(this))
{
    setAccessibleName("Scene items");
    setModel(m_model);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const int column : {SceneModel::Eye, SceneModel::Padlock}) {
        header()->setSectionResizeMode(column, QHeaderView::Fixed);
        header()->resizeSection(column, style()->pixelMetric(QStyle::PM_SmallIconSize) + 8);
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_following)
            m_selection.selectSeveral(selectedItems());
    });
    connect(&selection, &SceneSelection::changed, this, &SceneList::follow);
    follow();
}

void SceneList::mousePressEvent(QMouseEvent* event)
{
    if (!flipSwitchAt(*event))
        QTreeView::mousePressEvent(event);
}

void SceneList::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (!flipSwitchAt(*event))
        QTreeView::mouseDoubleClickEvent(event);
}

void SceneList::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_isOnSwitch)
        QTreeView::mouseMoveEvent(event);
}

void SceneList::mouseReleaseEvent(QMouseEvent* event)
{
    if (!std::exchange(m_isOnSwitch, false))
        QTreeView::mouseReleaseEvent(event);
}

/// The switch of a selected row acts on the whole selection.
bool SceneList::flipSwitchAt(const QMouseEvent& mouse)
{
    const QModelIndex cell = indexAt(mouse.position().toPoint());
    m_isOnSwitch = mouse.button() == Qt::LeftButton && cell.column() >= SceneModel::Eye;
    if (!m_isOnSwitch)
        return false;
    const ItemRef ref = m_model->itemAt(cell);
    const QList<ItemRef> refs = m_selection.selected().contains(ref) ? m_selection.selected() : QList{ref};
    if (cell.column() == SceneModel::Eye)
        m_selection.setHidden(refs, !m_selection.hidden().contains(ref));
    else
        m_selection.setLocked(refs, !m_selection.locked().contains(ref));
    return true;
}

QList<ItemRef> SceneList::selectedItems() const
{
    QList<ItemRef> refs;
    for (const QModelIndex& row : selectionModel()->selectedRows())
        refs.append(m_model->itemAt(row));
    return refs;
}

void SceneList::follow()
{
    const QScopedValueRollback following(m_following, true);
    m_model->follow(m_selection);
    const QList<ItemRef>& wanted = m_selection.selected();
    if (std::ranges::is_permutation(selectedItems(), wanted))
        return;
    QItemSelection rows;
    for (const ItemRef& ref : wanted)
        rows.select(m_model->indexOf(ref), m_model->indexOf(ref));
    if (!wanted.isEmpty())
        selectionModel()->setCurrentIndex(m_model->indexOf(wanted.front()), QItemSelectionModel::NoUpdate);
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace meniscus::ui
