#include "ui/scene/scene_panel.h"

#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/scene/item_form.h"
#include "ui/scene/mesh_import.h"
#include "ui/scene/recipe_dialog.h"
#include "ui/scene/scene_commands.h"
#include "ui/scene/scene_list.h"
#include "ui/scene/scene_model.h"
#include "ui/scene/scene_selection.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QMenu>
#include <QSplitter>
#include <QToolButton>

namespace meniscus::ui {
namespace {

bool needsMeshFile(const ItemKind& kind)
{
    return std::ranges::any_of(
        kind.fields, [](const Knob& field) { return field.type == Knob::Type::File && field.required; });
}

} // namespace

ScenePanel::ScenePanel(SceneSelection& selection)
    : m_selection(selection), m_addMenu(new QMenu(this)), m_body(new QWidget), m_note(new QLabel)
{
    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(2);
    const auto* commands = new SceneCommands(selection, this);
    body->addLayout(makeButtons(*commands));
    auto* halves = new QSplitter(Qt::Vertical);
    body->addWidget(halves, 1);
    halves->setChildrenCollapsible(false);
    halves->addWidget(makeList(*commands));
    halves->addWidget(new ItemForm(selection, commands->conversion()));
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

QLayout* ScenePanel::makeButtons(const SceneCommands& commands)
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

    for (QAction* edit : commands.edits())
        row->addWidget(flatButton(edit));
    row->addStretch();
    for (QAction* handles : commands.handles())
        addButton(handles);
    return row;
}

QWidget* ScenePanel::makeList(const SceneCommands& commands)
{
    auto* list = new SceneList(m_selection);
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    list->addAction(m_addMenu->menuAction());
    list->addActions(commands.all());
    // So that the keys act on what was added.
    connect(m_addMenu, &QMenu::triggered, list, qOverload<>(&QWidget::setFocus));
    return list;
}

void ScenePanel::fillAddMenu()
{
    qDeleteAll(m_addMenu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    m_addMenu->clear();
    if (!m_type->sceneEditor)
        return;
    for (const Recipe& recipe : m_type->sceneEditor->recipes(m_selection.preset()))
        m_addMenu
            ->addAction(listIcon(m_type->sceneEditor->look(recipe.list)), recipe.label + "…", this,
                        [this, key = recipe.key] { useRecipe(key); })
            ->setObjectName("recipe/" + recipe.key);
    m_addMenu->addSeparator();
    for (const ItemList& list : m_type->scene) {
        const ListLook look = m_type->sceneEditor->look(list.key);
        if (list.kindField.isEmpty()) {
            m_addMenu
                ->addAction(listIcon(look), look.itemLabel, this,
                            [this, &list] { add(list.key, list.kinds.front()); })
                ->setObjectName(list.key);
            continue;
        }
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
    ItemWish wish{.list = list, .kind = kind.name, .selected = m_selection.selected()};
    if (needsMeshFile(kind)) {
        const std::optional<Values> mesh =
            askForMesh(*this, m_selection.editor()->roomSize(m_selection.preset()));
        if (!mesh)
            return;
        wish.given = *mesh;
        wish.given["name"] = QFileInfo(toText(wish.given["file"])).completeBaseName();
    }
    m_selection.add(wish);
}

void ScenePanel::useRecipe(const QString& key)
{
    const std::vector<Recipe> recipes = m_selection.editor()->recipes(m_selection.preset());
    RecipeDialog dialog(this, *std::ranges::find(recipes, key, &Recipe::key));
    if (dialog.exec() == QDialog::Accepted)
        m_selection.adopt(dialog.made());
}

void ScenePanel::showScene()
{
    const Preset preset = m_selection.preset();
    if (std::exchange(m_type, preset.type) != preset.type)
        fillAddMenu();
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
    const QList<ItemRef>& selected = m_selection.selected();
    if (selected.size() > 1)
        return QString("%1 items are selected. ").arg(selected.size()) + noteOnHandles();
    if (m_selection.locked().contains(selected.front()))
        return "It is locked. Click its padlock to change it.";
    if (m_selection.hidden().contains(selected.front()))
        return "It is hidden, but still takes part. Click its eye to show it.";
    return noteOnHandles();
}

QString ScenePanel::noteOnHandles() const
{
    const bool isOne = m_selection.selected().size() == 1;
    const std::optional<Outline> outline =
        isOne ? m_selection.editor()->outline(m_selection.preset(), m_selection.current(), 0) : Outline();
    if (!outline)
        return "This item has no place to drag.";
    if (!outline->ends.empty() && !outline->areFaces)
        return "Drag either end in the viewport. The arrows move its anchor.";
    switch (m_selection.handles()) {
    case SceneSelection::Handles::Move:
        return isOne ? "Drag it, or an arrow, in the viewport." : "Drag one, or an arrow.";
    case SceneSelection::Handles::Turn:
        return !isOne || outline->turns ? "Drag a ring. With Ctrl, it turns in steps of 15°."
                                        : "Turning this item would make no difference.";
    case SceneSelection::Handles::Resize:
        break;
    }
    return !isOne                   ? "Select one to resize it."
           : outline->grips.empty() ? "This item has no size."
                                    : "Drag a square in the viewport.";
}

} // namespace meniscus::ui
