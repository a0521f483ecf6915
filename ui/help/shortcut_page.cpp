#include "ui/help/shortcut_page.h"

#include "ui/help/manual_window.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>

namespace meniscus::ui {
namespace {

constexpr auto kGestures = R"(
## The mouse

| To | Use |
| --- | --- |
| Orbit the tank | Drag. With a tool in hand, use the right button |
| Pan | Drag with Shift, or with the middle button |
| Zoom | The wheel |
| Select an item | Click it. Escape selects none |
| Select several | Click with Ctrl, or drag round them with Ctrl |
| Move an item | Drag it, or an arrow. Ctrl keeps it to one axis |
| Turn it | Drag a ring. Ctrl turns it in steps of 15° |
| Resize it | Drag a square |
| Move an end of a line | Select the line, and drag a dot |
| Cancel a drag | Escape |
| Stir the grid or the glass | Move the mouse over it, and click for a ring |
| Reset a knob to its default | Click its label with the right button |
)";

QString asMarkdownText(QString text)
{
    static const QRegularExpression special(R"(([\\`*_\[\]<>|#&~]))");
    return text.replace(special, R"(\\1)");
}

class KeyTables
{
public:
    void addMenu(const QString& heading, const QMenu& menu, const QString& path = {})
    {
        for (const QAction* action : menu.actions())
            if (const QMenu* inner = QMenu::menuInAction(action))
                addMenu(heading, *inner, path + action->iconText() + " › ");
            else
                add(heading, *action, path);
    }

    void addPanel(const QString& heading, const QWidget& panel)
    {
        for (const QAction* action : panel.actions() + panel.findChildren<QAction*>())
            add(heading, *action, {});
    }

    const QString& markdown() const { return m_text; }

private:
    void add(const QString& heading, const QAction& action, const QString& path)
    {
        if (action.shortcut().isEmpty() || m_listed.contains(&action))
            return;
        m_listed.insert(&action);
        if (std::exchange(m_heading, heading) != heading)
            m_text += "\n## " + heading + "\n\n| Command | Key |\n| --- | --- |\n";
        QStringList keys;
        for (const QKeySequence& key : action.shortcuts())
            keys.append("**" + asMarkdownText(key.toString(QKeySequence::NativeText)) + "**");
        m_text +=
            "| " + asMarkdownText(path + action.iconText().remove(u'…')) + " | " + keys.join(" or ") + " |\n";
    }

    QString m_text;
    QString m_heading;
    QSet<const QAction*> m_listed;
};

} // namespace

ManualPage shortcutPage(const QMainWindow& window)
{
    KeyTables tables;
    for (const QAction* title : window.menuBar()->actions())
        if (const QMenu* menu = QMenu::menuInAction(title))
            tables.addMenu(title->iconText(), *menu);
    if (window.centralWidget())
        tables.addPanel("In the viewport", *window.centralWidget());
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>())
        tables.addPanel("In the " + dock->toggleViewAction()->iconText() + " panel", *dock);
    if (const auto* manual = window.findChild<ManualWindow*>())
        tables.addPanel("In the manual", *manual);
    tables.addPanel("Elsewhere", window);
    const QString title = "Keys and gestures";
    return {manualUrl("docs/keys"), title, "# " + title + '\n' + kGestures + tables.markdown()};
}

} // namespace meniscus::ui
