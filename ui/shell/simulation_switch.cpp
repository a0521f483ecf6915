#include "ui/shell/simulation_switch.h"

#include "core/lab/lab.h"
#include "ui/controls.h"

namespace meniscus::ui {

QActionGroup* makeSimulationSwitch(Lab& lab, QObject* parent)
{
    auto* group = new QActionGroup(parent);
    const auto follow = [&lab, group] {
        group->actions()[std::ranges::find(lab.types(), lab.preset().type) - lab.types().begin()]->setChecked(
            true);
    };
    for (const SimulationType* type : lab.types()) {
        QAction* action = group->addAction(type->label);
        action->setCheckable(true);
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(group->actions().size())));
        action->setToolTip(withKey(type->label, action->shortcut()));
        QObject::connect(action, &QAction::triggered, &lab, [&lab, type, follow] {
            lab.select(*type);
            follow(); // it may have been refused
        });
    }
    QObject::connect(&lab, &Lab::presetReplaced, group, follow);
    follow();
    return group;
}

} // namespace meniscus::ui
