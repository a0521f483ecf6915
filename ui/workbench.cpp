#include "ui/workbench.h"

#include "core/model/lab.h"
#include "ui/desktop.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>

namespace meniscus::ui {

int runWorkbench(const gpu::Modules& modules, Start start)
{
    QApplication::setWindowIcon(applicationIcon());
    const auto tailor = [reduceMotion = desktopPrefersReducedMotion(),
                         isHardware = !start.isSoftwareDevice](Preset& preset) {
        if (isHardware && preset.type->onHardware)
            preset.knobs.insert(preset.type->onHardware(preset));
        if (reduceMotion)
            preset.knobs.insert(preset.type->reducedMotion);
    };
    if (start.isPlainBuiltIn)
        tailor(start.preset);
    Lab lab(gpu::typesOf(modules), start.preset);
    lab.setTailor(tailor);
    if (!start.file.isEmpty())
        lab.load(start.preset, start.file);
    MainWindow window(lab, modules);
    lab.setPlaying(true);
    window.show();
    return QApplication::exec();
}

} // namespace meniscus::ui
