#include "ui/shell/help_menu.h"

#include "core/version.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace meniscus::ui {
namespace {

QString aboutText()
{
    return QString("<h3>Meniscus %1</h3><p>A desktop lab for real-time liquid.</p>"
                   "<p>In the viewport, drag to orbit, drag with Shift or the middle button to pan, and turn "
                   "the wheel to zoom.</p>")
        .arg(version());
}

} // namespace

void addHelpMenu(QMainWindow& window)
{
    QMenu* help = window.menuBar()->addMenu("&Help");
    help->addAction("&About Meniscus", &window,
                    [&window] { QMessageBox::about(&window, "About Meniscus", aboutText()); });
    help->addAction("About &Qt", &window, [&window] { QMessageBox::aboutQt(&window); });
}

} // namespace meniscus::ui
