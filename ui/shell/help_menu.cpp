#include "ui/shell/help_menu.h"

#include "core/version.h"
#include "ui/help/manual_window.h"
#include "ui/help/shortcut_page.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace meniscus::ui {
namespace {

QString aboutText()
{
    return QString("<h3>Meniscus %1</h3><p>A desktop lab for real-time liquid.</p>").arg(version());
}

/// With no path, it opens at the page of keys.
void showManual(QMainWindow& window, const QString& path)
{
    auto* manual = window.findChild<ManualWindow*>();
    if (!manual)
        manual = new ManualWindow(&window);
    const ManualPage keys = shortcutPage(window);
    manual->putPage(keys);
    manual->open(path.isEmpty() ? keys.url : manualUrl(path));
}

} // namespace

void addHelpMenu(QMainWindow& window)
{
    QMenu* help = window.menuBar()->addMenu("&Help");
    help->addAction("&Manual", Qt::Key_F1, &window, [&window] { showManual(window, "docs/workbench.md"); });
    help->addAction("A Ten-Minute &Tour", &window, [&window] { showManual(window, "docs/tour.md"); });
    help->addAction("&Keys and Gestures", QKeySequence("Shift+F1"), &window,
                    [&window] { showManual(window, {}); });
    help->addSeparator();
    help->addAction("&About Meniscus", &window,
                    [&window] { QMessageBox::about(&window, "About Meniscus", aboutText()); });
    help->addAction("About &Qt", &window, [&window] { QMessageBox::aboutQt(&window); });
}

} // namespace meniscus::ui
