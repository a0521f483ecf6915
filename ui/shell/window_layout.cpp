#include "ui/shell/window_layout.h"

#include <QDataStream>
#include <QDockWidget>
#include <QGuiApplication>
#include <QLayout>
#include <QMainWindow>
#include <QMenuBar>
#include <QSettings>
#include <QShortcut>
#include <QStatusBar>
#include <QToolBar>

namespace meniscus::ui {
namespace {

constexpr auto kLayoutKey = "layout";
constexpr quint32 kLayoutFormat = 1;

bool namesDock(const QByteArray& state, const QDockWidget& dock)
{
    QByteArray name;
    QDataStream stream(&name, QIODevice::WriteOnly);
    stream << dock.objectName();
    return state.contains(name);
}

/// Until its window is shown, a dock that is open counts as hidden too.
bool isClosed(const QDockWidget& dock)
{
    return dock.isHidden() && dock.testAttribute(Qt::WA_WState_ExplicitShowHide);
}

} // namespace

WindowLayout::WindowLayout(QMainWindow& window)
    : QObject(&window), m_window(window), m_defaultDocks(window.saveState())
{
    if (!restore(QByteArray::fromBase64(QSettings().value(kLayoutKey).toByteArray())))
        reset();
    rescueLostDocks();
    connect(qGuiApp, &QGuiApplication::screenRemoved, this, &WindowLayout::rescueLostDocks,
            Qt::QueuedConnection);
}

void WindowLayout::fillMenu(QMenu& menu)
{
    QMenu* panels = menu.addMenu("&Panels");
    for (QDockWidget* dock : docks()) {
        QAction* toggle = dock->toggleViewAction();
        panels->addAction(toggle);
        connect(toggle, &QAction::triggered, this, [this, dock] {
            rescueLostDocks();
            dock->raise();
        });
    }
    for (const QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        panels->addAction(bar->toggleViewAction());
    menu.addAction("Reset &Layout", this, &WindowLayout::reset);

    auto* leave = new QShortcut(Qt::Key_Escape, &m_window);
    leave->setEnabled(false);
    QAction* full = menu.addAction("Full-&Screen Viewport", Qt::Key_F11);
    full->setCheckable(true);
    connect(full, &QAction::toggled, this, &WindowLayout::setFullScreen);
    connect(full, &QAction::toggled, leave, &QShortcut::setEnabled);
    connect(leave, &QShortcut::activated, full, &QAction::toggle);
}

void WindowLayout::save() const
{
    const QByteArray layout = m_beforeFullScreen.isEmpty() ? capture() : m_beforeFullScreen;
    QSettings().setValue(kLayoutKey, QString::fromLatin1(layout.toBase64()));
}

void WindowLayout::reset()
{
    m_window.restoreState(m_defaultDocks);
    // That state is from before the docks had sizes. Each side gets what its largest panel asks for, or on a
    // large window a share of it.
    QMap<Qt::DockWidgetArea, QSize> wanted;
    for (QDockWidget* dock : docks()) {
        QSize& size = wanted[m_window.dockWidgetArea(dock)];
        size = size.expandedTo(dock->sizeHint()).expandedTo({m_window.width() / 7, m_window.height() / 4});
    }
    for (QDockWidget* dock : docks()) {
        const Qt::DockWidgetArea area = m_window.dockWidgetArea(dock);
        if (area == Qt::BottomDockWidgetArea)
            m_window.resizeDocks({dock}, {wanted[area].height()}, Qt::Vertical);
        else
            m_window.resizeDocks({dock}, {wanted[area].width()}, Qt::Horizontal);
    }
}

void WindowLayout::setFullScreen(bool fullScreen)
{
    if (fullScreen != m_beforeFullScreen.isEmpty())
        return;
    // The shortcuts of a hidden menu bar are dead, unless the window has its menus too.
    m_window.addActions(m_window.menuBar()->actions());
    m_window.menuBar()->setVisible(!fullScreen);
    m_window.statusBar()->setVisible(!fullScreen);
    if (!fullScreen) {
        m_window.showNormal();
        restore(std::exchange(m_beforeFullScreen, {}));
        return;
    }
    m_beforeFullScreen = capture();
    for (QDockWidget* dock : docks())
        dock->hide();
    for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        bar->hide();
    m_window.showFullScreen();
}

QList<QDockWidget*> WindowLayout::docks() const
{
    QList<QDockWidget*> found = m_window.findChildren<QDockWidget*>();
    std::ranges::sort(found, {}, &QObject::objectName);
    return found;
}

QByteArray WindowLayout::capture() const
{
    const QByteArray geometry = m_window.saveGeometry();
    const QByteArray state = m_window.saveState();
    QByteArray layout;
    QDataStream(&layout, QIODevice::WriteOnly)
        << kLayoutFormat << geometry << state << qChecksum(geometry + state);
    return layout;
}

/// Qt trusts the sizes and counts in a saved state, so it only gets one whose checksum holds.
bool WindowLayout::restore(const QByteArray& layout)
{
    quint32 format = 0;
    QByteArray geometry;
    QByteArray state;
    quint16 checksum = 0;
    QDataStream stream(layout);
    stream >> format >> geometry >> state >> checksum;
    if (stream.status() != QDataStream::Ok || format != kLayoutFormat ||
        checksum != qChecksum(geometry + state))
        return false;
    QMultiMap<Qt::DockWidgetArea, QDockWidget*> known;
    QMap<QDockWidget*, Qt::DockWidgetArea> added;
    for (QDockWidget* dock : docks()) {
        if (namesDock(state, *dock))
            known.insert(m_window.dockWidgetArea(dock), dock);
        else
            added.insert(dock, m_window.dockWidgetArea(dock));
    }
    m_window.restoreGeometry(geometry);
    if (!m_window.restoreState(state))
        return false;
    if (added.isEmpty())
        return true;
    m_window.layout()->activate(); // which moves the tabs that are behind out of the window
    QList<QDockWidget*> fronts = known.values();
    fronts.removeIf([](const QDockWidget* dock) { return dock->geometry().right() < 0; });
    for (const auto& [dock, area] : added.asKeyValueRange())
        placeNewDock(*dock, area, known.values(area));
    std::ranges::for_each(fronts, &QWidget::raise);
    return true;
}

/// A layout from an earlier version lacks some docks. Qt would squeeze each in beside the others, or lose it
/// if they have moved, so it becomes a tab behind a neighbour that it has by default.
void WindowLayout::placeNewDock(QDockWidget& dock, Qt::DockWidgetArea area,
                                const QList<QDockWidget*>& neighbours)
{
    const auto host = std::ranges::find_if(
        neighbours, [](const QDockWidget* other) { return !other->isFloating() && !isClosed(*other); });
    m_window.removeDockWidget(&dock);
    m_window.addDockWidget(area, &dock);
    if (host != neighbours.end()) {
        m_window.tabifyDockWidget(*host, &dock);
        dock.show();
    }
}

void WindowLayout::rescueLostDocks()
{
    for (QDockWidget* dock : docks())
        if (dock->isFloating() && !QGuiApplication::screenAt(dock->geometry().center()))
            dock->setFloating(false);
}

} // namespace meniscus::ui
