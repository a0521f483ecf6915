#include "ui/workbench.h"

#include "core/model/lab.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>

namespace meniscus::ui {

int runWorkbench(const gpu::Modules& modules, const Preset& start, const QString& file)
{
    QApplication::setWindowIcon(applicationIcon());
    Lab lab(gpu::typesOf(modules), start);
    if (!file.isEmpty())
        lab.load(start, file);
    MainWindow window(lab, modules);
    lab.setPlaying(true);
    window.show();
    return QApplication::exec();
}

} // namespace meniscus::ui
