#include "ui/scene/scene_panel.h"

#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/scene/item_form.h"
#include "ui/scene/mesh_import.h"
#include "ui/scene/scene_model.h"
#include "ui/scene/scene_selection.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QToolButton>
#include <QTreeView>

namespace meniscus::ui {
namespace {

bool needsMeshFile(const ItemKind& kind)
{
    return std::ranges::find(kind.fields, Knob::Type::File, &Knob::type) != kind.fields.end();
}

} // namespace

ScenePanel::ScenePanel(SceneSelection& selection)
    : m_selection(selection),
      m_model(new SceneModel(this)),
      m_addMenu(new QMenu(this)),
      m_body(new QWidget),
      m_note(new QLabel)
{
    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(2);
    body->addLayout(makeCommands());
    makeList();
    auto* halves = new QSplitter(Qt::Vertical);
    body->addWidget(halves, 1);
    halves->setChildrenCollapsible(false);
    halves->addWidget(m_list);
    halves->addWidget(new ItemForm(selection));
    halves->setSizes({2000, 3000});

    m_note->setObjectName("note");
    m_note->setWordWrap(true);
    m_note->setMargin(8);
    m_note->setAlignment(Qt::AlignTop);
    mute(*m_note);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_body, 1);
    column->addWidget(m_note);

    connect(&selection, &SceneSelection::changed, this, &ScenePanel::showScene);
    showScene();
}

QLayout* ScenePanel::makeCommands()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 4, 4, 0);
    row->setSpacing(2);
    const auto addButton = [row](QAction* action) {
        QToolButton* button = flatButton(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row->addWidget(button);
        return button;
    };
    m_addMenu->setTitle("Add");
    m_addMenu->setIcon(themedIcon("add"));
    m_addMenu->menuAction()->setToolTip("Add an item to the scene");
    addButton(m_addMenu->menuAction())->setPopupMode(QToolButton::InstantPopup);

    const auto addCommand = [&](const QString& text, const QKeySequence& key,
                                void (SceneSelection::*command)()) {
        auto* action = m_itemCommands.emplace_back(new QAction(themedIcon(text.toLower()), text, this));
        action->setObjectName(text.toLower());
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setToolTip(withKey(text + " the selected item", key));
        connect(action, &QAction::triggered, &m_selection, command);
        addButton(action);
    };
    addCommand("Duplicate", Qt::Key_Insert, &SceneSelection::duplicate);
    addCommand("Remove", Qt::Key_Delete, &SceneSelection::remove);
    row->addStretch();
    return row;
}

void ScenePanel::makeList()
{
    m_list = new QTreeView;
    m_list->setAccessibleName("Scene items");
    m_list->setModel(m_model);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setHeaderHidden(true);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addAction(m_addMenu->menuAction());
    m_list->addActions(m_itemCommands);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_following)
            m_selection.select(m_model->itemAt(m_list->selectionModel()->selectedRows().value(0)));
    });
}

void ScenePanel::fillAddMenu()
{
    qDeleteAll(m_addMenu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    if (!m_type->sceneEditor)
        return;
    for (const ItemList& list : m_type->scene) {
        const ListLook look = m_type->sceneEditor->look(list.key);
        QMenu* kinds = m_addMenu->addMenu(listIcon(look), look.itemLabel);
        for (const ItemKind& kind : list.kinds) {
            const QString text =
                kind.name.left(1).toUpper() + kind.name.mid(1) + (needsMeshFile(kind) ? "…" : "");
            QAction* action = kinds->addAction(text, this, [this, &list, &kind] { add(list.key, kind); });
            action->setObjectName(list.key + '/' + kind.name);
        }
    }
}

void ScenePanel::add(const QString& list, const ItemKind& kind)
{
    Values item = m_selection.editor()->newItem(m_selection.preset(), list, kind.name);
    if (needsMeshFile(kind)) {
        const std::optional<Values> mesh =
            askForMesh(*this, m_selection.editor()->roomSize(m_selection.preset()));
        if (!mesh)
            return;
        item.insert(*mesh);
    }
    m_selection.add(list, item);
}

void ScenePanel::showScene()
{
    const Preset preset = m_selection.preset();
    if (std::exchange(m_type, preset.type) != preset.type)
        fillAddMenu();
    const QScopedValueRollback following(m_following, true);
    m_model->setPreset(preset);
    if (const QModelIndex row = m_model->indexOf(m_selection.current()); !row.isValid())
        m_list->clearSelection();
    else if (!m_list->selectionModel()->isSelected(row))
        m_list->setCurrentIndex(row);
    for (QAction* command : std::as_const(m_itemCommands))
        command->setEnabled(m_selection.hasItem());
    m_body->setVisible(m_selection.editor());
    m_note->setText(note());
}

QString ScenePanel::note() const
{
    if (!m_selection.editor())
        return takesPointerPath(*m_type)
                   ? "This simulation has no items to place. Its scene is a path of the pointer, which "
                     "Simulation › Record Gesture makes."
                   : "This simulation has no items to place.";
    if (m_selection.isWaitingToRestart())
        return "The simulation restarts when you let go.";
    if (m_selection.preset().scene.isEmpty())
        return "The scene is empty. Add something to it.";
    if (!m_selection.hasItem())
        return "Select an item here or in the viewport.";
    return m_selection.editor()->outline(m_selection.preset(), m_selection.current(), 0)
               ? "Drag it, or an arrow, in the viewport."
               : "This item has no place to drag.";
}

} // namespace meniscus::ui
