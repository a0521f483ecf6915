#include "ui/presets/preset_browser.h"

#include "core/lab/lab.h"
#include "ui/controls.h"
#include "ui/presets/preset_actions.h"
#include "ui/presets/preset_delegate.h"
#include "ui/presets/preset_library.h"
#include "ui/presets/preset_model.h"
#include "ui/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QSortFilterProxyModel>
#include <QToolButton>
#include <QTreeView>
#include <QVBoxLayout>

namespace meniscus::ui {
namespace {

template <typename Slot>
void onKeys(QWidget* widget, const QList<QKeySequence>& keys, const Slot& slot)
{
    auto* shortcut = new QShortcut(widget);
    shortcut->setKeys(keys);
    shortcut->setContext(Qt::WidgetShortcut);
    QObject::connect(shortcut, &QShortcut::activated, widget, slot);
}

} // namespace

PresetBrowser::PresetBrowser(Lab& lab, PresetActions& actions)
    : m_lab(lab),
      m_actions(actions),
      m_model(new PresetModel(this)),
      m_filter(new QSortFilterProxyModel(this)),
      m_search(new QLineEdit),
      m_tree(new QTreeView),
      m_noMatch(new QLabel("No preset matches.")),
      m_menu(new QMenu(this))
{
    m_filter->setSourceModel(m_model);
    m_filter->setFilterRole(PresetModel::SearchRole);
    m_filter->setRecursiveFilteringEnabled(true);
    m_search->setPlaceholderText("Search presets");
    m_search->setAccessibleName("Search presets");
    m_search->setClearButtonEnabled(true);
    m_search->findChild<QToolButton*>()->setAccessibleName("Clear the search");
    m_search->setAcceptDrops(false); // a dropped file is for the window
    setUpTree();
    setUpMenu();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 2, 4);
    column->setSpacing(4);
    column->addWidget(m_search);
    column->addWidget(m_tree, 1);
    column->addLayout(makeButtons());
    setFocusProxy(m_search);

    const auto firstMatch = [this] { return m_filter->index(0, 0, m_filter->index(0, 0)); };
    connect(m_search, &QLineEdit::textChanged, this, &PresetBrowser::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this, firstMatch] { activate(firstMatch()); });
    onKeys(m_search, {Qt::Key_Down}, [this, firstMatch] {
        m_tree->setCurrentIndex(firstMatch());
        m_tree->setFocus();
    });
    // Queued, as the tree must not be rebuilt while it handles a click.
    connect(&actions.library(), &PresetLibrary::changed, this, &PresetBrowser::refresh, Qt::QueuedConnection);
    connect(
        &actions, &PresetActions::added, this,
        [this](const QString& path) {
            m_search->clear();
            select(path);
        },
        Qt::QueuedConnection);
    connect(&lab, &Lab::presetReplaced, this, &PresetBrowser::showRunning, Qt::QueuedConnection);
    connect(&lab, &Lab::saved, this, &PresetBrowser::showRunning, Qt::QueuedConnection);
    refresh();
    QMetaObject::invokeMethod(this, &PresetBrowser::showRunning, Qt::QueuedConnection); // once it has a size
}

void PresetBrowser::setUpTree()
{
    m_tree->setAccessibleName("Presets");
    m_tree->setModel(m_filter);
    m_tree->setItemDelegate(new PresetDelegate(this));
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(0);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tree->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_tree->viewport()->setAttribute(Qt::WA_Hover);
    mute(*m_noMatch);
    (new QVBoxLayout(m_tree->viewport()))->addWidget(m_noMatch, 0, Qt::AlignHCenter | Qt::AlignTop);

    // Not activated(): on some desktops a click is one too, and would open the preset twice.
    connect(m_tree, &QTreeView::clicked, this, &PresetBrowser::activate);
    onKeys(m_tree, {Qt::Key_Return, Qt::Key_Enter}, [this] { activate(m_tree->currentIndex()); });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &PresetBrowser::offerActions);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { m_menu->popup(m_tree->viewport()->mapToGlobal(at)); });
}

void PresetBrowser::setUpMenu()
{
    const auto add = [this](const QString& text, const QKeySequence& keys, auto command) {
        QAction* action =
            m_menu->addAction(text, keys, this, [this, command] { (m_actions.*command)(selectedSource()); });
        action->setShortcutContext(Qt::WidgetShortcut);
        m_tree->addAction(action);
        return action;
    };
    m_forAny = {add("&Open", {}, &PresetActions::open),
                add("&Compare with Current Settings…", {}, &PresetActions::compareWith),
                add("D&uplicate", {}, &PresetActions::duplicate),
                add("&Export…", {}, &PresetActions::exportPreset)};
    m_menu->addSeparator();
    m_forOwn = {add("&Rename…", Qt::Key_F2, &PresetActions::rename),
                add("Move to &Trash", Qt::Key_Delete, &PresetActions::moveToTrash)};
    m_menu->addAction(m_actions.restoreAction());
    m_menu->addSeparator();
    m_menu->addAction(m_actions.importAction());
}

QLayout* PresetBrowser::makeButtons()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QAction* action : {m_actions.openAction(), m_actions.saveAction(), m_actions.compareAction()})
        row->addWidget(flatButton(action));
    auto* more = new QToolButton;
    more->setText("Manage");
    more->setAccessibleName("Manage the selected preset");
    more->setAutoRaise(true);
    more->setMenu(m_menu);
    more->setPopupMode(QToolButton::InstantPopup);
    row->addStretch();
    row->addWidget(more);
    return row;
}

void PresetBrowser::refresh()
{
    const QString selected = selectedSource();
    const int scrolled = m_tree->verticalScrollBar()->value();
    QStringList collapsed;
    for (int row = 0; row < m_filter->rowCount(); ++row)
        if (const QModelIndex heading = m_filter->index(row, 0); !m_tree->isExpanded(heading))
            collapsed.append(heading.data().toString());

    m_model->setEntries(m_actions.library().entries(), m_lab.types());
    m_model->markRunning(m_actions.library().currentSource());
    search();
    select(selected);
    for (int row = 0; row < m_filter->rowCount(); ++row)
        if (const QModelIndex heading = m_filter->index(row, 0);
            collapsed.contains(heading.data().toString()))
            m_tree->collapse(heading);
    m_tree->verticalScrollBar()->setValue(scrolled);
}

/// Every word must occur, in any order.
void PresetBrowser::search()
{
    QString pattern = "^";
    for (const QString& word : m_search->text().split(' ', Qt::SkipEmptyParts))
        pattern += "(?=.*" + QRegularExpression::escape(word) + ')';
    m_filter->setFilterRegularExpression(QRegularExpression(
        pattern, QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption));
    m_tree->expandAll();
    m_noMatch->setVisible(m_filter->rowCount() == 0);
}

void PresetBrowser::showRunning()
{
    const QString source = m_actions.library().currentSource();
    m_model->markRunning(source);
    select(source);
}

void PresetBrowser::select(const QString& source)
{
    const QModelIndex index = m_filter->mapFromSource(m_model->indexOf(source));
    m_tree->setCurrentIndex(index);
    m_tree->scrollTo(index);
    offerActions();
}

QString PresetBrowser::selectedSource() const
{
    return m_tree->currentIndex().data(PresetModel::SourceRole).toString();
}

void PresetBrowser::activate(const QModelIndex& index)
{
    if (index.parent().isValid())
        m_actions.open(index.data(PresetModel::SourceRole).toString());
    else if (index.isValid())
        m_tree->setExpanded(index, !m_tree->isExpanded(index));
}

void PresetBrowser::offerActions()
{
    const bool isPreset = !selectedSource().isEmpty();
    for (QAction* action : std::as_const(m_forAny))
        action->setEnabled(isPreset);
    for (QAction* action : std::as_const(m_forOwn))
        action->setEnabled(isPreset && !m_tree->currentIndex().data(PresetModel::BuiltInRole).toBool());
}

} // namespace meniscus::ui
